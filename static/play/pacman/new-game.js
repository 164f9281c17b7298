/** The page for a new game, which previews the chosen maze or lets the visitor make one. */

import { byId, readJson, setText } from "../../common/dom.js";
import { postForJson } from "../../common/fetch-json.js";
import { mount } from "./board.js";
import { Maze } from "./maze.js";
import { Painter } from "./painter/painter.js";
import { openingScene } from "./scene.js";

/** @import { Picture } from "./types.js" */

const form = /** @type {HTMLFormElement} */ (byId("new-game"));
const board = mount(byId("preview"));
/** @type {string[]} */
const ownMazes = readJson("own-mazes");
const painter = new Painter(form, ownMazes, (picture) => preview(picture, 0));
let lastChosen = 0;

/** In the address, so that a reload comes back to the same choices. */
function keepChoices() {
  const address = new URL(location.href);
  for (const name of ["maze", "rules", "ghosts"]) address.searchParams.set(name, form[name].value);
  history.replaceState(null, "", address);
}

/**
 * @param {Picture | null} picture null if there is no playable maze
 * @param {number} level gives the walls their colour
 */
function preview(picture, level) {
  if (picture) board.draw(openingScene(new Maze(picture), level));
  byId("preview").classList.toggle("outdated", !picture);
}

function describeTeam() {
  setText(byId("team"), readJson("teams")[form.ghosts.value] ?? "");
}

async function chooseMaze() {
  const chosen = form.maze.value;
  byId("drawing").hidden = chosen !== "own";
  if (chosen === "own") return painter.open(ownMazes[lastChosen]);
  lastChosen = Number(chosen);
  const found = await postForJson(form.dataset.check ?? "", ownMazes[lastChosen]).catch(() => null);
  if (form.maze.value === chosen) preview(found?.picture ?? null, lastChosen);
}

form.maze.addEventListener("change", chooseMaze);
form.addEventListener("change", keepChoices);
form.rules.addEventListener("change", () => {
  const [usual, other] = form.rules.value === "arcade" ? ["ms", "legacy2"] : ["legacy2", "ms"];
  if (form.ghosts.value === other) form.ghosts.value = usual;
  describeTeam();
});
form.ghosts.addEventListener("change", describeTeam);
describeTeam();
chooseMaze();

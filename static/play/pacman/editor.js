/** The page for a new game: previews the chosen maze, and checks a drawing while it is typed. */

import { confirmed } from "../../common/dialog.js";
import { byId, readJson, setText } from "../../common/dom.js";
import { messageOf, postForJson } from "../../common/fetch-json.js";
import { gettext } from "../../common/i18n.js";
import { Preferences } from "../../common/preferences.js";
import { mount } from "./board.js";
import { Maze } from "./maze.js";
import { sceneBetween } from "./scene.js";

/** @import { Picture } from "./types.js" */
/** @typedef {{text?: string, picture?: Picture, error?: string, line?: number, column?: number}} Verdict */

const TYPING_MILLISECONDS = 250;
const MAX_FILE_BYTES = 400_000;

const form = /** @type {HTMLFormElement} */ (byId("new-game"));
const drawing = /** @type {HTMLTextAreaElement} */ (form.drawing);
const file = /** @type {HTMLInputElement} */ (byId("maze-file"));
const board = mount(byId("preview"));
/** @type {string[]} */
const ownMazes = readJson("own-mazes");
let [checks, timer, lastChosen] = [0, 0, 0];
/** @type {Verdict} */
let verdict = {};

// Changes to a game's maze are kept apart, so that they do not replace one's own drawing.
const { edited = "", posted } = form.dataset;
const draft = new Preferences(edited ? "pacman-edit" : "pacman-maze", { game: "", text: "" });
const given = posted === undefined ? drawing.defaultValue : "";

function untouchedDrawing() {
  return given || ownMazes[lastChosen];
}

function offerDiscarding() {
  byId("discard").hidden = drawing.value === untouchedDrawing();
}

function keepDrawing() {
  draft.set("game", edited);
  draft.set("text", drawing.value === untouchedDrawing() ? "" : drawing.value);
  offerDiscarding();
}

/** In the address, so that a reload comes back to the same choices. */
function keepChoices() {
  const address = new URL(location.href);
  for (const name of ["maze", "rules", "ghosts"]) address.searchParams.set(name, form[name].value);
  history.replaceState(null, "", address);
}

/** @param {Picture} picture */
function preview(picture) {
  const ghosts = Array(4).fill({ node: picture.door, heading: 4, lag: 0, lair: 99 });
  const pacman = { node: picture.start, heading: 3, lag: 0, speed: 0 };
  const view = { maze: 0, level: lastChosen, pills: "f".repeat(128), pacman, ghosts, fruit: null };
  board.draw(sceneBetween([new Maze(picture)], /** @type {any} */ (view)));
}

/** @param {Verdict} found */
function show(found) {
  verdict = found;
  if (found.picture) preview(found.picture);
  const error = found.error ?? "";
  setText(byId("maze-error"), found.line ? error[0].toUpperCase() + error.slice(1) : error);
  byId("find-error").hidden = !found.line;
  byId("preview").classList.toggle("outdated", !found.picture);
  drawing.ariaInvalid = String(Boolean(error));
}

/** @param {string | File} body */
async function check(body) {
  const number = (checks += 1);
  /** @type {Verdict} */
  const found =
    new Blob([body]).size > MAX_FILE_BYTES
      ? { error: gettext("That is too large to be a maze.") }
      : await postForJson(form.dataset.check ?? "", body).catch((error) => ({
          error: messageOf(error),
        }));
  if (number !== checks) return;
  if (!(body instanceof File)) show(found);
  else if (found.error)
    show({ error: `${body.name}: ${found.error}` }); // The drawing stays.
  else {
    drawing.value = found.text ?? "";
    keepDrawing();
    show(found);
  }
}

function describeTeam() {
  setText(byId("team"), readJson("teams")[form.ghosts.value] ?? "");
}

function chooseMaze() {
  const own = form.maze.value === "own";
  byId("drawing").hidden = byId("symbols").hidden = !own;
  if (!own) lastChosen = Number(form.maze.value);
  else if (!drawing.value.trim()) drawing.value = untouchedDrawing();
  offerDiscarding();
  check(own ? drawing.value : ownMazes[lastChosen]);
}

form.maze.addEventListener("change", chooseMaze);
drawing.addEventListener("input", () => {
  keepDrawing();
  clearTimeout(timer);
  timer = setTimeout(() => check(drawing.value), TYPING_MILLISECONDS);
});
file.addEventListener("change", async () => {
  if (file.files?.length) await check(file.files[0]);
  file.value = "";
});
byId("find-error").addEventListener("click", () => {
  const { line = 1, column = 1 } = verdict;
  const lines = drawing.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
  const place = start + Math.min(column - 1, lines[line - 1]?.length ?? 0);
  drawing.setSelectionRange(place, place + 1);
  drawing.focus();
});
byId("discard").addEventListener("click", async () => {
  const text = gettext("The drawing goes back to the maze that you started from.");
  if (!(await confirmed(gettext("Discard your changes?"), text, gettext("Discard them")))) return;
  drawing.value = untouchedDrawing();
  keepDrawing();
  check(drawing.value);
});
form.addEventListener("change", keepChoices);
// The new game holds the changes, and the old one's link must open the old maze again.
form.addEventListener("submit", () => edited && verdict.picture && draft.set("text", ""));
form.rules.addEventListener("change", () => {
  const [usual, other] = form.rules.value === "arcade" ? ["ms", "legacy2"] : ["legacy2", "ms"];
  if (form.ghosts.value === other) form.ghosts.value = usual;
  describeTeam();
});
form.ghosts.addEventListener("change", describeTeam);
describeTeam();
if (posted === undefined && draft.values.game === edited && draft.values.text) {
  drawing.value = draft.values.text;
}
chooseMaze();

/** The host's page of a room's exercises. It keeps itself up to date. */

import { byId, fill, html, readJson, redrawer } from "../common/dom.js";
import { fetchJson } from "../common/fetch-json.js";
import { formatMoment } from "../common/figures.js";
import { gettext, ngettext } from "../common/i18n.js";
import { Preferences } from "../common/preferences.js";
import { legend, mountGrid } from "./grid.js";

/** @import { Column, Grid, Mistake } from "./types.js" */

const REFRESH_MILLISECONDS = 3000;

const page = byId("overview");
const hidesNames = /** @type {HTMLInputElement} */ (byId("hides-names"));
// Remembered, so that a reload on the projector does not show the class's marks.
const preferences = new Preferences("assignments", { hidesNames: /** @type {boolean} */ (false) });
const drawGrid = mountGrid(byId("grid"));
const [redrawMistakes, redrawAssigned] = ["mistakes", "assigned"].map((id) => redrawer(byId(id)));
/** @type {Grid} */
let grid = readJson("first-grid");
/** @type {Set<string>} The mistakes whose names are unfolded. */
const unfolded = new Set();

/** @param {Mistake} mistake */
function whoIsStuck({ title, exercise, stuck }) {
  const key = `${exercise} ${title}`;
  const summary = ngettext("%(count)s still has it", "%(count)s still have it", stuck.length);
  const details = html("details", { class: "asg-who", open: unfolded.has(key) });
  details.append(html("summary", {}, summary), html("p", {}, stuck.join(", ")));
  details.addEventListener("toggle", () => (details.open ? unfolded.add(key) : unfolded.delete(key)));
  return details;
}

/** @param {Mistake} mistake */
function mistakeLine(mistake) {
  const { title, exercise, count, stuck } = mistake;
  const students = ngettext("%(count)s student", "%(count)s students", count);
  return html(
    "div",
    { class: "asg-line" },
    html("span", { class: "asg-number", title: students }, `${count}×`),
    html("span", {}, html("strong", {}, title)),
    html("span"),
    html("small", {}, exercise),
    stuck.length > 0 && whoIsStuck(mistake),
  );
}

/** @param {Column} exercise */
function exerciseLine({ number, title, url, points, due, done }) {
  const all = grid.students.length;
  const worth = ngettext("%(count)s point", "%(count)s points", points);
  const until = due ? formatMoment(new Date(1000 * due)) : gettext("No deadline");
  const progress = gettext("%(done)s of %(all)s done", { done, all });
  return html(
    "li",
    { class: "asg-line" },
    html("span", { class: "asg-number" }, String(number)),
    html("a", { href: url, title: gettext("Change or withdraw") }, html("strong", {}, title)),
    html("span", { title: progress }, `${done}/${all}`),
    html("progress", { max: all || 1, value: done, "aria-label": progress }),
    html("small", {}, `${worth} · ${until}`),
  );
}

function draw() {
  const { exercises, mistakes, students } = grid;
  page.classList.toggle("nameless", hidesNames.checked);
  drawGrid(grid);
  const none = html("p", { class: "muted small" }, gettext("The checks have named none yet."));
  redrawMistakes(mistakes, () => (mistakes.length ? mistakes.map(mistakeLine) : [none]));
  redrawAssigned([exercises, students.length], () => exercises.map(exerciseLine));
}

async function refresh() {
  if (!document.hidden) grid = await fetchJson(page.dataset.url ?? "").catch(() => grid);
  draw();
  setTimeout(refresh, REFRESH_MILLISECONDS);
}

fill(byId("legend"), ...legend());
hidesNames.checked = preferences.values.hidesNames;
hidesNames.addEventListener("change", () => preferences.set("hidesNames", hidesNames.checked));
preferences.addEventListener("change", draw);
addEventListener("resize", draw);
draw();
setTimeout(refresh, REFRESH_MILLISECONDS);

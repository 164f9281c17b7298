/** The play for each opening roll, at any snapshot, against the experts'. */

import { fill, html, setText } from "../../common/dom.js";
import { gettext, ngettext } from "../../common/i18n.js";
import { row, table } from "../../common/widgets.js";

/** @import { Run } from "../types.js" */
/** @typedef {{openings: string[], experts: {dice: number[], play: string}[]}} Openings */

/**
 * @param {HTMLElement} element
 * @returns {(scene: Openings, run: Run) => void}
 */
export function mountOpenings(element) {
  const slider = html("input", { type: "range", max: 0, "aria-label": gettext("Snapshot") });
  const [caption, plays] = [html("p", { class: "small" }), html("div")];
  const key = gettext("A dot for each snapshot, filled where it plays as the experts do.");
  const heading = html("h2", {}, gettext("Its opening plays"));
  fill(element, heading, slider, caption, plays, html("p", { class: "muted small" }, key));
  /** @type {{games: number, openings: string[]}[]} */
  let moments = [];
  /** @type {Openings["experts"]} */
  let experts = [];

  function draw() {
    const now = slider.valueAsNumber;
    const { games, openings } = moments[now];
    const rows = experts.map(({ dice, play }, roll) => {
      const dots = moments.map((moment, at) => {
        const own = moment.openings[roll];
        return html("i", { title: own, "data-agrees": own === play, "data-now": at === now });
      });
      const agrees = openings[roll] === play;
      const history = html("span", { class: "td-history", "aria-hidden": "true" }, ...dots);
      return row(dice.join("-"), [openings[roll], agrees ? "✓" : play, history], agrees);
    });
    const headings = [gettext("Roll"), gettext("Its play"), gettext("Experts"), gettext("History")];
    fill(plays, table(headings, rows, "td-openings"));
    const same = experts.filter(({ play }, roll) => openings[roll] === play).length;
    const numbers = { same, all: experts.length };
    setText(
      caption,
      ngettext(
        "After %(count)s game: %(same)s of %(all)s like the experts",
        "After %(count)s games: %(same)s of %(all)s like the experts",
        games,
        numbers,
      ),
    );
    slider.setAttribute("aria-valuetext", caption.textContent ?? "");
  }

  slider.addEventListener("input", draw);
  return (scene, run) => {
    const follows = slider.value === slider.max;
    const earlier = run.snapshots.filter(({ games }) => games < run.games);
    moments = earlier.map(({ games, notes }) => ({ games, openings: notes.openings }));
    moments.push({ games: run.games, openings: scene.openings });
    experts = scene.experts;
    slider.max = String(moments.length - 1);
    if (follows) slider.value = slider.max;
    draw();
  };
}

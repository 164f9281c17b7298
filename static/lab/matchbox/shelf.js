/** The machine's whole memory. Of many boxes, the first are on show and the rest one tap away. */

import { button, fill, html, redrawer } from "../../common/dom.js";
import { formatNumber, gettext } from "../../common/i18n.js";

/** @import { boxDrawer } from "./boxes.js" */
/** @import { Machine } from "./machine.js" */

const MOST_ON_SHOW = 20;
const SAME = [0, 1, 2, 3, 4, 5, 6, 7, 8];

/**
 * @param {Machine} machine
 * @param {ReturnType<typeof boxDrawer>} drawBox
 */
export function mountShelf(machine, drawBox) {
  /** @param {number} position */
  function mountPlace(position) {
    const element = html("li", { "data-box": position });
    const redraw = redrawer(element);
    /** @param {number[]} used */
    function show(used) {
      const beads = machine.beads(position);
      const values = { number: machine.boxes.indexOf(position) + 1, beads: beads.join(", ") };
      const words = gettext("Box %(number)s. Beads for each move: %(beads)s", values);
      redraw(beads, () => [drawBox({ position, order: SAME }), html("span", { class: "visually-hidden" }, words)]);
      element.classList.toggle("matchbox-used", used.includes(position));
    }
    return { element, show, turn: machine.turnOf(position) };
  }

  const isWhole = machine.boxes.length <= MOST_ON_SHOW;
  const front = machine.boxes.filter((each) => isWhole || machine.turnOf(each) === 0).map(mountPlace);
  const title = gettext("All %(count)s boxes", { count: formatNumber(machine.boxes.length) });
  const dialog = html("dialog", { class: "card matchbox-all", "aria-label": title });
  /** @type {typeof front} */
  let all = [];
  /** @type {number[]} */
  let lastUsed = [];

  /** @param {typeof front} places */
  const listOf = (places) => html("ul", { class: "matchbox-boxes" }, ...places.map(({ element }) => element));

  function openAll() {
    if (!all.length) {
      all = machine.boxes.map(mountPlace);
      const groups = [...new Set(all.map(({ turn }) => turn))].flatMap((turn) => [
        html("h3", {}, gettext("For its move %(number)s", { number: turn + 1 })),
        listOf(all.filter((each) => each.turn === turn)),
      ]);
      const close = button(gettext("Close"), () => dialog.close());
      fill(dialog, html("header", { class: "row spread" }, html("h2", {}, title), close), ...groups);
    }
    dialog.showModal();
    draw(lastUsed);
  }

  /** @param {number[]} used the positions of the game on the board */
  function draw(used) {
    lastUsed = used;
    for (const place of [...front, ...(dialog.open ? all : [])]) place.show(used);
  }

  const heading = isWhole
    ? html("p", { class: "matchbox-caption" }, title)
    : html("p", { class: "matchbox-caption" }, gettext("For its move %(number)s", { number: 1 }), button(title, openAll));
  return { element: html("div", { class: "matchbox-shelf" }, heading, listOf(front), dialog), draw, isWhole };
}

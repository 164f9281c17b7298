/** The turns of a match that is being entered, and below them those that were undone. */

import { button, fill, html } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { actionText, diceText, gameResultText } from "../play/backgammon/wording.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Seating } from "../play/backgammon/wording.js" */
/** @import { Line } from "./entry-draft.js" */

/**
 * @param {HTMLElement} element whose parent scrolls
 * @param {{lines: Line[], later: string[], seating: Seating}} match
 * @param {(count: number) => void} goTo keeps that many turns
 */
export function drawLines(element, { lines, later, seating }, goTo) {
  /**
   * @param {string} classes
   * @param {number} count
   * @param {...Child} parts
   */
  function cell(classes, count, ...parts) {
    const entry = html("button", { type: "button", class: classes }, ...parts);
    entry.addEventListener("click", () => goTo(count));
    return entry;
  }

  let number = 0;
  const made = lines.flatMap(({ seat, dice, action, stood, result, score }, index) => {
    const opens = !index || lines[index - 1].result;
    const text = action ? actionText({ action, label: action.replace(/^move ?/, "") }) : "…";
    return [
      opens && html("h3", {}, gettext("Game %(number)s", { number: (number += 1) })),
      cell(
        `seat-${seat}`,
        index,
        dice && html("b", {}, diceText(dice)),
        html(dice ? "span" : "em", {}, text, stood && html("em", {}, ` ${gettext("illegal")}`)),
      ),
      result && html("p", {}, `${gameResultText(result, seating)} · ${score?.join("–")}`),
    ];
  });
  const all = lines.length + later.length;
  const redo = later.length > 0 && button(gettext("Redo all"), () => goTo(all), "small");
  const undone = later.map((line, index) =>
    cell(`seat-${line[0]} later`, lines.length + index + 1, line.slice(2)),
  );
  fill(element, ...made, redo, ...undone, !all && html("p", {}, gettext("No moves yet.")));
  const last = redo || element.lastElementChild;
  const scroller = element.parentElement;
  if (last instanceof HTMLElement) scroller?.scrollTo({ top: last.offsetTop - scroller.clientHeight / 2 });
}

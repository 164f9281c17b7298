/** The payoff matrix, as a table of fields. */

import { fill, html } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";
import { row, table } from "../../common/widgets.js";
import { clamp } from "./dragging.js";

// Up to here the guaranteed region never leaves the map.
const MOST = 3;

/**
 * @param {HTMLElement} element
 * @param {string[]} moves
 * @param {number[][]} first
 * @param {(payoffs: number[][]) => void} choose
 */
export function mountPayoffs(element, moves, first, choose) {
  const payoffs = first.map((each) => [...each]);

  /**
   * @param {number} own
   * @param {number} other
   */
  function field(own, other) {
    const label = gettext("%(own)s against %(other)s", { own: moves[own], other: moves[other] });
    const range = { type: "number", min: -MOST, max: MOST, step: "any" };
    const input = html("input", { ...range, value: payoffs[own][other], "aria-label": label });
    input.addEventListener("input", () => {
      if (!Number.isFinite(input.valueAsNumber)) return;
      payoffs[own][other] = Math.round(100 * clamp(input.valueAsNumber, -MOST, MOST)) / 100;
      choose(payoffs);
    });
    // Whatever was typed, the field ends up showing what counts.
    input.addEventListener("change", () => (input.value = String(payoffs[own][other])));
    return input;
  }

  const rows = moves.map((move, own) =>
    row(
      move,
      moves.map((_, other) => field(own, other)),
    ),
  );
  fill(element, table(["", ...moves], rows, "mx-payoffs"));
}

/** What the board explains to a beginner: the cube, the buttons and the first move. */

import { html } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";
import { colourName, pointsText } from "./wording.js";

/** @import { View } from "./types.js" */

const TIP_MILLISECONDS = 7000;

/**
 * What each answer about the cube comes to, by action.
 * @param {View} view
 */
export function cubeNotes({ cube }) {
  const [stake, doubled, beavered] = [1, 2, 4].map((times) => pointsText(times * (cube ?? 1)));
  return {
    double: gettext("for %(points)s", { points: doubled }),
    take: gettext("for %(points)s", { points: doubled }),
    pass: gettext("lose %(points)s", { points: stake }),
    beaver: gettext("for %(points)s", { points: beavered }),
  };
}

/** @param {View} view */
export function cubeText({ cube, cube_owner: owner, phase }) {
  const points = pointsText(cube ?? 1);
  if (phase === "doubled" || phase === "beavered") {
    return gettext("A double: take it and play for twice the points, or pass and lose %(points)s now.", { points });
  }
  if (owner === null) {
    return gettext("The 64 is the doubling cube. Nobody has doubled yet, so this game is worth 1 point.");
  }
  const values = { points, side: colourName(owner) };
  return gettext("The doubling cube: this game is worth %(points)s, and only %(side)s may double next.", values);
}

/** One sentence over the board, which goes by itself. */
export class Tip {
  element = html("p", { class: "bg-tip", role: "status" });
  /** @type {Set<string>} */
  #given = new Set();
  #timer = 0;

  /** @param {string} text empty to take it away */
  show(text) {
    clearTimeout(this.#timer);
    this.element.textContent = text;
    if (text) this.#timer = setTimeout(() => this.show(""), TIP_MILLISECONDS);
  }

  /**
   * Explain each kind of decision the first time that it is offered.
   * @param {View} view
   * @param {string[]} actions the legal ones
   */
  introduce(view, actions) {
    const kind = view.phase === "roll" && !actions.includes("double") ? "" : view.phase;
    if (this.#given.has(kind)) return;
    this.#given.add(kind);
    if (kind === "roll" || kind === "doubled") this.show(cubeText(view));
    if (kind === "move") {
      this.show(gettext("Tap or drag a checker with a gold ring. The dotted line is your way home."));
    }
  }
}

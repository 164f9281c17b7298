/** One sentence for each step, and the figures on the nodes. */

import { percent } from "../common/figures.js";
import { formatNumber, gettext, ngettext } from "../common/i18n.js";

/** @import { Known, Search } from "./search.js" */
/** @import { Step } from "./types.js" */

const LONGEST_SUM = 3;
const SIGNS = { "at least": "≥", "at most": "≤" };

export const KIND_TITLES = {
  max: [gettext("me"), gettext("highest")],
  min: [gettext("opponent"), gettext("lowest")],
  chance: [gettext("chance"), gettext("average")],
};

/** @param {number} value */
export const plainNumber = (value) => formatNumber(value, 0, { maximumFractionDigits: 2 });

export class Wording {
  #search;
  #actionText;

  /**
   * @param {Search} search
   * @param {(action: string) => string} [actionText]
   */
  constructor(search, actionText = String) {
    this.#search = search;
    this.#actionText = actionText;
  }

  /** @param {number} value */
  number(value) {
    const { scale } = this.#search.trace;
    const digits = scale === "score" && Math.abs(value) >= 10 ? 1 : 2;
    const signDisplay = scale === "result" && Math.abs(value) === 1 ? "exceptZero" : "auto";
    return formatNumber(value, 0, { maximumFractionDigits: digits, signDisplay });
  }

  /**
   * The way to a node, within a sentence.
   * @param {number} node
   */
  move(node) {
    const { nodes, trace } = this.#search;
    const move = this.#name(node);
    if (trace.board && nodes[node].probability) return gettext("chance’s %(move)s", { move });
    return /^\d+$/.test(move) ? gettext("move %(move)s", { move }) : move;
  }

  /**
   * What stands beside the line to a node.
   * @param {number} node
   */
  label(node) {
    const { nodes, children, trace } = this.#search;
    const { parent, probability } = nodes[node];
    if (!probability) return parent !== null && (trace.board || children[node].length) ? this.#name(node) : "";
    const share = percent(probability, probability < 0.095 ? 1 : 0);
    return trace.board ? `${this.#name(node)}: ${share}` : share;
  }

  /**
   * What stands on a node.
   * @param {number} node
   * @param {Known} [known]
   */
  figure(node, { value, bound, visits, total = 0, isSkipped } = {}) {
    const { isUct, nodes, trace } = this.#search;
    const given = nodes[node].value;
    if (given !== undefined && (isUct || isSkipped)) return this.number(given);
    if (isSkipped) return "✕";
    if (visits && trace.scale === "score") return `${formatNumber(total / visits)} ×${visits}`;
    if (visits) return `${plainNumber(total)}/${visits}`;
    return value === undefined ? "" : `${bound ? SIGNS[bound] : ""}${this.number(value)}`;
  }

  /** @param {number} node */
  question(node) {
    const named = { move: this.move(node) };
    if (this.#search.isUct) return gettext("How many wins will %(move)s have?", named);
    return gettext("Which value belongs at the question mark?");
  }

  /**
   * @param {Step} step
   * @param {Map<number, Known>} known
   */
  sentence(step, known) {
    const { differs } = this.#search.nodes[step.node];
    if (step.kind === "start") return this.#opening();
    const told = this.#search.isUct ? this.#ofUct(step, known) : this.#ofValue(step, known);
    return differs ? `${told} ${this.difference(differs)}` : told;
  }

  /** @param {{expected: number | null, actual: number | null}} differs */
  difference({ expected, actual }) {
    const [right, found] = [expected, actual].map((each) => (each === null ? "–" : this.number(each)));
    return gettext("Expected %(right)s, but got %(found)s.", { right, found });
  }

  /** How far a game's search goes, and why no further. */
  limits() {
    const { depth, width, simulations, is_reduced: isReduced } = this.#search.trace.searched ?? {};
    const parts = [
      depth && ngettext("I look %(count)s move ahead.", "I look %(count)s moves ahead.", depth),
      width && gettext("Only the %(count)s moves that look best are tried.", { count: width }),
      simulations && ngettext("I make %(count)s try.", "I make %(count)s tries.", simulations),
      isReduced && gettext("More would be too large to show."),
    ];
    return parts.filter(Boolean).join(" ");
  }

  /** What alpha-beta has saved. */
  effort() {
    const { steps } = this.#search;
    const skipped = steps.flatMap((step) => step.skipped ?? []).length;
    return skipped ? gettext("Positions looked at: %(seen)s. Branches skipped: %(skipped)s.", { seen: steps.length - 1, skipped }) : "";
  }

  /** @param {number} node */
  #name(node) {
    return this.#actionText(this.#search.nodes[node].move) || gettext("Pass");
  }

  #opening() {
    const { trace, nodes } = this.#search;
    const has = (/** @type {string} */ wanted) => nodes.some(({ kind }) => kind === wanted);
    const side = has("min") && trace.side ? `${gettext("I play %(side)s.", { side: trace.side })} ` : "";
    if (trace.algorithm === "uct") {
      if (trace.scale === "score") return gettext("I try random games, and note each move’s average points and its tries.");
      return side + gettext("I try random games, and count my wins and tries for each move.");
    }
    if (trace.algorithm === "alpha-beta") {
      return side + gettext("α will be the most that I am sure of, and β the least that my opponent can hold me to.");
    }
    if (has("chance")) return side + gettext("I want the highest value, but chance has a say in what I get.");
    if (!has("min")) return gettext("It is my move, and I want the highest value.");
    return side + gettext("I want the highest value, and my opponent wants the lowest.");
  }

  /**
   * @param {Step} step
   * @param {Map<number, Known>} known
   */
  #ofValue(step, known) {
    const { kind, parent } = this.#search.nodes[step.node];
    const facts = { move: this.move(step.best ?? step.node), value: this.number(step.value ?? 0) };
    if (step.kind === "leaf") return this.#ofLeaf(step);
    if (step.kind === "cut") return this.#ofCut(step);
    if (kind === "chance") return this.#ofChance(step, known);
    if (parent === null) return gettext("I play %(move)s, because its %(value)s is the highest.", facts);
    if (step.bound === "at most") return gettext("This is worth at most %(value)s, so I have no reason to come here.", facts);
    if (step.bound) return gettext("This is worth at least %(value)s, so my opponent has no reason to allow it.", facts);
    const after = { move: this.move(step.node), value: facts.value };
    return kind === "max"
      ? gettext("After %(move)s it is my turn, and I take the highest: %(value)s.", after)
      : gettext("After %(move)s my opponent chooses, and takes the lowest: %(value)s.", after);
  }

  /** @param {Step} step */
  #ofLeaf({ node, value = 0 }) {
    const { nodes, trace } = this.#search;
    const facts = { move: this.move(node), value: this.number(value) };
    if (!trace.board) return gettext("I look at the next number: %(value)s.", facts);
    if (nodes[node].kind === "guess") {
      return trace.scale === "score"
        ? gettext("After %(move)s I look no further, and count the points gained: %(value)s.", facts)
        : gettext("After %(move)s I look no further, and guess: %(value)s.", facts);
    }
    if (trace.scale === "score") return gettext("After %(move)s the game is over, with the points gained at %(value)s.", facts);
    if (value > 0) return gettext("After %(move)s I have won, which counts %(value)s.", facts);
    if (value < 0) return gettext("After %(move)s I have lost, which counts %(value)s.", facts);
    return gettext("After %(move)s it is a draw, which counts %(value)s.", facts);
  }

  /** @param {Step} step */
  #ofCut({ node, value = 0, alpha, beta }) {
    const isMine = this.#search.nodes[node].kind === "max";
    const facts = { value: this.number(value), bound: this.number((isMine ? beta : alpha) ?? 0) };
    return isMine
      ? gettext("Cut-off: I get at least %(value)s here, but my opponent can hold me to %(bound)s elsewhere, so I skip the rest.", facts)
      : gettext("Cut-off: I get at most %(value)s here, but I am sure of %(bound)s elsewhere, so I skip the rest.", facts);
  }

  /**
   * @param {Step} step
   * @param {Map<number, Known>} known
   */
  #ofChance({ node, value = 0 }, known) {
    const { nodes, children } = this.#search;
    const facts = { move: this.move(node), value: this.number(value), count: children[node].length };
    if (facts.count > LONGEST_SUM) {
      return gettext("After %(move)s chance has %(count)s outcomes, and weighted by their probabilities they average %(value)s.", facts);
    }
    const terms = children[node].map((child) => {
      const found = known.get(child)?.value ?? 0;
      const factor = found < 0 ? `(${this.number(found)})` : plainNumber(found);
      return `${plainNumber(nodes[child].probability ?? 0)}\u00a0×\u00a0${factor}`;
    });
    return gettext("After %(move)s chance decides: %(sum)s = %(value)s.", { ...facts, sum: terms.join(" + ") });
  }

  /**
   * @param {Step} step
   * @param {Map<number, Known>} known
   */
  #ofUct(step, known) {
    const { kind, node, length } = step;
    const [move, result] = [this.move(node), this.#result(step.value ?? 0)];
    if (kind === "select") {
      if (!node) return gettext("Select: I stay at the top, since one of my moves has had no try.");
      return gettext("Select: each side takes its best average plus a bonus for few tries, which leads to %(move)s.", { move });
    }
    if (kind === "expand") return gettext("Expand: the position after %(move)s is new, and joins the tree.", { move });
    if (kind === "play out") {
      if (!length) return gettext("Play out: the game is over already, with %(result)s.", { result });
      return ngettext(
        "Play out: %(count)s random move ends in %(result)s.",
        "Play out: %(count)s random moves end in %(result)s.",
        length,
        { result },
      );
    }
    if (kind === "back up") return gettext("Back up: each position on the way counts one more try, with %(result)s.", { result });
    if (kind === "choice") return this.#ofChoice(step.best ?? 0, known);
    const facts = { number: step.simulation ?? 0, first: this.move(this.#search.pathTo(node)[1]), result };
    return length
      ? gettext("Try %(number)s begins with %(first)s, goes on at random, and ends in %(result)s.", facts)
      : gettext("Try %(number)s begins with %(first)s, and ends in %(result)s.", facts);
  }

  /**
   * @param {number} best
   * @param {Map<number, Known>} known
   */
  #ofChoice(best, known) {
    const [tries, all] = [best, 0].map((node) => known.get(node)?.visits ?? 0);
    return gettext("I play %(move)s, which got the most tries: %(tries)s of %(all)s.", { move: this.move(best), tries, all });
  }

  /** @param {number} value of a playout */
  #result(value) {
    if (this.#search.trace.scale === "score") return gettext("%(points)s points", { points: formatNumber(value) });
    if (value === 0.5) return gettext("a draw");
    return value > 0.5 ? gettext("a win for me") : gettext("a loss for me");
  }
}

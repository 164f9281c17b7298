/** Shows any trace at any step: its tree, the board in question, and one sentence. */

import { fill, html, setText } from "../common/dom.js";
import { fetchJson } from "../common/fetch-json.js";
import { loadStyles } from "../common/styles.js";
import { loadBoard } from "../live/load-board.js";
import { Search } from "./search.js";
import { TreeDrawing } from "./tree.js";
import { Wording } from "./wording.js";

/** @import { Options, Trace } from "./types.js" */

/** A smaller tree has boards that can be read without a large one beside it. */
const MOST_NODES_ALONE = 16;

/**
 * Options as the fields of an address.
 * @param {Options} options
 */
export function queryOf({ moves = [], ...options }) {
  const fields = Object.entries(options).filter(([, value]) => value !== undefined && String(value));
  const query = new URLSearchParams(fields.map(([name, value]) => [name, String(value)]));
  for (const move of moves) query.append("move", move);
  return String(query).replaceAll("%2C", ",");
}

/**
 * @param {Options} options
 * @returns {Promise<Trace>}
 */
export function fetchTrace({ game, ...options }) {
  return fetchJson(`/stepper/trace${game ? `/${encodeURIComponent(game)}` : ""}?${queryOf(options)}`);
}

/**
 * @param {HTMLElement} element
 * @param {Trace} trace
 * @param {object} [manner]
 * @param {boolean} [manner.fits] whether it keeps to the element's height, or takes what it needs
 * @param {boolean} [manner.speaks] whether it shows the sentence
 */
export async function mountStepper(element, trace, { fits = false, speaks = true } = {}) {
  const [game] = await Promise.all([trace.board ? loadBoard(trace.board) : null, loadStyles("stepper/stepper.css")]);
  const search = new Search(trace);
  const wording = new Wording(search, game?.actionText);
  const tree = new TreeDrawing(search, wording, game);
  const [sentence, note] = [html("p", { class: "stepper-sentence" }), html("p", { class: "muted" })];
  const words = html("div", { class: "stepper-words", "aria-live": "polite", hidden: !speaks }, sentence, note);
  const hasLargeBoard = game && (search.isUct || trace.nodes.length > MOST_NODES_ALONE);
  const large = hasLargeBoard ? html("div", { class: "stepper-large", "data-picture": true }, html("div")) : null;
  const frame = html("div", { class: "stepper-frame" }, large, tree.element, words);
  const stepper = html("div", { class: `stepper ${fits ? "fits" : ""}` }, frame);
  stepper.style.setProperty("--tree-height", `${tree.usualHeight}em`);
  stepper.style.setProperty("--shape", String(game?.shape ?? 1));
  fill(element, stepper);
  const tile = large && game.mountTile(large.firstElementChild, { seat: trace.seat });
  /** @type {import("./tree.js").Moment | null} */
  let moment = null;
  const resizing = new ResizeObserver(() => moment && tree.draw(moment));
  resizing.observe(tree.element);

  return {
    search,
    wording,
    /**
     * @param {number} at a step
     * @param {boolean} [asks] whether to mark the value that comes next, if it can be worked out
     */
    show(at, asks = false) {
      const [step, known] = [trace.steps[at], search.knownAt(at)];
      const asked = (asks ? search.questionAt(at)?.node : null) ?? null;
      moment = { step, known, asked };
      setText(sentence, wording.sentence(step, known));
      setText(note, at === 0 ? wording.limits() : at === trace.steps.length - 1 ? wording.effort() : "");
      sentence.dataset.kind = step.kind;
      tile?.show(step.view ?? trace.nodes[step.node || (step.best ?? 0)].view);
      tree.draw(moment);
    },
    /** @param {(node: number) => void} pick hears of clicks on nodes */
    onPick(pick) {
      tree.element.addEventListener("click", ({ target }) => {
        const node = /** @type {Element} */ (target).closest("[data-node]")?.getAttribute("data-node");
        if (node) pick(Number(node));
      });
    },
    close: () => resizing.disconnect(),
  };
}

/** KLENT playing itself, with its policy or its Q drawn over the moves. */

import { drawLegend } from "../../play/boards/grid/overlay.js";
import { button, fill, html, icon } from "../../common/dom.js";
import { percent, signed } from "../../common/figures.js";
import { gettext } from "../../common/i18n.js";
import { sleep } from "../../common/motion.js";
import { row, table } from "../../common/widgets.js";
import { playExhibition } from "../exhibition.js";
import { loadRunBoard } from "./boards.js";

/** @import { Mode } from "../../play/boards/types.js" */
/** @import { Panel, Turn } from "../types.js" */
/** @import { BoardModule } from "./boards.js" */

/**
 * @typedef {Turn<any> & {moves: Move[], next: string | null}} Annotated
 * @typedef {{turns: Annotated[], turns_per_second: number, game: string, has_q: boolean}} Scene
 */

/** @typedef {[action: string, policy: number, q: number]} Move */

const LISTED = 6;

/**
 * The network's favourite moves, as a table.
 * The move that it is about to play is marked, and listed even if it is no favourite.
 * @param {{moves: Move[], next: string | null}} turn
 * @param {boolean} hasQ
 * @param {(action: string) => string} actionText
 */
function drawMoves({ moves, next }, hasQ, actionText) {
  const listed = moves.slice(0, LISTED);
  const place = moves.findIndex(([action]) => action === next);
  if (place >= LISTED) listed[LISTED - 1] = moves[place];
  const rows = listed.map(([action, policy, q]) => {
    const bar = html("span", { class: "kl-bar" }, percent(policy));
    bar.style.setProperty("--share", `${100 * policy}%`);
    const cells = hasQ ? [bar, signed(q)] : [bar];
    return row(actionText(action), cells, action === next);
  });
  return table([gettext("Move"), gettext("Policy"), ...(hasQ ? ["Q"] : [])], rows, "kl-moves");
}

/** A button that holds the game still, so that a class can talk about one position. */
function makeHold() {
  /** @type {Promise<unknown> | null} */
  let held = null;
  let release = () => {};
  const element = button("", toggle, "small");
  const label = () =>
    fill(element, icon(held ? "play" : "pause"), held ? gettext("Go on") : gettext("Hold"));
  function toggle() {
    release();
    held = held ? null : new Promise((resolve) => (release = () => resolve(null)));
    label();
  }
  label();
  return { element, passed: () => held };
}

/**
 * @param {HTMLElement} element
 * @param {BoardModule} module
 * @param {Scene} first
 */
function build(element, { mount: mountBoard, actionText }, { game, has_q: hasQ }) {
  const [square, list, legend] = [html("div", { class: "kl-board" }), html("div"), html("div")];
  const hold = makeHold();
  const modes = {
    policy: button(gettext("Policy"), () => choose("policy"), "small"),
    q: button("Q", () => choose("q"), "small"),
  };
  const tools = html("div", { class: "row" }, hold.element);
  const title = html("h2", {}, gettext("It plays itself"));
  const heading = html("div", { class: "row spread" }, title, tools);
  const note = gettext("It draws each move from its policy. The marked one comes next.");
  const side = html("div", { class: "stack kl-side" }, list, html("p", { class: "muted small" }, note));
  const main = html("div", { class: "stack" }, square, legend);
  const body = html("div", { class: "kl-table", "data-board": game }, main, side);
  fill(element, html("div", { class: "kl-panel stack" }, heading, body));
  const board = mountBoard(square);
  /** @type {Mode} */
  let mode = "policy";
  /** @type {Move[]} */
  let moves = [];

  function drawOverlay() {
    const weighed = moves.map(([action, policy, q]) => ({ action, details: { policy, q } }));
    board.overlay?.(weighed, mode);
  }

  /** @param {Mode} chosen */
  function choose(chosen) {
    mode = chosen;
    for (const [name, each] of Object.entries(modes)) {
      each.setAttribute("aria-pressed", String(name === mode));
    }
    fill(legend, drawLegend(mode));
    drawOverlay();
  }

  if (board.overlay) choose(mode);
  if (board.overlay && hasQ) tools.prepend(modes.policy, modes.q);
  return playExhibition(async (turn, milliseconds, follows) => {
    const [view, annotated] = [turn.drawn ?? turn.view, /** @type {Annotated} */ (turn)];
    const shown = sleep(milliseconds);
    const idle = annotated.next ? gettext("It has no choice here.") : gettext("The game is over.");
    fill(list, annotated.moves.length ? drawMoves(annotated, hasQ, actionText) : html("p", {}, idle));
    moves = [];
    await (follows ? board.animate(view, { haste: 1.5 }) : board.show(view));
    moves = annotated.moves;
    drawOverlay();
    await shown;
    await hold.passed();
  });
}

/**
 * @param {HTMLElement} element
 * @returns {Panel<Scene>}
 */
export function mount(element) {
  /** @type {Promise<ReturnType<typeof build>> | null} */
  let exhibition = null;
  return {
    show(scene) {
      exhibition ??= loadRunBoard(scene.game).then((module) => build(element, module, scene));
      exhibition.then((each) => each.show(scene));
    },
    close: () => exhibition?.then((each) => each.close()),
  };
}

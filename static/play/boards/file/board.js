/** The board of every one-file game: its grid if it has one, the rest of its view, and buttons. */

import { fill, html } from "../../../common/dom.js";
import { fetchJson } from "../../../common/fetch-json.js";
import { formatNumber, gettext } from "../../../common/i18n.js";
import { sleep } from "../../../common/motion.js";
import { scoresOf } from "../../../live/seating.js";
import { mountGrid } from "../grid/board.js";
import { actionText } from "../grid/wording.js";
import { inkOn } from "./art.js";
import { ActionButtons } from "./buttons.js";
import { drawFacts } from "./facts.js";
import { gridGameOf, marginOf } from "./grid.js";

/** @import { BoardGame, GridBoard } from "../types.js" */
/** @import { Look, View } from "./types.js" */
/** @typedef {ReturnType<typeof gridGameOf>} GridGame */

/** Long enough to read what has happened, where nothing moves. */
const READING_MILLISECONDS = 550;
const RECENT_STEPS = 4;
/** On a phone, a finger may miss the cells of a board with more, and needs the bar. */
const MOST_SURE_CELLS = 7;

/**
 * @param {Look} look
 * @param {View} view
 */
function drawStep({ sides, name }, { last, last_actor: actor = 0 }) {
  const who = html("b", { class: actor >= 0 && seatClass(name, actor) }, sides[actor] ?? gettext("Chance"));
  return html("span", {}, who, " ", actionText(last ?? ""));
}

/**
 * @param {Look} look
 * @param {GridGame | null} game
 * @param {HTMLElement} element
 * @param {(action: string) => void} [send]
 * @returns {GridBoard<View>}
 */
function mount(look, game, element, send) {
  const field = game && html("div", { class: "file-field" });
  const grid = game && field && mountGrid(game, field, send && play);
  const facts = html("div", { class: "file-view", ...(send && { role: "document", tabindex: 0 }) });
  const recent = html("p", { class: "file-recent" });
  const buttons = send && new ActionButtons(play);
  /** @type {View | null} */
  let view = null;

  /** @param {string} action */
  function play(action) {
    grid?.offer(null);
    buttons?.offer(null);
    send?.(action);
  }

  /** @param {View} next */
  function arrive(next) {
    const follows = view && next.plies === view.plies + 1;
    const earlier = follows && !grid ? [...recent.children].slice(1 - RECENT_STEPS) : [];
    const isUnseen = next.last && !game?.lastPath?.(next).length;
    if (next !== view) fill(recent, ...earlier, isUnseen && drawStep(look, next));
    fill(facts, Boolean(next.facts?.length) && drawFacts(next.facts ?? []));
    buttons?.offer(null);
    buttons?.mark("");
    element.toggleAttribute("data-offer", false);
    element.toggleAttribute("data-over", next.turn === null);
    view = next;
  }

  /**
   * An action is a button if it names no cell, or one at which another action begins.
   * @param {View} shown
   * @param {string[]} actions
   */
  function areOnGrid(shown, actions) {
    const paths = actions.map((action) => game?.pathOf(action, shown) ?? []);
    const starts = new Set(paths.flatMap(([first, second]) => (second ? first : [])));
    const isStep = (/** @type {string[]} */ [first, second]) => second !== first && !game?.stones;
    return paths.map((path) => (path.length === 2 ? isStep(path) : path.length === 1 && !starts.has(path[0])));
  }

  element.classList.add("file-board", grid ? "file-with-grid" : "file-plain");
  const isSmall = look.grid && Math.max(look.grid.rows, look.grid.columns) <= MOST_SURE_CELLS;
  element.classList.toggle("file-small", Boolean(isSmall));
  element.classList.toggle("file-extras", look.has_extras);
  fill(element, field, facts, recent, buttons?.element);

  return {
    show(next) {
      grid?.show(next);
      arrive(next);
    },
    async animate(next, manner) {
      const moving = grid?.animate(next, manner) ?? sleep(READING_MILLISECONDS / manner.haste);
      arrive(next);
      await moving;
    },
    offer(legal) {
      const actions = (view && legal?.actions) || [];
      const onGrid = view ? areOnGrid(view, actions) : [];
      const tapped = actions.filter((_, at) => onGrid[at]);
      grid?.offer(tapped.length ? { actions: tapped } : null);
      buttons?.offer(legal && actions.filter((_, at) => !onGrid[at]));
      element.toggleAttribute("data-offer", Boolean(legal));
    },
    sketch(actions) {
      grid?.sketch(actions);
      buttons?.mark(actions[0] ?? "");
    },
    overlay: (candidates, mode, weighed) => grid?.overlay(candidates, mode, weighed),
    face: (seat) => void (look.art.turns && grid?.face(seat)),
    press: (key) => Boolean(grid?.press(key) || buttons?.press(key)),
  };
}

/**
 * @param {string} game
 * @param {number} seat
 */
const seatClass = (game, seat) => `file-${game}-${seat}`;

/**
 * The pages' policy allows no style element, so the rules join a sheet of ours.
 * @param {Look} look
 */
function addSeatStyles({ name, art }) {
  const [sheet] = document.styleSheets;
  return art.colors.map((color, seat) => {
    const colors = `--piece: ${color}; --piece-dish: ${color}; --piece-ink: ${inkOn(color)}`;
    const rule = `:root .${CSS.escape(seatClass(name, seat))} { ${colors}; --piece-edge: #8b949b }`;
    sheet.insertRule(rule, sheet.cssRules.length);
    return seatClass(name, seat);
  });
}

/** @param {Look} look */
function shapeOf({ grid, has_extras: hasExtras }) {
  if (!grid) return 1.15;
  const [width, height] = [grid.columns, grid.rows].map((cells) => 100 * (cells - 1) + 2 * marginOf(grid));
  return Math.min(Math.max(width / (height * (hasExtras ? 1.2 : 1)), 0.7), 1.6);
}

/**
 * @param {Look} look
 * @returns {BoardGame<View>}
 */
function describeLook(look) {
  const game = look.grid && gridGameOf(look, look.grid);
  const scores = (/** @type {View} */ view) => (view.scores ?? []).map((score) => formatNumber(score));
  return {
    shape: shapeOf(look),
    seatClasses: addSeatStyles(look),
    sample: look.sample,
    canTurn: Boolean(game && !game.stones && look.art.turns),
    isIrregular: !look.alternates,
    actionText,
    scoresOf: look.has_scores ? undefined : scoresOf,
    materialText: (view, seat) =>
      look.has_scores ? gettext("Score: %(score)s", { score: scores(view)[seat] }) : look.sides[seat],
    endingText: (_reason, view) => (look.has_scores && look.sides.length > 1 ? scores(view).join(" – ") : ""),
    mount: (element, send) => mount(look, game, element, send),
    mountTile(element, { send, seat = 0 }) {
      const board = mount(look, game, element, send);
      board.face(seat);
      return {
        show: board.show,
        offer: board.offer,
        press: ({ key }) => board.press(key),
        mark(mark) {
          const values = Object.entries(mark?.values ?? {});
          board.sketch(mark ? [mark.action] : []);
          board.overlay(values.map(([action, value]) => ({ action, value, details: { policy: 0, q: 0 } })), "value");
        },
      };
    },
  };
}

/** @type {Map<string, Promise<BoardGame<View>>>} */
const loaded = new Map();

/** @param {string} name */
export function describe(name) {
  if (!loaded.has(name)) loaded.set(name, fetchJson(`/boards/${name}/look`).then(describeLook));
  return loaded.get(name);
}

/** Of a game whose file is missing, an empty place is all that can be drawn. */
export default { shape: 1, mountTile: () => ({ show() {}, mark() {} }) };

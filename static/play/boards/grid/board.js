/** The board of every game on a grid. A GridGame says how each looks. */

import { fill, html } from "../../../common/dom.js";
import { gettext } from "../../../common/i18n.js";
import { sleep } from "../../../common/motion.js";
import { scoresOf } from "../../../live/seating.js";
import { drawSketch } from "./art.js";
import { MoveInput } from "./input.js";
import { pathIn } from "./layout.js";
import { drawLegend, drawOverlay } from "./overlay.js";
import { Scene } from "./scene.js";
import { actionText, unseenMoveText } from "./wording.js";

/** @import { BoardGame, GridBoard, Mode, RatedMove } from "../types.js" */
/** @import { GridGame, View } from "./types.js" */

const [MOVE_MILLISECONDS, FALL_MILLISECONDS] = [280, 480];

/**
 * @template {View} Own
 * @param {GridGame<Own>} game
 * @param {HTMLElement} element
 * @param {(action: string) => void} [send]
 * @returns {GridBoard<Own>}
 */
export function mountGrid(game, element, send) {
  const scene = new Scene(game);
  const input = send && new MoveInput(game, scene, { redraw: drawMarks, play });
  /** @type {Own | null} */
  let view = null;
  /** @type {{candidates: RatedMove[], mode: Mode, view: Own} | null} */
  let overlay = null;
  let [sketched, sent, offered] = ["", "", ""];

  /** @param {Own} shown */
  function drawAdvice(shown) {
    const { layout } = scene;
    const from = input?.lifted ?? null;
    if (!layout || sent || input?.isAiming) return { marks: [], notes: [] };
    const { candidates = [], mode = "policy", view: weighed = shown } = overlay ?? {};
    const pathOf = (/** @type {string} */ action) => pathIn(game, weighed, action);
    const drawn = drawOverlay({ candidates, mode, pathOf }, layout, scene, from);
    const path = from ? [] : pathIn(game, shown, sketched).map(layout.at);
    // The opponent's moves must not be taken for advice.
    const isPast = weighed.plies !== shown.plies && !from;
    const isDrawn = drawn.marks.length + drawn.notes.length > 0; // A bot gives no policy.
    const caption = isPast && isDrawn && html("span", {}, gettext("What the agent weighed"));
    return { marks: [drawSketch(path), ...drawn.marks], notes: [caption, ...drawn.notes] };
  }

  function drawMarks() {
    if (!view) return;
    const [{ marks, notes }, unseen] = [drawAdvice(view), !sent && !game.pathOf && unseenMoveText(view)];
    fill(scene.marks, ...(input?.drawChoices() ?? []), ...marks, ...(input?.drawAim() ?? []));
    fill(scene.notes, unseen && html("span", {}, unseen), ...notes);
    element.toggleAttribute("data-offer", Boolean(offered));
  }

  /** @param {string} action */
  function play(action) {
    [sent, offered] = [action, ""];
    if (view) scene.draw(view, action);
    input?.withdraw();
    send?.(action);
  }

  /** @param {Own} next */
  function arrive(next) {
    [view, overlay, sketched, sent, offered] = [next, null, "", "", ""];
    input?.withdraw();
    drawMarks();
  }

  /** @param {Own} next */
  function show(next) {
    scene.draw(next);
    arrive(next);
  }

  element.classList.add("grid-board", `grid-${game.name}`);
  fill(element, scene.element, input?.bar);

  return {
    show,
    async animate(next, { haste }) {
      if (!view || next.plies !== view.plies + 1) return show(next);
      const milliseconds = (game.falls ? FALL_MILLISECONDS : MOVE_MILLISECONDS) / haste;
      scene.play(next, milliseconds);
      arrive(next);
      return sleep(milliseconds);
    },
    offer(legal) {
      const actions = legal?.actions.join() ?? "";
      if (actions === offered || !view) return;
      offered = actions;
      if (!legal) return input?.withdraw();
      // A move that was refused is taken back.
      if (sent) scene.draw(view);
      sent = "";
      input?.offer(view, legal.actions);
    },
    sketch([action = ""]) {
      sketched = action;
      drawMarks();
    },
    overlay(candidates, mode, weighed = view ?? undefined) {
      overlay = candidates && weighed ? { candidates, mode, view: weighed } : null;
      drawMarks();
    },
    face(seat) {
      if (game.stones || seat === scene.bottom) return;
      scene.bottom = seat;
      if (view) scene.draw(view, sent || null);
      drawMarks();
    },
    press: (key) => input?.press(key) ?? false,
  };
}

/**
 * @param {GridBoard} board
 * @param {HTMLElement} element
 * @returns {import("../../../live/board.js").Tile}
 */
function asTile(board, element) {
  const legend = drawLegend("policy");
  return {
    show: board.show,
    mark(mark) {
      const moves = Object.entries(mark?.policy ?? {});
      board.sketch(mark ? [mark.action] : []);
      board.overlay(
        moves.map(([action, policy]) => ({ action, details: { policy, q: 0 } })),
        "policy",
      );
      // Once there, the legend stays, or the board would change its size at every move.
      if (mark) element.append(legend);
    },
  };
}

/**
 * @template {View} Own
 * @param {GridGame<Own>} game
 * @returns {BoardGame<Own>}
 */
export function describeGrid(game) {
  return {
    shape: 1,
    seatClasses: ["grid-b", "grid-w"],
    ...game,
    canTurn: !game.stones,
    actionText,
    scoresOf,
    mount: (element, send) => mountGrid(game, element, send),
    mountTile(element, { seat = 0 }) {
      const board = mountGrid(game, element);
      board.face(seat);
      return asTile(board, element);
    },
  };
}

/** The checkers board; see ../types.d.ts. */

import { announce, fill, svg } from "../../../common/dom.js";
import { gettext } from "../../../common/i18n.js";
import { glide } from "../../../common/motion.js";
import { scoresOf } from "../../../live/seating.js";
import { placeOf } from "../grid/art.js";
import { followPointer } from "../grid/pointer.js";
import { VIEW_BOX, drawChoice, drawGround, drawLine, drawPiece, drawSquare } from "./art.js";
import { Draft, SQUARES, centreOf, pathOf, walk } from "./squares.js";
import { materialText, positionText, termText } from "./wording.js";

/** @import { BoardGame } from "../types.js" */
/** @import { View } from "./squares.js" */

const HOP_MILLISECONDS = 260;
/** @type {Record<string, number>} */
const CURSOR_KEYS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** @type {BoardGame<View>["mount"]} */
export function mount(element, send) {
  const [ground, trail, pieces, marks] = [0, 1, 2, 3].map(() => svg("g"));
  const attributes = { viewBox: VIEW_BOX, role: "img", "aria-label": gettext("Checkers board") };
  const picture = svg("svg", attributes, ground, trail, pieces, marks);
  /** @type {View | null} */
  let view = null;
  /** @type {Draft | null} */
  let draft = null;
  /** @type {string | null} A move that is on its way to the server, and shown as made. */
  let sent = null;
  /** @type {string[]} */
  let line = [];
  let [seat, offered, cursor, dragged, shows] = [0, "", -1, 0, 0];

  /** From left to right. */
  const choices = () =>
    (draft?.choices ?? []).sort((a, b) => centreOf(a, seat).x - centreOf(b, seat).x);

  /** @param {number} square */
  const pieceOn = (square) =>
    /** @type {SVGElement | null} */ (pieces.querySelector(`[data-piece="${square}"]`));

  /** @param {string} cells */
  function drawPieces(cells) {
    fill(pieces, ...[...cells].map((cell, at) => cell !== "." && drawPiece(cell, at + 1, seat)));
  }

  function draw() {
    if (!view) return;
    const path = sent ? pathOf(sent) : (draft?.path ?? []);
    const lit = path.length || !view.last ? path : pathOf(view.last);
    const rings = choices().map((square, index) =>
      drawChoice(square, seat, { isTarget: path.length > 0, hasCursor: index === cursor }),
    );
    fill(trail, ...lit.map((square) => drawSquare(square, seat, "ck-trail")));
    drawPieces(walk(view.cells, path));
    fill(marks, ...drawLine(path.length ? [] : line, seat), ...rings);
    picture.setAttribute("aria-label", positionText(view.cells));
    element.toggleAttribute("data-offer", Boolean(draft));
  }

  /** @param {View} next */
  function show(next) {
    [view, sent, line, draft, offered] = [next, null, [], null, ""];
    shows += 1;
    draw();
  }

  /** @param {number} square */
  function choose(square) {
    const action = draft?.choose(square);
    if (action) [sent, draft, offered] = [action, null, ""];
    draw();
    if (action) send?.(action);
  }

  followPointer(picture, () => SQUARES.map((square) => centreOf(square, seat)), {
    down({ spot }) {
      if (!draft) return;
      const square = Number(spot);
      cursor = -1;
      if (draft.path.at(-1) !== square) choose(square);
      dragged = draft?.path.at(-1) === square ? square : 0;
    },
    drag({ point }) {
      const piece = draft && dragged ? pieceOn(dragged) : null;
      if (!piece) return;
      piece.style.transform = placeOf(point);
      pieces.append(piece);
    },
    up({ spot }) {
      const [from, square] = [dragged, Number(spot)];
      dragged = 0;
      if (from && square && square !== from) choose(square);
      else if (from) draw();
    },
  });
  element.classList.add("ck-board");
  fill(ground, ...drawGround(seat));
  fill(element, picture);

  return {
    show,
    async animate(next, { haste }) {
      const before = view;
      const moves = before && next.plies === before.plies + 1 && next.last !== sent;
      const path = moves && next.last ? pathOf(next.last) : [];
      const mine = (shows += 1);
      [draft, offered] = [null, ""];
      fill(marks);
      for (let hop = 1; before && hop < path.length; hop += 1) {
        drawPieces(walk(before.cells, path.slice(0, hop)));
        const piece = pieceOn(path[hop - 1]);
        if (!piece) break;
        const from = piece.style.transform;
        piece.style.transform = placeOf(centreOf(path[hop], seat));
        pieces.append(piece);
        await glide(piece, [{ transform: from, offset: 0 }], HOP_MILLISECONDS / haste);
        if (mine !== shows) return;
      }
      show(next);
    },
    offer(legal) {
      const actions = legal?.actions.join() ?? "";
      if (actions === offered) return;
      [offered, draft] = [actions, legal && new Draft(legal.actions)];
      // A move that was refused is taken back.
      if (legal) [sent, cursor] = [null, Math.min(cursor, 0)];
      draw();
    },
    sketch(actions) {
      line = actions;
      draw();
    },
    face(bottom) {
      if (bottom === seat) return;
      seat = bottom;
      fill(ground, ...drawGround(seat));
      draw();
    },
    press(key) {
      if (!draft) return false;
      const open = choices();
      if (key in CURSOR_KEYS) {
        cursor = cursor < 0 ? 0 : (cursor + CURSOR_KEYS[key] + open.length) % open.length;
      } else if (key === "Enter" || key === " ") {
        const square = open[cursor];
        cursor = 0;
        if (square) choose(square);
      } else if (key === "Escape" && draft.path.length) draft.path = [];
      else return false;
      const place = choices()[cursor];
      if (place) announce(gettext("%(place)s, playable", { place }));
      draw();
      return true;
    },
  };
}

/** @type {BoardGame<View>} */
const descriptor = {
  shape: 1,
  seatClasses: ["ck-b", "ck-w"],
  canTurn: true,
  sample: { cells: "bW.b.bb.b.bb.b..w.ww.w.w.ww.w.Bw", last: "10-14" },
  mount,
  mountTile(element, { seat = 0 }) {
    const board = mount(element);
    board.face(seat);
    return { show: board.show, mark: (action) => board.sketch(action ? [action] : []) };
  },
  scoresOf,
  mustCapture: ({ actions }) => actions.some((action) => action.includes("x")),
  materialText,
  termText,
  endings: {
    captured: gettext("The last piece was captured."),
    blocked: gettext("No piece could move."),
    repetition: gettext("The same position came up three times."),
    no_progress: gettext("40 moves each, with no capture and no move of a man."),
  },
};
export default descriptor;

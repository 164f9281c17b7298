/** Lets a person make a move, by mouse, finger or keyboard. */

import { confirmed } from "../../../common/dialog.js";
import { announce, html, redrawer } from "../../../common/dom.js";
import { gettext } from "../../../common/i18n.js";
import { drawCircle, drawCrosshair, drawCursor, drawSquare } from "./art.js";
import { drawBar, drawPromotions, drawVariants } from "./bar.js";
import { cheapest, distance, moverOf, neighbour, pathIn } from "./layout.js";
import { followPointer } from "./pointer.js";
import { spotText } from "./wording.js";

/** @import { Touch } from "./pointer.js" */
/** @import { Scene } from "./scene.js" */
/** @import { GridGame, View } from "./types.js" */

/** Long enough to read why the move is made. */
const FORCED_MILLISECONDS = 1500;
/** @type {Record<string, number[]>} */
const DIRECTIONS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** A move as the player builds it. */
class Draft {
  /** @type {string | null} The spot of the piece that has been picked up. */
  from = null;
  #moves;

  /**
   * @param {string[]} actions the legal ones
   * @param {(action: string) => string[]} pathOf
   */
  constructor(actions, pathOf) {
    this.actions = actions;
    this.#moves = actions.map((action) => ({ action, path: pathOf(action) }));
  }

  /** Where a stone may go or a piece be picked up, or once one is, where it may land. */
  get choices() {
    const spots = this.#moves.flatMap(({ path: [first, second] }) => {
      if (this.from) return first === this.from ? second : [];
      return first ?? [];
    });
    return [...new Set(spots)];
  }

  /**
   * @param {string} spot
   * @returns {string[]} the actions that it completes, of which a promotion has several
   */
  choose(spot) {
    const wanted = String(this.from ? [this.from, spot] : [spot]);
    const complete = this.#moves.filter(({ path }) => String(path) === wanted);
    if (!complete.length) {
      const lifts = spot !== this.from && this.#moves.some(({ path }) => path[0] === spot);
      this.from = lifts ? spot : null;
    }
    return complete.map(({ action }) => action);
  }
}

export class MoveInput {
  bar = html("div", { class: "grid-bar" });

  #game;
  #scene;
  #board;
  #redrawBar = redrawer(this.bar);
  /** @type {{view: View, draft: Draft} | null} */
  #turn = null;
  /** @type {string | null} Where a finger has put a stone that waits for a second tap. */
  #aim = null;
  /** @type {string | null} */
  #hovered = null;
  /** @type {string | null} */
  #cursor = null;
  /** @type {{spot: string | null, isRepeat: boolean} | null} */
  #press = null;
  /** @type {HTMLElement | null} */
  #promotions = null;
  #forcing = 0;

  /**
   * @param {GridGame} game
   * @param {Scene} scene
   * @param {{redraw: () => void, play: (action: string) => void}} board
   */
  constructor(game, scene, board) {
    this.#game = game;
    this.#scene = scene;
    this.#board = board;
    this.bar.hidden = !game.stones;
    const meant = (/** @type {Touch} */ touch) => ({ ...touch, spot: this.#meant(touch.spot) });
    followPointer(scene.picture, () => scene.layout?.spots.values() ?? [], {
      down: (touch) => this.#down(meant(touch)),
      drag: (touch) => this.#drag(meant(touch)),
      up: (touch) => this.#up(meant(touch)),
      hover: ({ spot }) => this.#hover(this.#meant(spot)),
    });
  }

  /** The spot of the piece that is being moved. */
  get lifted() {
    return this.#turn?.draft.from ?? null;
  }

  get isAiming() {
    return this.#aim !== null;
  }

  /**
   * @param {View} view
   * @param {string[]} actions
   */
  offer(view, actions) {
    this.withdraw();
    this.#turn = { view, draft: new Draft(actions, (action) => pathIn(this.#game, view, action)) };
    this.#cursor = this.#meant(this.#cursor);
    const { forcedAction } = this.#game;
    if (actions.length === 1 && actions[0] === forcedAction) {
      this.#forcing = setTimeout(() => this.#take(forcedAction), FORCED_MILLISECONDS);
    }
    const prompt = this.#game.prompt?.(view, actions);
    if (prompt && (actions.length === 1 || view.last === "pass")) announce(prompt);
    this.#changed();
  }

  withdraw() {
    clearTimeout(this.#forcing);
    this.#putBack();
    this.#closePromotions();
    this.#turn = this.#aim = this.#hovered = this.#press = null;
    this.#changed();
  }

  drawChoices() {
    const { layout, pieces } = this.#scene;
    if (!this.#turn || !layout) return [];
    const { from, choices } = this.#turn.draft;
    const dots = (from || this.#game.dotsChoices ? choices : []).map((spot) =>
      pieces.has(spot)
        ? drawCircle(layout.at(spot), "grid-choice grid-ring", 44)
        : drawCircle(layout.at(spot), "grid-choice", 11),
    );
    // These still show where a figure of the overlay covers a dot.
    const lit = this.#game.dotsChoices ? choices : [];
    return [
      from && drawSquare(layout.at(from), "grid-lifted", 94, 10),
      ...lit.map((spot) => drawSquare(layout.at(spot), "grid-open", 97)),
      ...dots,
    ];
  }

  drawAim() {
    const { layout } = this.#scene;
    if (!this.#turn || !layout) return [];
    const stone = this.#game.stones?.[moverOf(this.#turn.view)];
    const spot = this.#aim ?? this.#cursor ?? this.#hovered;
    const framed = this.#aim ?? this.#cursor;
    const open = this.#isOpen(spot) && spot;
    return [
      open && this.#game.drawAimed?.(layout.at(open), layout),
      this.#aim && drawCrosshair(layout.at(this.#aim), layout),
      stone && open && this.#scene.drawPiece(open, stone, "grid-ghost"),
      framed && drawCursor(layout.at(framed)),
    ];
  }

  /**
   * @param {string} key
   * @returns {boolean} whether it meant something
   */
  press(key) {
    if (!this.#turn) return false;
    const { draft } = this.#turn;
    if (key === "Escape" && (draft.from || this.#aim || this.#promotions)) {
      this.#closePromotions();
      draft.from = this.#aim = null;
    } else if (key in DIRECTIONS) this.#steer(DIRECTIONS[key]);
    else if (key === "p" && draft.actions.includes("pass")) this.#take("pass");
    else if (key !== "Enter" && key !== " ") return false;
    else if (this.#cursor) this.#choose(this.#cursor);
    else this.#steer([0, 0]);
    this.#changed();
    return true;
  }

  /** @param {string | null} spot */
  #meant(spot) {
    return (spot && this.#turn && this.#game.spotMeant?.(spot, this.#turn.view)) || spot;
  }

  /** @param {string | null} spot */
  #isOpen(spot) {
    return Boolean(spot && this.#turn?.draft.choices.includes(spot));
  }

  /** @param {number[]} direction */
  #steer(direction) {
    const { layout, pieces } = this.#scene;
    if (!layout || !this.#turn) return;
    if (this.#promotions) return this.#steerPromotions(direction[0] + direction[1]);
    const { x, y, width, height } = layout.box;
    const middle = { x: x + width / 2, y: y + height / 2 };
    const next = this.#cursor
      ? neighbour(layout, layout.at(this.#cursor), direction)
      : cheapest(this.#turn.draft.choices.map(layout.at), (spot) => distance(spot, middle));
    const spot = this.#meant(next?.name ?? null);
    if (!spot) return;
    [this.#cursor, this.#aim] = [spot, null];
    const place = spotText(this.#game, spot, pieces.get(spot));
    announce(this.#isOpen(spot) ? gettext("%(place)s, playable", { place }) : place);
  }

  /** @param {number} step */
  #steerPromotions(step) {
    const buttons = [...(this.#promotions?.querySelectorAll("button") ?? [])];
    const focused = buttons.findIndex((each) => each === document.activeElement);
    buttons.at((focused + step) % buttons.length)?.focus();
  }

  /** @param {Touch} touch */
  #down({ spot, isImprecise }) {
    if (!this.#turn) return;
    this.#closePromotions();
    this.#cursor = null;
    const isRepeat = spot !== null && spot === (this.#aim ?? this.lifted);
    this.#press = { spot, isRepeat };
    if (this.#game.stones) this.#aim = isImprecise && this.#isOpen(spot) ? spot : null;
    // A move ends when the press does, so that its click cannot land on the promotion's buttons.
    else if (!isRepeat && !(this.lifted && this.#isOpen(spot))) this.#choose(spot ?? "");
    this.#changed();
  }

  /** @param {Touch} touch */
  #drag({ point, spot, isImprecise }) {
    if (!this.#press) return;
    if (this.lifted && this.lifted === this.#press.spot) this.#scene.carry(this.lifted, point);
    else if (this.#game.stones && isImprecise && spot !== this.#aim && this.#isOpen(spot)) {
      [this.#aim, this.#press.isRepeat] = [spot, false];
      this.#changed();
    }
  }

  /** @param {Touch} touch */
  #up({ spot, isImprecise }) {
    const press = this.#press;
    this.#press = null;
    this.#putBack();
    if (!press || !spot) return;
    const isTap = spot === press.spot;
    const places = isTap && (press.isRepeat || !isImprecise);
    const moves = this.lifted && (this.#isOpen(spot) || (isTap && press.isRepeat));
    if (this.#game.stones ? places : moves) this.#choose(spot);
    this.#changed();
  }

  /** @param {string | null} spot */
  #hover(spot) {
    if (spot === this.#hovered || !this.#turn) return;
    this.#hovered = spot;
    this.#changed();
  }

  #putBack() {
    const { layout } = this.#scene;
    if (this.lifted && layout) this.#scene.carry(this.lifted, layout.at(this.lifted));
  }

  /** @param {string} spot */
  #choose(spot) {
    if (!this.#turn) return;
    const { draft, view } = this.#turn;
    const actions = draft.choose(spot);
    if (actions.length === 1) this.#take(actions[0]);
    else if (actions.length) {
      this.#closePromotions();
      const take = (/** @type {string} */ action) => this.#take(action);
      this.#promotions = this.#game.promotes
        ? drawPromotions(this.#game, actions, moverOf(view), take)
        : drawVariants(actions, take);
      this.#scene.element.append(this.#promotions);
      this.#promotions.querySelector("button")?.focus({ preventScroll: true });
    } else if (draft.from && this.#cursor) {
      announce(gettext("It can go to %(cells)s", { cells: draft.choices.join(", ") }));
    }
  }

  #closePromotions() {
    const hadFocus = this.#promotions?.contains(document.activeElement);
    this.#promotions?.remove();
    this.#promotions = null;
    if (hadFocus && this.#cursor) this.bar.parentElement?.focus({ preventScroll: true });
  }

  /** @param {string} action */
  async #take(action) {
    const turn = this.#turn;
    const doubt = turn && this.#game.warning?.(turn.view, action);
    if (doubt && !(await confirmed(doubt.title, doubt.text, doubt.answer))) return;
    if (turn && turn === this.#turn) this.#board.play(action);
  }

  #changed() {
    const turn = this.#turn && {
      view: this.#turn.view,
      actions: this.#turn.draft.actions,
      aim: this.#aim,
    };
    this.#redrawBar(turn, () => drawBar(this.#game, turn, (action) => this.#take(action)));
    this.#scene.picture.classList.toggle("grid-pointing", this.#isOpen(this.#hovered));
    this.#board.redraw();
  }
}

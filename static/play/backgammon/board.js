/** The backgammon board. It shows views, takes a turn when offered one, and knows no sockets. */

import { gettext } from "../../common/i18n.js";
import { keyOf } from "../../common/input.js";
import { sleep } from "../../common/motion.js";
import { Tip, cubeNotes, cubeText } from "./guide.js";
import { Mover } from "./mover.js";
import { watchPointer } from "./pointer.js";
import { decider } from "./position.js";
import { Prompt, actionChoices } from "./prompt.js";
import { Scene } from "./scene.js";
import { Turn, automaticPlay, moveAction } from "./turn.js";
import { offerText } from "./wording.js";

/** @import { BoardDescriptor } from "../../live/board.js" */
/** @import { Annotation, BoardOptions, Hop, Legal, Refusal, Sides, View } from "./types.js" */

/**
 * @param {HTMLElement} element gives the board its size
 * @param {(action: string) => void} [send] takes the player's action, such as "move 24/18 18/13"
 */
export function mount(element, send = () => {}) {
  return new Board(element, send);
}

/** @typedef {ReturnType<typeof mount>} MountedBoard */
/** @typedef {import("../../live/two-player.js").TwoPlayerPage<View, Legal, MountedBoard>} Page */

class Board {
  /** @type {BoardOptions} */
  #options = {
    seat: 0,
    mirrored: false,
    numbering: null,
    tempo: 340,
    direction: false,
    guide: false,
    autoRoll: false,
    autoForced: false,
    autoBearOff: false,
    autoPass: true,
  };
  #prompt = new Prompt();
  #tip = new Tip();
  /** @type {(name: string) => void} */
  #eventListener = () => {};
  /** @type {{legal: Legal, turn: Turn | null} | null} */
  #offer = null;
  /** @type {Mover | null} */
  #mover = null;
  /** @type {{view: View, turn: Turn} | null} Outlasts a look at the past. */
  #draft = null;
  /** @type {((view: View, sides: Sides, turn?: Turn) => void)[]} */
  #draftListeners = [];
  /** @type {(refusal: Refusal) => void} */
  #refused = () => {};
  /** Once for each view, so that a refused action is not sent again and again. */
  #assisted = false;
  #scene;
  #send;

  /**
   * @param {HTMLElement} element
   * @param {(action: string) => void} send
   */
  constructor(element, send) {
    this.#send = send;
    this.#scene = new Scene(element, this.#options);
    this.#scene.element.append(this.#prompt.element, this.#tip.element);
    this.#scene.onEvent = (name) => {
      this.say("");
      this.#eventListener(name);
    };
    watchPointer(this.#scene.picture, {
      point: (spot) => this.#mover?.point(spot),
      drag: (from, to) => this.#mover?.drag(from, to),
      drop: (from, to) => this.#mover?.drop(from, to),
      tap: (spot, target) => {
        const { view } = this.#scene;
        if (target.closest(".bg-dice")) this.#mover?.tapDice();
        else if (view && target.closest(".bg-cube")) this.say(cubeText(view));
        else this.#mover?.tap(spot);
      },
    });
  }

  /** @param {Partial<BoardOptions>} options */
  configure(options) {
    const before = JSON.stringify(this.#options);
    if (JSON.stringify(Object.assign(this.#options, options)) === before) return;
    this.#scene.fit();
    this.#assist();
  }

  /**
   * Draw a view at once.
   * @param {View} view
   */
  show(view) {
    this.#leaveView();
    this.#scene.show(view);
    this.#draftListeners.forEach((listener) => listener(view, view.sides));
  }

  /**
   * Go on to the view that follows the one on show.
   * @param {View} view
   * @param {{haste?: number, arrows?: boolean}} [manner] `arrows` draws a play before making it
   */
  async animate(view, { haste = 1, arrows = false } = {}) {
    const tempo = this.#options.tempo / haste;
    const before = this.#scene.view;
    this.#leaveView();
    if (arrows && view.last_play?.length) {
      this.#scene.sketch(view.last_play);
      await sleep(1.5 * tempo);
    }
    if (this.#scene.view === before) await this.#scene.animate(view, tempo);
  }

  /**
   * Let the player act in the view on show, or with null stop them. Offering again changes nothing.
   * @param {Legal | null} legal
   */
  offer(legal) {
    const { view } = this.#scene;
    if (!view || Boolean(legal) === Boolean(this.#offer)) return;
    if (!legal) {
      this.#withdraw();
      this.#scene.show(view);
      return;
    }
    const turn = this.#turnIn(view, legal);
    const send = (/** @type {string} */ action) => this.#act(action);
    this.#offer = { legal, turn };
    this.#scene.element.dataset.offer = view.phase;
    if (turn) {
      const { tempo } = this.#options;
      const moved = () => this.#draftListeners.forEach((listener) => listener(view, turn.sides, turn));
      const board = { scene: this.#scene, prompt: this.#prompt, tempo, send, moved, refused: this.#refused };
      this.#mover = new Mover(turn, board);
    } else {
      const choices = actionChoices(legal.actions, send, this.#options.guide ? cubeNotes(view) : {});
      this.#prompt.show(decider(view) ?? 0, choices, offerText(view));
    }
    if (this.#options.guide && !turn?.complete) this.#tip.introduce(view, legal.actions);
    this.#assist();
  }

  /**
   * Draw a play as arrows. A move in progress goes back to its start.
   * @param {Hop[]} hops
   * @param {Hop[]} [rival] a worse play, drawn dashed beneath it
   */
  sketch(hops, rival = []) {
    this.#mover?.restart();
    this.say("");
    this.#scene.sketch(hops, rival);
  }

  /** @param {string} text to show over the board until the player goes on */
  say(text) {
    this.#tip.show(text);
  }

  /** @param {(name: string) => void} listener hears of each thing that sound.js has a sound for */
  onEvent(listener) {
    this.#eventListener = listener;
  }

  /**
   * @param {string} key as in a KeyboardEvent, with letters in lower case
   * @returns {boolean} whether the board used it
   */
  press(key) {
    return this.#prompt.press(key) || Boolean(this.#mover?.press(key));
  }

  /** @param {(view: View, sides: Sides, turn?: Turn) => void} listener hears of unconfirmed steps */
  onDraft(listener) {
    this.#draftListeners.push(listener);
  }

  /** @param {(refusal: Refusal) => void} listener */
  onRefusal(listener) {
    this.#refused = listener;
  }

  /** @param {Annotation} annotation replaces the last one */
  annotate(annotation) {
    this.#scene.annotate(annotation);
  }

  /**
   * @param {View} view
   * @param {Legal} legal
   */
  #turnIn(view, { steps }) {
    if (!steps || !view.dice) return null;
    if (this.#draft?.view !== view) {
      this.#draft = { view, turn: new Turn(steps, view.sides, view.turn, view.dice) };
    }
    return this.#draft.turn;
  }

  /** @param {string} action */
  #act(action) {
    this.#draft = null;
    this.#withdraw();
    this.#send(action);
  }

  #leaveView() {
    this.#assisted = false;
    this.#withdraw();
  }

  #withdraw() {
    this.#mover?.close();
    this.#offer = this.#mover = null;
    this.#prompt.clear();
    this.say("");
    delete this.#scene.element.dataset.offer;
  }

  async #assist() {
    const offer = this.#offer;
    if (!offer || this.#assisted) return;
    const action = this.#automaticAction(offer);
    if (!action) return;
    this.#assisted = true;
    this.#mover?.close();
    this.#mover = null;
    delete this.#scene.element.dataset.offer;
    const stuck = action === "move";
    this.#prompt.show(1 - (offer.turn?.seat ?? 0), [], stuck ? gettext("No legal move") : "");
    if (stuck && !this.#options.autoPass) return;
    await sleep(this.#options.tempo * (stuck ? 3 : 0.5));
    if (this.#offer === offer) this.#act(action);
  }

  /** @param {{legal: Legal, turn: Turn | null}} offer */
  #automaticAction({ legal: { actions }, turn }) {
    if (!turn) {
      const onlyRoll = actions.includes("roll") && !actions.includes("double");
      return this.#options.autoRoll && onlyRoll ? "roll" : null;
    }
    const play = automaticPlay(turn, this.#options);
    return play && moveAction(play);
  }
}

/** @type {BoardDescriptor["mountTile"]} */
function mountTile(element, { send, seat = 0 }) {
  const board = mount(element, send);
  board.configure({ seat });
  return {
    show: (view) => board.show(view),
    mark: (hops) => board.sketch(hops ?? []),
    offer: (legal) => board.offer(legal),
    press: (event) => board.press(keyOf(event)),
  };
}

/** @type {BoardDescriptor} */
const descriptor = {
  shape: 1.3,
  mount,
  mountTile,
  actionText: (action) => action.replace(/^move /, ""),
};
export default descriptor;

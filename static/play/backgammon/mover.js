/** One turn's checker play: turns gestures and keys into moves, and shows how the turn stands. */

import { announce } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";
import { BAR, OFF, hits } from "./position.js";
import { moveChoices } from "./prompt.js";
import { moveAction } from "./turn.js";

/** @import { Spot } from "./layout.js" */
/** @import { Prompt } from "./prompt.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Route, Turn } from "./turn.js" */
/** @import { Refusal } from "./types.js" */

const LONGEST_SLIDE = 200;
/** A drag shorter than this, in board units, was a tap by an unsteady finger. */
const WOBBLE = 45;

/** @param {number} place */
function placeName(place) {
  return { [BAR]: gettext("bar"), [OFF]: gettext("off") }[place] ?? String(place);
}

export class Mover {
  /** @type {number | null} */
  #selected = null;
  #turn;
  #scene;
  #prompt;
  #slide;
  #send;
  #moved;
  #refused;

  /**
   * @param {Turn} turn
   * @param {{scene: Scene, prompt: Prompt, tempo: number, send: (action: string) => void,
   *   moved: () => void, refused: (refusal: Refusal) => void}} board
   */
  constructor(turn, { scene, prompt, tempo, send, moved, refused }) {
    this.#turn = turn;
    this.#scene = scene;
    this.#prompt = prompt;
    this.#slide = Math.min(tempo, LONGEST_SLIDE);
    this.#send = send;
    this.#moved = moved;
    this.#refused = refused;
    this.#draw();
  }

  restart() {
    this.#turn.restart();
    this.#draw();
  }

  /** Take this turn's marks off the board. */
  close() {
    this.#select(null);
    this.#scene.checkers.mark("movable", this.#turn.seat, []);
  }

  /** @param {Spot | null} spot */
  point(spot) {
    const origin = spot && this.#originAt(spot);
    if (origin !== this.#selected) this.#select(origin);
  }

  /** @param {Spot} spot */
  tap(spot) {
    if (this.#scene.layout.inMiddleBand(spot)) return;
    const turn = this.#turn;
    const place = this.#placeAt(spot);
    const step = turn.stepFrom(place);
    const vacant = place === OFF || !turn.sides[turn.seat][place];
    const route = step ? [step] : vacant && turn.routeOnto(place);
    if (route) this.#make(route);
    else this.#refused({ origin: place, target: null, turn });
  }

  tapDice() {
    if (this.#turn.complete) this.#confirm();
    else this.#swap();
  }

  /**
   * @param {Spot} from
   * @param {Spot} to
   */
  drag(from, to) {
    const origin = this.#originAt(from);
    if (origin !== null) this.#scene.checkers.hold(this.#turn.seat, origin, to);
  }

  /**
   * @param {Spot} from
   * @param {Spot | null} to
   */
  drop(from, to) {
    const origin = this.#originAt(from);
    const routes = to && origin !== null ? this.#turn.routes(origin, this.#placeAt(to)) : [];
    if (routes.length > 1) this.#askWhich(routes);
    else if (routes.length) this.#make(routes[0]);
    else if (to && Math.hypot(to.x - from.x, to.y - from.y) < WOBBLE) this.tap(from);
    else {
      this.#draw();
      if (!to || this.#scene.layout.inMiddleBand(from)) return;
      this.#refused({ origin: this.#placeAt(from), target: this.#placeAt(to), turn: this.#turn });
    }
  }

  /**
   * @param {string} key
   * @returns {boolean} whether the key means something here
   */
  press(key) {
    const shift = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[key];
    if (shift) this.#selectNext(shift);
    else if (key === "s") this.#swap();
    else if (key === " " || key === "Enter") this.#playSelected(this.#turn.dice);
    else if (/^[1-6]$/.test(key)) this.#playSelected([Number(key)]);
    else return false;
    return true;
  }

  /** @param {Spot} spot */
  #placeAt(spot) {
    return this.#scene.layout.placeAt(this.#turn.seat, spot);
  }

  /** @param {Spot} spot */
  #originAt(spot) {
    const place = this.#placeAt(spot);
    return this.#turn.origins.includes(place) && !this.#scene.layout.inMiddleBand(spot)
      ? place
      : null;
  }

  /** @param {number | null} origin */
  #select(origin) {
    this.#selected = origin;
    this.#scene.checkers.mark("selected", this.#turn.seat, origin === null ? [] : [origin]);
    this.#scene.showTargets(origin === null ? [] : this.#turn.targets(origin));
  }

  /** @param {number} shift */
  #selectNext(shift) {
    const { origins } = this.#turn;
    if (!origins.length) return;
    const index =
      this.#selected === null ? Math.min(shift, 0) : origins.indexOf(this.#selected) + shift;
    const origin = origins[(index + origins.length) % origins.length];
    const targets = this.#turn.targets(origin).map(placeName).join(", ");
    this.#select(origin);
    announce(gettext("From %(origin)s to %(targets)s", { origin: placeName(origin), targets }));
  }

  /** @param {number[]} dice */
  #playSelected(dice) {
    if (this.#selected === null) {
      this.#selectNext(1);
      return;
    }
    const step = this.#turn.stepFrom(this.#selected, dice);
    if (!step) return;
    const [origin, target] = step;
    this.#make([step]);
    announce(`${placeName(origin)}/${placeName(target)}`);
    const { origins } = this.#turn;
    this.#select([origin, target, ...origins].find((place) => origins.includes(place)) ?? null);
  }

  /** @param {Route[]} routes that hit different blots on their way to the same place */
  #askWhich(routes) {
    const { sides, seat } = this.#turn;
    const choices = routes.map((route) => {
      const [[, stop, die]] = route;
      const label = hits(sides, seat, stop)
        ? gettext("Hit on %(stop)s", { stop })
        : gettext("Via %(stop)s", { stop });
      return { label, keys: [String(die)], run: () => this.#make(route) };
    });
    this.#draw();
    this.#prompt.show(1 - seat, choices, gettext("Which way?"));
  }

  /** @param {Route} route */
  #make(route) {
    const { sides, seat } = this.#turn;
    this.#turn.make(route);
    this.#draw();
    this.#scene.land(sides, seat, this.#slide);
  }

  #undo() {
    this.#turn.undo();
    this.#draw();
  }

  #swap() {
    this.#turn.swap();
    this.#drawDice();
  }

  #confirm() {
    this.#send(moveAction(this.#turn.path));
  }

  #draw() {
    const { sides, seat, origins, started, complete } = this.#turn;
    const choices = moveChoices(
      () => this.#undo(),
      () => this.#confirm(),
      complete,
    );
    this.#scene.arrange(sides, this.#slide);
    this.#scene.checkers.mark("movable", seat, origins);
    this.#select(null);
    this.#drawDice();
    this.#prompt.show(1 - seat, started || complete ? choices : []);
    this.#moved();
  }

  #drawDice() {
    const { seat, dice, path, complete } = this.#turn;
    const used = complete ? [...dice, ...dice] : path.map((edge) => edge[2]);
    this.#scene.setRoll({ seat, dice, used });
  }
}

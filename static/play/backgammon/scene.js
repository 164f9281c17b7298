/** The board as a picture: it draws and animates what it is told, and takes no input. */

import { fill, html, svg } from "../../common/dom.js";
import { sleep } from "../../common/motion.js";
import { Checkers } from "./checkers.js";
import { Cube, Dice } from "./dice.js";
import { Layout } from "./layout.js";
import { drawGlow, drawLanding, drawPlay } from "./marks.js";
import { BAR, OFF, moved } from "./position.js";
import { drawNumbers, drawSurface, drawWayHome } from "./surface.js";

/** @import { Roll } from "./dice.js" */
/** @import { Annotation, BoardOptions, Hop, Sides, View } from "./types.js" */

/**
 * The dice as they lie before any is played, the higher first.
 * @param {View} view
 * @returns {Roll | null}
 */
function freshRoll({ dice, turn }) {
  return dice && { seat: turn, dice: [Math.max(...dice), Math.min(...dice)], used: [] };
}

export class Scene {
  checkers = new Checkers();
  dice = new Dice();
  cube = new Cube();
  #surface = svg("g");
  #numbers = svg("g", { class: "bg-numbers" });
  #way = svg("g", { class: "bg-way" });
  #bursts = svg("g", { class: "bg-bursts" });
  #glows = svg("g");
  #landings = svg("g");
  #arrows = svg("g");
  #notes = svg("g", { "pointer-events": "none" });
  picture = svg(
    "svg",
    { "aria-hidden": "true" },
    this.#surface,
    this.#numbers,
    this.#way,
    this.#glows,
    this.cube.element,
    this.dice.element,
    this.checkers.element,
    this.#bursts,
    this.#landings,
    this.#arrows,
    this.#notes,
  );
  element = html("div", { class: "bg-board empty" }, this.picture);

  /** @type {(name: string) => void} Hears what would make a sound on a real board. */
  onEvent = () => {};
  /** @type {View | null} */
  view = null;
  /** @type {Sides} The checkers on show, which run ahead of `view` during a move. */
  #sides = [];
  /** @type {Roll | null} */
  #roll = null;
  /** @type {[Hop[], Hop[]]} */
  #sketch = [[], []];
  /** Counts changes of view, so that an animation stops when it is overtaken. */
  #epoch = 0;
  /** @type {Annotation} */
  #annotation = () => [];
  #host;
  #options;

  /**
   * @param {HTMLElement} host
   * @param {BoardOptions} options which may change, followed by `fit`
   */
  constructor(host, options) {
    this.#host = host;
    this.#options = options;
    this.layout = new Layout(1, options);
    host.classList.add("bg-host");
    host.append(this.element);
    new ResizeObserver(() => this.fit()).observe(host);
    this.fit();
  }

  /** Lay everything out afresh for the host's size and the options. */
  fit() {
    const { clientWidth, clientHeight } = this.#host;
    if (!clientWidth || !clientHeight) return;
    const layout = (this.layout = new Layout(clientWidth / clientHeight, this.#options));
    const unit = Math.min(clientWidth / layout.width, clientHeight / layout.height);
    const lengths = {
      unit: 1,
      width: layout.width,
      height: layout.height,
      "half-0": layout.half(0).x,
      "half-1": layout.half(1).x,
    };
    for (const [name, length] of Object.entries(lengths)) {
      this.element.style.setProperty(`--${name}`, `${length * unit}px`);
    }
    this.element.classList.toggle("upright", layout.upright);
    this.picture.setAttribute("viewBox", `0 0 ${layout.width} ${layout.height}`);
    fill(this.#surface, ...drawSurface(layout));
    if (!this.view) return;
    this.#drawFittings(this.view, 0);
    this.checkers.arrange(layout, this.#sides, 0);
    this.setRoll(this.#roll);
    this.sketch(...this.#sketch);
    this.showTargets([]);
  }

  /**
   * @param {View} view
   * @param {number} [duration] for the pieces to slide there
   */
  show(view, duration = 0) {
    this.#epoch += 1;
    this.view = view;
    this.element.classList.remove("empty");
    this.#drawFittings(view, duration);
    this.arrange(view.sides, duration);
    this.setRoll(freshRoll(view));
    this.checkers.mark("moved", 1 - view.turn, view.last_play?.map((hop) => hop[1]) ?? []);
  }

  /**
   * Go on to the view that follows the one on show.
   * @param {View} view
   * @param {number} tempo
   */
  async animate(view, tempo) {
    const before = this.view;
    if (!before) return this.show(view);
    if (view.last_play) return this.#play(view, view.last_play, tempo);
    if (view.game !== before.game) return this.#open(view, tempo);
    this.show(view, tempo);
    if (view.phase === "doubled" || view.phase === "beavered") this.#offerCube(tempo);
    else if (view.cube !== before.cube) this.onEvent("take");
    if (view.dice && !before.dice) await this.#tumble(view, tempo);
    else if (view.phase !== "dice" || view.cube !== before.cube) await sleep(2 * tempo);
  }

  /**
   * @param {Sides} sides
   * @param {number} duration
   */
  arrange(sides, duration) {
    this.#sides = sides;
    this.sketch([]);
    this.checkers.arrange(this.layout, sides, duration);
  }

  /**
   * Mark the end of a checker's slide, which has just begun.
   * @param {Sides} before the checkers that were on show
   * @param {number} seat
   * @param {number} duration
   */
  async land(before, seat, duration) {
    const after = this.#sides;
    const hit = before[1 - seat].flatMap((count, place) =>
      count > after[1 - seat][place] ? this.layout.spot(seat, BAR - place, 0) : [],
    );
    await sleep(0.8 * duration);
    const rings = duration ? hit.map(({ x, y }) => svg("circle", { cx: x, cy: y, r: 48 })) : [];
    if (rings.length) fill(this.#bursts, ...rings);
    this.onEvent(hit.length ? "hit" : after[seat][OFF] > before[seat][OFF] ? "off" : "checker");
  }

  /** @param {Roll | null} roll */
  setRoll(roll) {
    this.#roll = roll;
    this.dice.draw(this.layout, roll);
  }

  /**
   * Draw a play of the seat on turn as arrows, until a checker moves.
   * @param {Hop[]} hops
   * @param {Hop[]} [rival] a worse play, drawn dashed beneath it
   */
  sketch(hops, rival = []) {
    this.#sketch = [hops, rival];
    const [better, worse] = this.#sketch.map((play) =>
      drawPlay(this.layout, this.#sides, this.view?.turn ?? 0, play),
    );
    fill(this.#arrows, worse.length > 0 && svg("g", { class: "bg-rival" }, ...worse), ...better);
    this.annotate(this.#annotation);
  }

  /** @param {Annotation} annotation */
  annotate(annotation) {
    this.#annotation = annotation;
    fill(this.#notes, ...annotation(this.layout, this.#sides));
  }

  /** @param {number[]} targets of the seat on turn */
  showTargets(targets) {
    const { layout } = this;
    const seat = this.view?.turn ?? 0;
    fill(this.#glows, ...targets.map((target) => drawGlow(layout, seat, target)));
    fill(
      this.#landings,
      ...targets.map((target) => drawLanding(layout, this.#sides, seat, target)),
    );
  }

  /**
   * @param {View} view
   * @param {number} duration
   */
  #drawFittings(view, duration) {
    const counter = view.game ? view.turn : this.#options.seat;
    const seat = this.#options.numbering ?? counter;
    fill(this.#numbers, ...drawNumbers(this.layout, seat));
    fill(this.#way, ...(this.#options.direction ? drawWayHome(this.layout, seat) : []));
    this.cube.draw(this.layout, view, duration);
  }

  /**
   * @param {View} view
   * @param {Hop[]} hops
   * @param {number} tempo
   */
  async #play(view, hops, tempo) {
    const roll = this.#roll;
    const madeByHand = hops.length > 0 && String(this.#sides) === String(view.sides);
    if (!madeByHand) {
      if (this.view && String(this.#sides) !== String(this.view.sides)) this.show(this.view);
      if (!(await this.#hop(1 - view.turn, hops, tempo))) return;
    }
    this.show(view, tempo);
    // The dice stay on the board, spent, so that the next player can see what was rolled.
    if (roll) this.setRoll({ ...roll, used: [...roll.dice, ...roll.dice] });
  }

  /**
   * @param {number} seat
   * @param {Hop[]} hops
   * @param {number} tempo
   * @returns {Promise<boolean>} false if overtaken
   */
  async #hop(seat, hops, tempo) {
    const epoch = (this.#epoch += 1);
    await sleep(tempo * (hops.length ? 0.7 : 1.5));
    for (const hop of hops) {
      if (epoch !== this.#epoch) break;
      const before = this.#sides;
      this.arrange(moved(before, seat, [hop]), tempo);
      this.land(before, seat, tempo);
      await sleep(1.1 * tempo);
    }
    return epoch === this.#epoch;
  }

  /**
   * @param {View} view
   * @param {number} tempo
   */
  async #open(view, tempo) {
    const resetting = view.game > 1 ? 2 * tempo : 0;
    this.show(view, resetting);
    const [epoch, roll] = [this.#epoch, this.#roll];
    this.setRoll(null);
    await sleep(resetting);
    if (epoch !== this.#epoch || !roll) return;
    this.setRoll({ ...roll, throwers: [view.turn, 1 - view.turn] });
    await this.#tumble(view, tempo);
    await sleep(tempo);
  }

  /**
   * @param {View} view
   * @param {number} tempo
   */
  #tumble(view, tempo) {
    this.onEvent("dice");
    return this.dice.tumble(this.layout.isNear(view.turn), 1.4 * tempo);
  }

  /** @param {number} tempo */
  #offerCube(tempo) {
    this.onEvent("double");
    this.cube.turnOver(1.6 * tempo);
  }
}

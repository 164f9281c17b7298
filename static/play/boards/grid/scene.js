/** The picture of a position, in layers. It knows nothing of input. */

import { fill, html, svg } from "../../../common/dom.js";
import { glide } from "../../../common/motion.js";
import { drawAt, drawCircle, drawSquare, placeOf } from "./art.js";
import { PITCH, lastPath, moverOf, pathIn } from "./layout.js";
import { positionText } from "./wording.js";

/** @import { GridGame, Layout, View } from "./types.js" */

export class Scene {
  /** @type {Layout | null} */
  layout = null;
  /** @type {Map<string, string>} By spot. */
  pieces = new Map();
  bottom = 0;
  /** For what comes and goes within one position. */
  marks = svg("g", { class: "grid-marks" });
  notes = html("span", { class: "grid-notes" });

  #game;
  #laidOutFor = "";
  #ground = svg("g");
  #under = svg("g");
  #men = svg("g");
  #front = svg("g");
  #over = svg("g");
  /** @type {Map<string, SVGElement>} */
  #drawn = new Map();

  /** @param {GridGame} game */
  constructor(game) {
    this.#game = game;
    const layers = [this.#ground, this.#under, this.#men, this.#front, this.#over, this.marks];
    this.picture = svg("svg", { role: "img", "aria-label": game.title }, ...layers);
    this.element = html("span", { class: "grid-field" }, this.picture, this.notes);
  }

  /**
   * @param {View} view
   * @param {string | null} [sent] a move on its way to the server, which shows as made
   */
  draw(view, sent = null) {
    const game = this.#game;
    const layout = this.#layOut(view);
    const standing = layout.cells.map(
      ({ name }, at) => /** @type {const} */ ([name, view.cells[at]]),
    );
    this.pieces = new Map(
      [...standing, ...(game.held?.(view) ?? [])].filter(([, piece]) => piece !== "."),
    );
    const path = sent ? pathIn(game, view, sent) : lastPath(game, view);
    if (sent && path.length) this.#anticipate(view, path);
    this.#drawn = new Map(
      [...this.pieces].map(([spot, piece]) => [spot, this.drawPiece(spot, piece)]),
    );
    for (const [spot, piece] of this.#drawn)
      piece.dataset.piece = `${spot} ${this.pieces.get(spot)}`;
    const [squares, dots] = this.#trail(layout, sent && game.falls ? [] : path);
    fill(
      this.#under,
      ...squares.map((spot) => drawSquare(spot, "grid-trail", 94, 6)),
      ...((!sent && game.drawUnder?.(view, layout)) || []),
    );
    fill(this.#men, ...this.#drawn.values());
    fill(
      this.#over,
      ...(game.drawOver?.(view, layout) ?? []),
      ...dots.map((spot) => drawCircle(spot, "grid-last", 13)),
    );
    this.picture.setAttribute("aria-label", positionText(game, view, this.pieces));
  }

  /**
   * @param {string} spot
   * @param {string} piece
   * @param {string} [variant]
   */
  drawPiece(spot, piece, variant = "grid-piece") {
    const place = this.layout?.at(spot) ?? { x: 0, y: 0 };
    return drawAt(place, variant, svg("g", {}, this.#game.drawPiece(piece, this.bottom)));
  }

  /**
   * Lifts a piece over the others, and holds it at a point.
   * @param {string} spot
   * @param {import("./types.js").Point} point
   */
  carry(spot, point) {
    const piece = this.#drawn.get(spot);
    if (!piece) return;
    piece.style.transform = placeOf(point);
    if (piece.nextSibling) this.#men.append(piece);
  }

  /**
   * Draws the position after a move, and has the pieces come from where they were.
   * @param {View} view
   * @param {number} milliseconds
   */
  play(view, milliseconds) {
    const [before, drawnBefore] = [this.pieces, this.#drawn];
    this.draw(view);
    const { at } = this.#layOut(view);
    const [from, to] = lastPath(this.#game, view);
    if (from && this.#game.falls) return this.#drop(from, before, milliseconds);
    if (to) {
      const [piece, victim] = [this.#drawn.get(to), drawnBefore.get(to)];
      const hasArrived = before.get(to) === this.pieces.get(to) || !before.has(from);
      if (!piece || hasArrived) return;
      if (victim) this.#fadeOut(victim, milliseconds);
      this.carry(to, at(to));
      glide(piece, [{ transform: placeOf(at(from)), offset: 0 }], milliseconds);
      return;
    }
    for (const [spot, { firstElementChild: face }] of this.#drawn) {
      if (!face || before.get(spot) === this.pieces.get(spot)) continue;
      const start = before.has(spot)
        ? { transform: "scaleX(0)" }
        : { transform: "scale(1.3)", opacity: 0 };
      glide(face, [{ ...start, offset: 0 }], milliseconds);
    }
    for (const [spot, piece] of drawnBefore) {
      if (!this.pieces.has(spot)) this.#fadeOut(piece, milliseconds);
    }
  }

  /**
   * Lets a piece fall into its cell and bounce.
   * @param {string} spot
   * @param {Map<string, string>} before the pieces, among which it may wait atop its column
   * @param {number} milliseconds
   */
  #drop(spot, before, milliseconds) {
    const [piece, place, top] = [this.#drawn.get(spot), this.layout?.at(spot), this.#topOf(spot)];
    if (!piece || !place || !top) return;
    const start = before.has(top.name) ? top.y : top.y - PITCH;
    const rebound = (place.y - start) / 25;
    const steps = [
      { transform: placeOf({ ...place, y: start }), easing: "cubic-bezier(.4, 0, 1, .8)" },
      { transform: placeOf(place), offset: 0.72, easing: "ease-out" },
      { transform: placeOf({ ...place, y: place.y - rebound }), offset: 0.86, easing: "ease-in" },
      { transform: placeOf(place) },
    ];
    glide(piece, steps, milliseconds, "linear");
    glide(this.#over, [{ opacity: 0 }, { opacity: 0, offset: 0.9 }, { opacity: 1 }], milliseconds, "linear");
  }

  /**
   * The spots of the last move: those to tint, and those to dot.
   * @param {Layout} layout
   * @param {string[]} path
   */
  #trail(layout, path) {
    const trail = path.filter((spot) => !spot.includes("*")).map(layout.at);
    return this.#game.stones && !this.#game.framesLast ? [[], trail] : [trail, []];
  }

  /** @param {string} spot */
  #topOf(spot) {
    return this.layout?.cells[this.layout.at(spot).column];
  }

  /**
   * @param {SVGElement} piece
   * @param {number} milliseconds
   */
  #fadeOut(piece, milliseconds) {
    delete piece.dataset.piece;
    piece.style.opacity = "0";
    this.#men.prepend(piece);
    glide(piece, [{ opacity: 1, offset: 0 }], milliseconds, "ease-in").then(() => piece.remove());
  }

  /**
   * Only the piece itself moves: what it captures is for the server to say.
   * @param {View} view
   * @param {string[]} path
   */
  #anticipate(view, [from, to]) {
    const piece = to ? this.pieces.get(from) : this.#game.stones?.[moverOf(view)];
    if (!piece) return;
    this.pieces.delete(from);
    const waiting = this.#game.falls ? this.#topOf(from)?.name : to;
    this.pieces.set(waiting ?? from, piece);
  }

  /** @param {View} view */
  #layOut(view) {
    const key = String([view.rows, view.columns, this.bottom]);
    if (this.layout && key === this.#laidOutFor) return this.layout;
    const layout = this.#game.layOut(view, this.bottom);
    const { x, y, width, height } = layout.box;
    this.picture.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
    this.picture.style.setProperty("--lettering", `${Math.min(34, 6 + width / 55)}px`);
    fill(this.#ground, ...this.#game.drawGround(layout, view));
    fill(this.#front, ...(this.#game.drawFront?.(layout, view) ?? []));
    [this.layout, this.#laidOutFor] = [layout, key];
    return layout;
  }
}

/** Draws a search's tree at one step. Texts keep their size, and the boards take what is left. */

import { fill, html, setText, svg } from "../common/dom.js";
import { formatNumber, gettext } from "../common/i18n.js";
import { foldedTree, wholeTree } from "./layout.js";
import { boardSizes, shapeSizes } from "./sizes.js";
import { KIND_TITLES, plainNumber } from "./wording.js";

/** @import { BoardDescriptor } from "../live/board.js" */
/** @import { Layout, Place } from "./layout.js" */
/** @import { Known, Search } from "./search.js" */
/** @import { Step } from "./types.js" */
/** @import { Wording } from "./wording.js" */

/** @typedef {{step: Step, known: Map<number, Known>, asked: number | null}} Moment */

/** Rows that are further apart, in ems, would not read as one tree. */
const LONGEST_LINE = 5;
const USUAL_ROWS = 4;
/** In a narrower tree, the legend would reach the root. */
const LONG_LEGEND = 32;

const SHAPES = {
  max: "M50 2 98 76H2z",
  min: "M50 76 98 2H2z",
  chance: "M50 2a37 37 0 1 0 .01 0z",
};

/** @param {string} kind */
function drawShape(kind) {
  const d = Reflect.get(SHAPES, kind);
  return d && svg("svg", { class: `stepper-shape ${kind}`, viewBox: "0 0 100 78", preserveAspectRatio: kind !== "chance" && "none" }, svg("path", { d }));
}

/**
 * @param {HTMLElement} element
 * @param {Record<string, number>} pixels
 */
function setPixels(element, pixels) {
  for (const [name, value] of Object.entries(pixels)) element.style.setProperty(name, `${value}px`);
}

/**
 * The nodes that a step is about, and those whose counts it changes.
 * @param {Step} step
 * @returns {{current: (number | undefined)[], counted: number[]}}
 */
function markedBy({ kind, node, best, end, counts = [] }) {
  const current = kind === "start" ? [] : [kind === "choice" ? best : node, end];
  return { current, counted: counts.map(([each]) => each) };
}

export class TreeDrawing {
  element = html("div", { class: "stepper-tree" });
  #lines = svg("svg", { class: "stepper-lines", "aria-hidden": "true" });
  #notes = html("div");
  #layer = html("div");
  /** @type {Map<number, HTMLElement>} */
  #drawn = new Map();
  #search;
  #wording;
  #game;
  #whole;
  #sizes;

  /**
   * @param {Search} search
   * @param {Wording} wording
   * @param {BoardDescriptor | null} game
   */
  constructor(search, wording, game) {
    this.#search = search;
    this.#wording = wording;
    this.#game = game;
    this.#whole = wholeTree(search);
    this.#sizes = game ? boardSizes(search, wording, game.shape) : shapeSizes(search, wording);
    this.element.classList.add(game ? "with-boards" : "with-shapes");
    this.element.classList.toggle("counts", search.isUct);
    fill(this.element, this.#lines, this.#layer, this.#notes);
  }

  /** In ems, for a place that is as tall as it needs. */
  get usualHeight() {
    return Math.min(this.#whole.rows, USUAL_ROWS) * this.#sizes.usualRow;
  }

  /** @param {Moment} moment */
  draw(moment) {
    const em = parseFloat(getComputedStyle(this.element).fontSize);
    const [width, height] = [this.element.clientWidth / em, this.element.clientHeight / em];
    if (!width || !height) return;
    const { layout, gutter } = this.#arrange(moment, { width, height });
    const slot = (width - gutter) / layout.columns;
    const size = this.#sizes.node({ width: slot, height: height / layout.rows }, { width, height });
    const pitch = Math.min((height - size.height) / Math.max(layout.rows - 1, 1), size.height + LONGEST_LINE);
    const top = (height - size.height - pitch * (layout.rows - 1)) / 2;
    /** @param {Place} place its top centre, in pixels */
    const pointOf = ({ x, row, hidden }) => ({
      x: em * (gutter + x * (width - gutter) - (hidden ? 0 : size.shift)),
      y: em * (top + row * pitch),
    });
    this.element.classList.toggle("beside", size.isBeside);
    setPixels(this.element, {
      "--slot": slot * em,
      "--node-height": size.height * em,
      "--board-height": size.board * em,
      "--board-width": size.board * em * (this.#game?.shape ?? 1),
    });
    this.#drawNodes(layout.places, moment, pointOf);
    this.#drawLines(layout.places, moment, pointOf, size.height * em);
    fill(
      this.#notes,
      ...layout.places.filter(({ hidden }) => hidden).map((place) => drawFold(place, pointOf(place))),
      ...(gutter ? this.#rowTitles(layout, pointOf) : [this.#legend()]),
      this.#corner(moment.step, layout.places[0]),
      ...this.#bounds(layout.places, moment.step, pointOf),
    );
  }

  /**
   * @param {Moment} moment
   * @param {import("./sizes.js").Area} area
   * @returns {{layout: Layout, gutter: number}}
   */
  #arrange({ step, known, asked }, area) {
    const [search, whole] = [this.#search, this.#whole];
    // UCT grows its tree, while an example shows the whole game.
    const exists = (/** @type {number} */ node) => !(search.isUct && this.#game) || known.has(node);
    const gutter = this.#sizes.gutterOfWhole(whole, area);
    if (gutter !== null) {
      return { layout: { ...whole, places: whole.places.filter(({ node }) => exists(node)) }, gutter };
    }
    const wanted = step.kind === "start" && asked === null ? 2 : whole.rows;
    const { width, height } = this.#sizes.foldedNode(wanted, area);
    const rows = Math.max(Math.min(wanted, Math.floor(area.height / height)), 2);
    const focus = asked ?? step.end ?? step.node;
    const below = step.skipped?.[0] ?? step.best ?? search.children[focus].find(exists);
    let path = search.pathTo((asked === null ? below : search.children[asked].find(exists)) ?? focus);
    if (step === search.steps.at(-1)) path = search.bestLine(known).slice(0, rows);
    const room = { rows, columns: Math.max(area.width / width, 2) };
    return { layout: foldedTree(search, path, exists, room), gutter: 0 };
  }

  /**
   * @param {Place[]} places
   * @param {Moment} moment
   * @param {(place: Place) => {x: number, y: number}} pointOf
   */
  #drawNodes(places, { step, known, asked }, pointOf) {
    const shown = new Map(places.filter(({ hidden }) => !hidden).map((place) => [place.node, place]));
    for (const [node, element] of this.#drawn) {
      if (shown.has(node)) continue;
      element.remove();
      this.#drawn.delete(node);
    }
    const { current, counted } = markedBy(asked === null ? step : this.#search.steps[0]);
    for (const [node, place] of shown) {
      const element = this.#drawn.get(node) ?? this.#addNode(node);
      const [facts, { differs }, { x, y }] = [known.get(node), this.#search.nodes[node], pointOf(place)];
      const figure = node === asked ? "?" : this.#wording.figure(node, facts);
      setPixels(element, { left: x, top: y });
      const states = {
        current: current.includes(node),
        changed: counted.includes(node),
        asked: node === asked,
        unseen: !facts && !figure && step.kind !== "start",
        open: facts?.isOpen,
        skipped: facts?.isSkipped,
        differs,
      };
      for (const [name, is] of Object.entries(states)) element.classList.toggle(name, Boolean(is));
      setText(/** @type {Element} */ (element.querySelector(".stepper-value")), figure);
    }
  }

  /** @param {number} node */
  #addNode(node) {
    const { nodes, trace } = this.#search;
    const { kind, view, differs } = nodes[node];
    const label = this.#wording.label(node);
    const board = this.#game && html("div", { class: "stepper-board", "data-picture": true, inert: true });
    const element = html(
      "div",
      { class: `stepper-node ${kind}`, "data-node": node },
      html("span", { class: "stepper-label", title: label }, board && drawShape(kind), label),
      board,
      html("span", { class: "stepper-figure" }, !board && drawShape(kind), html("span", { class: "stepper-value" })),
      differs && html("span", { class: "stepper-differs", title: this.#wording.difference(differs) },
        `≠ ${differs.actual === null ? "–" : this.#wording.number(differs.actual)}`),
    );
    this.#layer.append(element);
    this.#drawn.set(node, element);
    if (board) this.#game?.mountTile(board.appendChild(html("div")), { seat: trace.seat }).show(view);
    return element;
  }

  /**
   * @param {Place[]} places
   * @param {Moment} moment
   * @param {(place: Place) => {x: number, y: number}} pointOf
   * @param {number} nodeHeight
   */
  #drawLines(places, { step, known }, pointOf, nodeHeight) {
    const search = this.#search;
    const [trail, playout] = [search.pathTo(step.node), search.pathTo(step.end ?? 0)];
    const lines = places.map((place) => {
      const parent = places.find(({ node, hidden }) => node === place.parent && !hidden);
      if (!parent) return null;
      const [from, to, { node, hidden }] = [pointOf(parent), pointOf(place), place];
      const start = from.y + nodeHeight;
      const variant =
        (hidden && "folded") ||
        (known.get(node)?.isSkipped && "skipped") ||
        (known.get(parent.node)?.best === node && `best ${search.nodes[parent.node].kind}`) ||
        (trail.includes(node) && "trail") ||
        (playout.includes(node) && "playout");
      const bend = (start + to.y) / 2;
      const d = this.#game ? `M${from.x} ${start}V${bend}H${to.x}V${to.y}` : `M${from.x} ${start}L${to.x} ${to.y}`;
      return svg("path", { class: variant, d });
    });
    // Lines share their first stretch, where a marked one must lie on top.
    const isMarked = (/** @type {Element | null} */ line) => Number(Boolean(line?.matches(".best, .trail")));
    fill(this.#lines, ...lines.sort((one, other) => isMarked(one) - isMarked(other)));
  }

  /**
   * @param {Layout} layout
   * @param {(place: Place) => {x: number, y: number}} pointOf
   */
  #rowTitles({ places, rows }, pointOf) {
    return Array.from({ length: rows }, (_, row) => {
      const inner = places.filter((each) => each.row === row && this.#search.nodes[each.node].kind in KIND_TITLES);
      const [kind, other] = new Set(inner.map(({ node }) => this.#search.nodes[node].kind));
      if (!kind || other) return null;
      const [who, what] = Reflect.get(KIND_TITLES, kind);
      const title = html("p", { class: `stepper-row ${kind}` }, html("strong", {}, `${who}:`), what);
      setPixels(title, { top: pointOf(inner[0]).y });
      return title;
    });
  }

  #legend() {
    const { nodes, isUct } = this.#search;
    const titles = Object.entries(KIND_TITLES).filter(([kind]) => nodes.some((node) => node.kind === kind));
    const hasRoom = this.element.clientWidth > LONG_LEGEND * parseFloat(getComputedStyle(this.element).fontSize);
    const lines = titles.map(([kind, [who, what]]) =>
      html("span", { class: kind }, drawShape(kind), isUct || !hasRoom ? who : `${who}: ${what}`),
    );
    return html("p", { class: "stepper-legend" }, ...lines);
  }

  /**
   * @param {Step} step
   * @param {Place} first
   */
  #corner({ alpha, beta, node, kind }, first) {
    const { trace, rows, isUct } = this.#search;
    /** @type {(value: number | null | undefined, infinity: string) => string} */
    const bound = (value, infinity) => (typeof value === "number" ? this.#wording.number(value) : infinity);
    const hasWindow = trace.algorithm === "alpha-beta" && (node > 0 || kind !== "value");
    const above = first.row ? 0 : rows[first.node];
    return html(
      "p",
      { class: "stepper-corner" },
      hasWindow && html("span", { class: "max" }, `α = ${bound(alpha, "−∞")}`),
      hasWindow && html("span", { class: "min" }, `β = ${bound(beta, "+∞")}`),
      isUct && html("span", {}, trace.scale === "score" ? gettext("points ×tries") : gettext("wins/tries")),
      above > 0 && html("span", {}, gettext("%(count)s more above", { count: above })),
    );
  }

  /**
   * UCT's reasons for its way down.
   * @param {Place[]} places
   * @param {Step} step
   * @param {(place: Place) => {x: number, y: number}} pointOf
   */
  #bounds(places, { bounds = [], node: selected }, pointOf) {
    const trail = this.#search.pathTo(selected);
    return bounds.map(([node, bound]) => {
      const place = places.find((each) => each.node === node && !each.hidden && each.parent !== null);
      if (!place) return null;
      const text = this.#search.trace.scale === "score" ? formatNumber(bound) : plainNumber(bound);
      const element = html("span", { class: `stepper-bound ${trail.includes(node) ? "chosen" : ""}` }, text);
      setPixels(element, { left: pointOf(place).x, top: pointOf(place).y });
      return element;
    });
  }
}

/**
 * @param {Place} place
 * @param {{x: number, y: number}} point
 */
function drawFold({ node, hidden = 0 }, { x, y }) {
  const title = gettext("%(count)s more", { count: hidden });
  const element = html("span", { class: "stepper-fold", "data-node": node, title }, `+${hidden}`);
  setPixels(element, { left: x, top: y });
  return element;
}

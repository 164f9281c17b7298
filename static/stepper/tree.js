/** Draws a search's tree at one step. Texts keep their size, and the boards take what is left. */

import { fill, html, setText, svg } from "../common/dom.js";
import { formatNumber, gettext } from "../common/i18n.js";
import { foldedTree, wholeTree } from "./layout.js";
import { KIND_TITLES, plainNumber } from "./wording.js";

/** @import { BoardDescriptor } from "../live/board.js" */
/** @import { Layout, Place } from "./layout.js" */
/** @import { Known, Search } from "./search.js" */
/** @import { Step } from "./types.js" */
/** @import { Wording } from "./wording.js" */

/** @typedef {{step: Step, known: Map<number, Known>, asked: number | null}} Moment */

// In ems.
const [LINE, GAP, GUTTER, SHAPE_HEIGHT] = [1.25, 0.8, 5.6, 2.5];
const [LEAST_BOARD, LARGEST_BOARD, MARK, LETTER] = [2.4, 7, 1, 0.66];
const [LONGEST_LABEL, LEAST_LEAF] = [9, 1.7];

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
  #figureWidth;
  #labelWidth;
  #textWidth = 0;

  /**
   * @param {Search} search
   * @param {Wording} wording
   * @param {BoardDescriptor | null} game
   */
  constructor(search, wording, game) {
    [this.#search, this.#wording, this.#game] = [search, wording, game];
    this.#whole = wholeTree(search);
    const known = search.knownAt(search.steps.length);
    const figures = search.nodes.map((_, node) => wording.figure(node, known.get(node)));
    const labels = search.nodes.map((_, node) => wording.label(node));
    const [figure, label] = [figures, labels].map((texts) => LETTER * Math.max(...texts.map(({ length }) => length)));
    // An open node's figure may have a sign and a minus that no final one has.
    const extra = search.trace.algorithm === "alpha-beta" && !figures.some((text) => /[≤≥]−/.test(text));
    this.#figureWidth = figure + (extra ? LETTER : 0) + 0.3;
    this.#labelWidth = Math.min(label + MARK, LONGEST_LABEL);
    this.element.classList.add(game ? "with-boards" : "with-shapes");
    this.element.classList.toggle("counts", search.isUct);
    fill(this.element, this.#lines, this.#layer, this.#notes);
  }

  /** In ems, for a place that is as tall as it needs. */
  get usualHeight() {
    return Math.min(this.#whole.rows, this.#game ? 4 : 5) * (this.#game ? 7 : 4.6);
  }

  /** @param {Moment} moment */
  draw(moment) {
    const em = parseFloat(getComputedStyle(this.element).fontSize);
    const [width, height] = [this.element.clientWidth / em, this.element.clientHeight / em];
    if (!width || !height) return;
    this.#textWidth = Math.max(this.#figureWidth, Math.min(this.#labelWidth, width / 3 - 1.1));
    const { layout, gutter } = this.#arrange(moment, width, height);
    const slot = (width - gutter) / layout.columns;
    const size = this.#nodeSize(slot, height / layout.rows);
    const pitch = Math.min((height - size.height) / Math.max(layout.rows - 1, 1), size.height + 5);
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
   * @param {number} width
   * @param {number} height
   * @returns {{layout: Layout, gutter: number}}
   */
  #arrange({ step, known, asked }, width, height) {
    const [search, whole, game] = [this.#search, this.#whole, this.#game];
    const leaf = search.isUct ? LEAST_LEAF : Math.max(this.#figureWidth - 1, LEAST_LEAF);
    const column = game ? Math.max(this.#textWidth, LEAST_BOARD * game.shape) + 0.4 : leaf;
    const beside = column + LEAST_BOARD * (game?.shape ?? 0);
    const row = game ? LEAST_BOARD + GAP + (width / whole.columns >= beside ? 0 : 2 * LINE) : SHAPE_HEIGHT + 0.4;
    const exists = (/** @type {number} */ node) => !(search.isUct && game) || known.has(node);
    if (whole.columns * column <= width && whole.rows * row <= height) {
      const hasRoom = whole.columns * (game ? beside : column + 0.7) <= width - GUTTER && !search.isUct;
      const places = whole.places.filter(({ node }) => exists(node));
      return { layout: { ...whole, places }, gutter: hasRoom ? GUTTER : 0 };
    }
    const isFlat = game && height / whole.rows < 6.5;
    const slot = game ? Math.max(column, 4.4) + (isFlat && width > 30 ? 2.5 * game.shape : 0.6) : 3.6;
    const least = game ? LEAST_BOARD + GAP + (isFlat && width > 30 ? 0.4 : 2 * LINE + 0.6) : row;
    const rows = Math.max(Math.min(whole.rows, Math.floor(height / least)), 2);
    const focus = asked ?? step.end ?? step.node;
    const below = (asked === null ? step.skipped?.[0] ?? step.best : undefined) ?? search.children[focus].find(exists);
    const path = search.pathTo(below ?? focus);
    return { layout: foldedTree(search, path, exists, { rows, columns: Math.max(width / slot, 1.9) }), gutter: 0 };
  }

  /**
   * A board's texts stand above and below it, or beside it if that leaves it larger.
   * @param {number} slot
   * @param {number} row
   */
  #nodeSize(slot, row) {
    if (!this.#game) return { height: SHAPE_HEIGHT, board: 0, isBeside: false, shift: 0 };
    const { shape } = this.#game;
    const texts = this.#textWidth;
    const stacked = Math.min((slot - 0.5) / shape, row - GAP - 2 * LINE, LARGEST_BOARD);
    const beside = Math.min((slot - 0.4 - texts) / shape, row - GAP, LARGEST_BOARD);
    const isBeside = beside > stacked;
    const board = Math.max(isBeside ? beside : stacked, 1);
    return { height: isBeside ? Math.max(board, 2 * LINE) : board + 2 * LINE, board, isBeside, shift: isBeside ? texts / 2 : 0 };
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
    const counted = (step.counts ?? []).map(([node]) => node);
    for (const [node, place] of shown) {
      const element = this.#drawn.get(node) ?? this.#addNode(node);
      const [facts, { differs }, { x, y }] = [known.get(node), this.#search.nodes[node], pointOf(place)];
      const isCurrent = step.kind !== "start" && (node === (step.kind === "choice" ? step.best : step.node));
      const figure = node === asked ? "?" : this.#wording.figure(node, facts);
      setPixels(element, { left: x, top: y });
      const states = {
        current: asked === null && (isCurrent || node === step.end),
        changed: asked === null && counted.includes(node),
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
    const hasRoom = this.element.clientWidth > 26 * parseFloat(getComputedStyle(this.element).fontSize);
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

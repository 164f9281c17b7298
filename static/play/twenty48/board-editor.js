/** A board whose cells are typed in. */

import { fill, html } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";
import { directionOfKey } from "../../common/input.js";
import { styleTile } from "./art.js";

/** @param {HTMLInputElement} input */
function restyle(input) {
  const value = Number(input.value);
  const isTile = value >= 2 && Number.isInteger(Math.log2(value));
  styleTile(input, isTile ? value : 0, input.value.length);
}

export class BoardEditor {
  /** @type {HTMLInputElement[]} */
  #inputs = [];
  #element;
  #grid = html("div", { class: "t48-grid" });

  /**
   * Fires "input" on `element`, as its cells do.
   * @param {HTMLElement} element
   */
  constructor(element) {
    this.#element = element;
    element.classList.add("t48-board");
    element.prepend(this.#grid);
  }

  get size() {
    return Math.sqrt(this.#inputs.length);
  }

  /** Each cell's text, row by row. */
  get cells() {
    return this.#inputs.map((input) => input.value.trim() || "0");
  }

  set cells(cells) {
    if (cells.length !== this.#inputs.length) this.#build(Math.sqrt(cells.length));
    this.#inputs.forEach((input, cell) => {
      input.value = cells[cell] === "0" ? "" : cells[cell];
      restyle(input);
    });
  }

  /** The board as lines of text. */
  get text() {
    const { size, cells } = this;
    return cells.map((cell, n) => cell + ((n + 1) % size ? " " : "\n")).join("");
  }

  /** @param {number} size keeps the tiles that still fit */
  resize(size) {
    const { cells, size: old } = this;
    this.cells = Array.from({ length: size * size }, (_, cell) => {
      const [row, column] = [Math.floor(cell / size), cell % size];
      return row < old && column < old ? cells[row * old + column] : "0";
    });
  }

  /** @param {number} size */
  #build(size) {
    this.#inputs = Array.from({ length: size * size }, (_, cell) => this.#makeInput(cell, size));
    this.#element.style.setProperty("--size", String(size));
    fill(this.#grid, ...this.#inputs.map((input) => html("div", { class: "t48-cell" }, input)));
  }

  /**
   * @param {number} cell
   * @param {number} size
   */
  #makeInput(cell, size) {
    const place = { row: Math.floor(cell / size) + 1, column: (cell % size) + 1 };
    const input = html("input", {
      class: "t48-tile",
      inputmode: "numeric",
      autocomplete: "off",
      maxlength: 30,
      "aria-label": gettext("Row %(row)s, column %(column)s", place),
    });
    input.addEventListener("focus", () => input.select());
    input.addEventListener("input", () => restyle(input));
    input.addEventListener("keydown", (event) => {
      const next = event.key === "Enter" || event.key === " " ? "E" : null;
      const direction = event.key.startsWith("Arrow") ? directionOfKey(event) : next;
      if (!direction) return;
      event.preventDefault();
      this.#inputs[cell + { N: -size, E: 1, S: size, W: -1 }[direction]]?.focus();
    });
    return input;
  }
}

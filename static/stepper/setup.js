/** The panel in which a position is chosen: an example's numbers, or moves on a game's board. */

import { byId, fill, html, readJson, setText } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { keyOf } from "../common/input.js";
import { loadBoard } from "../live/load-board.js";

/** @import { Options, Trace } from "./types.js" */

/** @type {{name: string, has_chance: boolean, sizes: number[]}[]} */
const GAMES = readJson("games");
const SEEDS = 1000;
const FROM_THE_START = { moves: undefined, position: undefined };

/** @param {Options} options */
export const gameIn = (options) => GAMES.find(({ name }) => name === options.game);

/** @param {number[]} numbers */
function shuffled(numbers) {
  const keyed = numbers.map((number) => ({ number, key: Math.random() }));
  return keyed.sort((one, other) => one.key - other.key).map(({ number }) => number);
}

/** @param {Options} options */
function showFieldsFor(options) {
  const [game, isUct] = [gameIn(options), options.algorithm === "uct"];
  /** @type {Record<string, unknown>} */
  const applies = {
    example: !game,
    game,
    size: game?.sizes.length,
    depth: game && !isUct,
    percent: !game && options.algorithm === "expectimax",
    uct: isUct,
    luck: isUct || game?.has_chance,
  };
  for (const each of byId("setup").querySelectorAll("[data-for]")) {
    each.toggleAttribute("hidden", !applies[each.getAttribute("data-for") ?? ""]);
  }
}

export class Setup {
  #subject = /** @type {HTMLSelectElement} */ (byId("subject"));
  #form = /** @type {HTMLFormElement} */ (byId("numbers"));
  #change;
  /** @type {Options} */
  #options = {};
  /** @type {Trace["setup"]} */
  #position;
  /** @type {{folder: string, board: any} | null} */
  #mounted = null;

  /** @param {(changes: Options) => void} change */
  constructor(change) {
    this.#change = change;
    this.#subject.addEventListener("change", () => this.#chooseSubject());
    this.#form.addEventListener("submit", (event) => event.preventDefault());
    this.#form.addEventListener("change", ({ target }) => {
      const field = /** @type {HTMLInputElement} */ (target);
      const value = field.type === "checkbox" ? field.checked : field.value;
      if (field.reportValidity()) change({ [field.name]: value, ...(field.name === "size" && FROM_THE_START) });
    });
    byId("leaves").addEventListener("change", () => {
      if (this.#leafFields.every((field) => field.reportValidity())) change({ leaves: this.#leaves });
    });
    const clicks = {
      shuffle: () => ({ leaves: shuffled(this.#leaves) }),
      usual: () => ({ leaves: undefined, percent: undefined }),
      undo: () => ({ moves: this.#position?.moves.slice(0, this.#position.kept ?? 0) }),
      restart: () => FROM_THE_START,
      luck: () => ({ seed: (Number(this.#options.seed ?? 0) + 1) % SEEDS }),
    };
    for (const [id, changes] of Object.entries(clicks)) byId(id).addEventListener("click", () => change(changes()));
    byId("board").addEventListener("keydown", (event) => {
      if (this.#mounted?.board.press(event)) event.preventDefault();
    });
  }

  /**
   * @param {Options} options
   * @param {Trace | null} trace null if the options were refused
   */
  async show(options, trace) {
    [this.#options, this.#position] = [options, trace?.setup];
    const game = gameIn(options);
    this.#subject.value = game ? `game:${game.name}` : `example:${options.example ?? "tiny"}`;
    showFieldsFor(options);
    this.#showNumbers(options, trace?.searched ?? {});
    if (trace && !game) this.#showLeaves(trace);
    byId("board").hidden = !trace?.board;
    if (trace?.board) await this.#showBoard(trace.board);
  }

  /** @param {string} text why the last change was refused, or nothing */
  refuse(text) {
    setText(byId("refusal"), text);
    byId("refusal").hidden = !text;
  }

  get #leafFields() {
    return [...byId("leaves").querySelectorAll("input")];
  }

  get #leaves() {
    return this.#leafFields.map((field) => field.valueAsNumber);
  }

  #chooseSubject() {
    const [kind, name] = this.#subject.value.split(":");
    const cleared = { game: undefined, example: undefined, leaves: undefined, size: undefined, depth: undefined, ...FROM_THE_START };
    const needsChance = gameIn({ [kind]: name })?.has_chance && this.#options.algorithm !== "uct";
    this.#change({ ...cleared, [kind]: name, ...(needsChance && { algorithm: "expectimax" }) });
  }

  /**
   * @param {Options} options
   * @param {Options} searched has the numbers that the options leave to the server
   */
  #showNumbers(options, searched) {
    const sizes = gameIn(options)?.sizes ?? [];
    const { size, width, phases } = /** @type {any} */ (this.#form.elements);
    fill(size, ...sizes.map((value) => html("option", { value }, `${value}×${value}`)));
    size.value = options.size ?? sizes.at(-1);
    width.value = options.width ?? 0;
    phases.checked = String(options.phases) !== "false";
    for (const field of this.#form.querySelectorAll("input")) {
      if (field.type === "number") field.value = options[field.name] ?? searched[field.name] ?? field.defaultValue;
    }
  }

  /** @param {Trace} trace */
  #showLeaves({ nodes, algorithm }) {
    const leaves = nodes.filter(({ value }) => value !== undefined);
    const most = Number(byId("leaves").dataset.most);
    const range = algorithm === "uct" ? { min: 0, max: 1, step: 1 } : { min: -most, max: most, step: "any" };
    // Fields stay if they can, so that the one being typed in keeps the focus.
    if (this.#leafFields.length !== leaves.length) {
      fill(byId("leaves"), ...leaves.map(() => html("input", { type: "number", required: true })));
    }
    this.#leafFields.forEach((field, at) => {
      const ariaLabel = gettext("Number %(number)s", { number: at + 1 });
      Object.assign(field, range, { ariaLabel });
      if (field !== document.activeElement) field.value = String(leaves[at].value);
    });
  }

  /** @param {string} folder */
  async #showBoard(folder) {
    byId("undo").toggleAttribute("disabled", this.#position?.kept === null);
    const game = await loadBoard(folder);
    if (this.#mounted?.folder !== folder) this.#mounted = { folder, board: this.#mount(game) };
    this.#mounted.board.show(this.#position?.view);
    this.#mounted.board.offer(this.#position?.legal);
  }

  /** @param {any} game a board's descriptor. Only games that have questions take moves on a tile. */
  #mount(game) {
    const send = (/** @type {string} */ action) => this.#change({ moves: [...(this.#position?.moves ?? []), action] });
    const place = () => {
      fill(byId("board"), html("div"));
      return byId("board").children[0];
    };
    byId("board").style.setProperty("--shape", String(game.shape));
    const tile = game.mountTile(place(), { send });
    if (tile.offer) return tile;
    const board = game.mount(place(), send);
    return { show: board.show, offer: board.offer, press: (/** @type {KeyboardEvent} */ event) => board.press(keyOf(event)) };
  }
}

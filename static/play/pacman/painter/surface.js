/** The canvas on which a maze is painted, by pointer or keys, and its tools. */

import { announce, byId, html, setText } from "../../../common/dom.js";
import { gettext } from "../../../common/i18n.js";
import { listenForStrokes, mountToolPicker } from "../../../common/painting.js";
import { DOOR, FLOOR, LAIR, PILL, POWER, START, WALL } from "./edits.js";
import { brushed, resized, sizeOf, withLair, withStart } from "./edits.js";
import { drawRows } from "./picture.js";

/** @import { Point } from "../types.js" */

const TOOLS = [PILL, WALL, POWER, FLOOR, START, LAIR];
const NAMES = {
  [PILL]: gettext("Pills"),
  [WALL]: gettext("Wall"),
  [POWER]: gettext("Power pill"),
  [FLOOR]: gettext("No pills"),
  [START]: gettext("Pac-Man"),
  [LAIR]: gettext("Lair"),
  [DOOR]: gettext("Door"),
};
/** @type {Record<string, Point>} */
const STEPS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };

/** @param {string} id */
const isChecked = (id) => /** @type {HTMLInputElement} */ (byId(id)).checked;
const mirrors = () => ({ across: isChecked("mirror-across"), down: isChecked("mirror-down") });

function mountTools() {
  const tools = TOOLS.map((kind) => {
    const picture = html("canvas", { width: 96, height: 96, "aria-hidden": "true" });
    drawRows(picture, [kind]);
    return { kind, name: NAMES[kind], picture };
  });
  const picker = mountToolPicker(gettext("What you paint"), tools);
  byId("tools").append(picker.element);
  return picker;
}

export class Surface {
  #canvas = /** @type {HTMLCanvasElement} */ (byId("surface"));
  #tools = mountTools();
  #report;
  #rows = [WALL];
  /** @type {string[] | null} as the stroke that is under way found them */
  #before = null;
  /** @type {Point[]} */
  #faults = [];
  /** @type {Point} */
  #cursor = [1, 1];
  #showsCursor = false;

  /** @param {(rows: string[]) => void} report hears each finished change */
  constructor(report) {
    this.#report = report;
    listenForStrokes(this.#canvas, {
      size: () => sizeOf(this.#rows),
      paint: (square, isDragged) => {
        [this.#cursor, this.#showsCursor] = [square, false];
        this.#paint(isDragged);
      },
      end: () => this.#finish(),
      fingerDrags: true,
    });
    this.#canvas.addEventListener("keydown", (event) => this.#press(event));
    for (const type of ["focus", "blur"]) {
      this.#canvas.addEventListener(type, () => {
        this.#showsCursor = this.#canvas.matches(":focus-visible");
        this.#draw();
      });
    }
    byId("mirrors").addEventListener("change", () => this.#draw());
    for (const button of byId("sizes").querySelectorAll("button")) {
      const { axis, by } = button.dataset;
      button.addEventListener("click", () => report(resized(this.#rows, Number(axis), Number(by))));
    }
    new ResizeObserver(() => {
      const ratio = Math.max(devicePixelRatio, 2); // It stays sharp when a phone zooms in.
      this.#canvas.width = Math.round(this.#canvas.clientWidth * ratio);
      this.#canvas.height = Math.round(this.#canvas.clientHeight * ratio);
      this.#draw();
    }).observe(this.#canvas);
  }

  /**
   * A stroke that is under way goes on, and will replace these rows.
   * @param {string[]} rows
   * @param {Point[]} faults
   */
  show(rows, faults) {
    if (this.#before) return;
    [this.#rows, this.#faults] = [rows, faults];
    const [columns, lines] = sizeOf(rows);
    byId("painter").style.setProperty("--shape", String(columns / lines));
    setText(byId("columns"), String(columns));
    setText(byId("lines"), String(lines));
    this.#moveTo(this.#cursor);
  }

  /** @param {Point} square */
  pointAt(square) {
    this.#canvas.focus();
    this.#showsCursor = true;
    this.#moveTo(square);
  }

  /** @param {number[]} square */
  #moveTo(square) {
    const [x, y] = sizeOf(this.#rows).map((count, axis) => Math.min(Math.max(square[axis], 0), count - 1));
    this.#cursor = [x, y];
    this.#draw();
  }

  /** @param {boolean} isDragged */
  #paint(isDragged) {
    const [tool, square] = [this.#tools.chosen(), this.#cursor];
    const before = (this.#before ??= this.#rows);
    const takesAway = tool === POWER && !isDragged && before[square[1]][square[0]] === POWER;
    // What there is only one of follows the pointer, and leaves no trail.
    if (tool === START) this.#rows = withStart(before, square);
    else if (tool === LAIR) this.#rows = withLair(before, square);
    else this.#rows = brushed(tool === POWER ? before : this.#rows, square, takesAway ? PILL : tool, mirrors());
    this.#draw();
  }

  #finish() {
    this.#before = null;
    this.#report(this.#rows);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || this.#before) return;
    const [step, tool] = [STEPS[event.key], Number(event.key) - 1];
    if (TOOLS[tool]) {
      this.#tools.choose(tool);
      return announce(NAMES[TOOLS[tool]]);
    }
    if (!step && ![" ", "Enter"].includes(event.key)) return;
    event.preventDefault();
    this.#showsCursor = true;
    const paints = !step || event.shiftKey;
    if (paints) this.#paint(Boolean(step));
    if (step) this.#moveTo(this.#cursor.map((at, axis) => at + step[axis]));
    if (step && paints) this.#paint(true);
    if (paints) this.#finish();
    const [x, y] = this.#cursor;
    const place = { line: y + 1, column: x + 1, kind: NAMES[this.#rows[y][x]] };
    announce(gettext("Line %(line)s, column %(column)s: %(kind)s", place));
  }

  #draw() {
    const cursor = this.#showsCursor ? this.#cursor : null;
    drawRows(this.#canvas, this.#rows, { mirrors: mirrors(), faults: this.#faults, cursor });
  }
}

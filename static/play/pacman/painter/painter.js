/** Making a maze: painted, typed or loaded, and checked by the server after every change. */

import { byId, fill, icon, setText } from "../../../common/dom.js";
import { messageOf, postForJson } from "../../../common/fetch-json.js";
import { gettext, ngettext } from "../../../common/i18n.js";
import { Draft } from "./draft.js";
import { PLAIN_MAZE } from "./edits.js";
import { Surface } from "./surface.js";

/** @import { Picture, Verdict } from "../types.js" */

const [RESTING_MILLISECONDS, RETRY_MILLISECONDS] = [250, 2000];
const MAX_FILE_BYTES = 400_000;

/** @param {string | File} body */
const isTooLarge = (body) => new Blob([body]).size > MAX_FILE_BYTES;

/** @param {Verdict} verdict */
function sentenceOf({ picture, error = "", squares = [] }) {
  if (picture) {
    const { length } = picture.pills;
    return ngettext("Ready to play, with %(count)s pill.", "Ready to play, with %(count)s pills.", length);
  }
  const others = squares.length - 1;
  const more = ngettext("%(count)s more square is marked.", "%(count)s more squares are marked.", others);
  return `${error[0].toUpperCase()}${error.slice(1)}. ${others > 0 ? more : ""}`.trim();
}

export class Painter {
  #form;
  #field;
  #draft;
  #mazes;
  #preview;
  #surface = new Surface((rows) => this.#change(rows.map((row) => row.trimEnd()).join("\n"), rows));
  /** @type {Verdict | null} of the current version, once it has come */
  #verdict = null;
  #timer = 0;
  #isTyping = false;

  /**
   * @param {HTMLFormElement} form
   * @param {string[]} mazes ours
   * @param {(picture: Picture | null) => void} preview
   */
  constructor(form, mazes, preview) {
    const { edited = "", posted } = form.dataset;
    this.#form = form;
    this.#mazes = mazes;
    this.#preview = preview;
    this.#field = /** @type {HTMLTextAreaElement} */ (form.drawing);
    this.#draft = new Draft(edited);
    const given = this.#field.defaultValue;
    if (given && !this.#draft.current) this.#draft.begin(given);
    else if (given && posted !== undefined) this.#draft.change({ text: given, rows: null });
    // The new game holds the changes, and the old one's link must open the old maze again.
    form.addEventListener("submit", () => edited && this.#verdict?.picture && this.#draft.forget());
    this.#listen();
  }

  /** @param {string} maze to begin with, unless there is a drawing already */
  open(maze) {
    if (!this.#draft.isChanged && !this.#field.defaultValue) this.#draft.begin(maze);
    this.#show(0);
  }

  #listen() {
    const file = /** @type {HTMLInputElement} */ (byId("maze-file"));
    const start = /** @type {HTMLSelectElement} */ (byId("start-from"));
    this.#field.addEventListener("input", () => {
      this.#draft.change({ text: this.#field.value, rows: null }, this.#isTyping);
      this.#isTyping = true;
      this.#show(RESTING_MILLISECONDS);
    });
    file.addEventListener("change", async () => {
      if (file.files?.length) await this.#load(file.files[0]);
      file.value = "";
    });
    start.addEventListener("change", () => {
      const others = { plain: PLAIN_MAZE, given: this.#field.defaultValue };
      this.#change(Reflect.get(others, start.value) ?? this.#mazes[Number(start.value)]);
      start.value = "";
    });
    byId("undo").addEventListener("click", () => this.#go(-1));
    byId("redo").addEventListener("click", () => this.#go(1));
    byId("find-error").addEventListener("click", () => this.#findFault());
    byId("download").addEventListener("click", () => {
      const href = `data:text/plain,${encodeURIComponent(`${this.#field.value.trimEnd()}\n`)}`;
      byId("download").setAttribute("href", href);
    });
    document.addEventListener("keydown", (event) => {
      const by = { z: event.shiftKey ? 1 : -1, y: 1 }[event.key.toLowerCase()];
      const types = event.target instanceof Element && event.target.matches("textarea, [type=text]");
      if (!by || !(event.ctrlKey || event.metaKey) || types || byId("drawing").hidden) return;
      event.preventDefault();
      this.#go(by);
    });
  }

  /**
   * @param {string} text
   * @param {string[] | null} [rows]
   */
  #change(text, rows = null) {
    this.#isTyping = false;
    this.#draft.change({ text, rows });
    this.#show(rows ? RESTING_MILLISECONDS : 0);
  }

  /** @param {number} by */
  #go(by) {
    this.#isTyping = false;
    this.#draft.go(by);
    this.#show(RESTING_MILLISECONDS);
  }

  /** @param {number} delay until it is checked */
  #show(delay) {
    const version = this.#draft.current;
    if (!version) return;
    if (this.#field.value !== version.text) this.#field.value = version.text;
    byId("undo").toggleAttribute("disabled", !this.#draft.canGo(-1));
    byId("redo").toggleAttribute("disabled", !this.#draft.canGo(1));
    setText(byId("file-error"), "");
    byId("maze-verdict").ariaBusy = "true";
    this.#verdict = null;
    this.#showRows(version.rows, []);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#check(version), delay);
  }

  /**
   * Without rows, a stroke would change an older version.
   * @param {string[] | null} rows
   * @param {import("../types.js").Point[]} faults
   */
  #showRows(rows, faults) {
    for (const id of ["surface", "sizes"]) byId(id).inert = !rows;
    if (rows) this.#surface.show(rows, faults);
  }

  /**
   * @param {string | File} body
   * @returns {Promise<Verdict>}
   */
  async #ask(body) {
    if (isTooLarge(body)) return { text: "", rows: null, error: gettext("that is too large to be a maze") };
    return postForJson(this.#form.dataset.check ?? "", body);
  }

  /** @param {import("./draft.js").Version} version */
  async #check(version) {
    const timer = this.#timer;
    const verdict = await this.#ask(version.text).catch(() => null);
    if (timer !== this.#timer || byId("drawing").hidden) return;
    if (!verdict) {
      this.#say("waiting", gettext("Waiting for the server to check it. Your maze is kept."));
      this.#timer = setTimeout(() => this.#check(version), RETRY_MILLISECONDS);
      return;
    }
    [this.#verdict, version.rows] = [verdict, verdict.rows];
    const isNodeList = Boolean(verdict.picture && !verdict.rows);
    this.#showRows(verdict.rows, verdict.squares ?? []);
    this.#say(verdict.picture ? "ready" : "faulty", sentenceOf(verdict));
    byId("painter").classList.toggle("unpaintable", isNodeList);
    this.#field.ariaInvalid = String(!verdict.picture);
    this.#preview(verdict.picture ?? null);
  }

  /**
   * @param {"ready" | "faulty" | "waiting"} state
   * @param {string} sentence
   */
  #say(state, sentence) {
    const verdict = byId("maze-verdict");
    Object.assign(verdict, { ariaBusy: null }).dataset.state = state;
    fill(verdict, icon({ ready: "check", faulty: "close", waiting: "away" }[state]), sentence);
    byId("find-error").hidden = state !== "faulty";
    byId("play-maze").hidden = state === "faulty";
  }

  /** @param {File} file which replaces the drawing only if it is a maze, playable or not */
  async #load(file) {
    const found = await this.#ask(file).catch((error) => ({ error: messageOf(error) }));
    if ("text" in found && (found.rows || found.picture)) this.#change(found.text, found.rows);
    else setText(byId("file-error"), `${file.name}: ${found.error}`);
  }

  #findFault() {
    if (!this.#verdict) return;
    const { rows, squares = [], line = 1, column = 1 } = this.#verdict;
    if (rows) return this.#surface.pointAt(squares[0] ?? [0, 0]);
    const lines = this.#field.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
    const place = start + Math.min(column - 1, lines[line - 1]?.length ?? 0);
    byId("as-text").toggleAttribute("open", true);
    this.#field.setSelectionRange(place, place + 1);
    this.#field.focus();
  }
}

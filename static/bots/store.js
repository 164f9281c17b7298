/** Saves the editor's text on the server, and reads its versions and history from there. */

import { fetchJson, messageOf } from "../common/fetch-json.js";
import { formatNumber, gettext } from "../common/i18n.js";
import { Backup } from "./backup.js";

/** @import { Code } from "./code.js" */
/** @import { Bot, Source, SourceConfig, Versions } from "./types.js" */

const [IDLE_MILLISECONDS, RETRY_MILLISECONDS, SILENT_MILLISECONDS] = [1000, 2000, 20000];
const MAX_KEEPALIVE_BYTES = 60_000;

/** Its message is for the author. */
export class EditorError extends Error {}

/**
 * @param {Source} one
 * @param {Source} other
 */
export function isSame(one, other) {
  return one.language === other.language && one.text === other.text;
}

/**
 * Fires "status", "history", and "rescued" with the number of another tab's draft.
 * @template {Versions} [Past=Versions]
 */
export class SourceStore extends EventTarget {
  /** Why the draft is not saved, if a try has failed. */
  saveError = "";
  /** @type {Source} */
  #saved;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #timer = 0;
  #refreshes = 0;
  #revision;
  #config;
  #code;
  #backup;

  /**
   * @param {SourceConfig<Past>} config
   * @param {Code} code
   */
  constructor(config, code) {
    super();
    this.#config = config;
    this.#code = code;
    this.#saved = code.source;
    this.#revision = config.draft.revision;
    this.#backup = new Backup(`${config.owner}${config.url}`);
    this.history = config.history;
    code.addEventListener("change", () => this.#saveIn(IDLE_MILLISECONDS));
    document.addEventListener("visibilitychange", () => this.#saveIn(0));
    addEventListener("beforeunload", (event) => {
      if (this.isSaved) return;
      this.#saveIn(0);
      event.preventDefault();
    });
    queueMicrotask(() => this.#recover()); // Once the page listens.
  }

  get isSaved() {
    return isSame(this.#saved, this.#code.source);
  }

  /**
   * @param {string} path
   * @param {object} [posted]
   */
  async request(path, posted) {
    const body = JSON.stringify(posted);
    const options = posted && {
      method: "POST",
      headers: { "X-CSRFToken": this.#config.csrf, "Content-Type": "application/json" },
      body,
      keepalive: new Blob([body]).size < MAX_KEEPALIVE_BYTES,
      signal: AbortSignal.timeout(SILENT_MILLISECONDS),
    };
    return fetchJson(this.#config.url + path, options).catch((error) => {
      throw new EditorError(messageOf(error), { cause: error.cause });
    });
  }

  /**
   * The text as it is now, as a version.
   * @returns {Promise<Bot>}
   */
  async keep() {
    const source = this.#code.source;
    const version = await this.#save(source, true);
    if (!this.history.versions.some(({ number }) => number === version)) this.refresh();
    return { ...source, version };
  }

  /**
   * @param {number} version
   * @returns {Promise<Bot>}
   */
  async read(version) {
    return { ...(await this.request(`versions/${version}`)), version };
  }

  /** If this fails, the page shows what it has until the next one. */
  async refresh() {
    const own = ++this.#refreshes;
    const history = await this.request("history").catch(() => null);
    if (!history || own !== this.#refreshes) return;
    this.history = history;
    this.dispatchEvent(new Event("history"));
  }

  /** Unsaved text of a closed tab returns to the editor. If the draft has changed since, it is a version. */
  async #recover() {
    const left = this.#backup.left();
    const last = left.findLast(({ revision }) => revision === this.#revision);
    if (last) this.#code.source = last.source;
    for (const { source, forget } of left) {
      if (isSame(source, this.#code.source)) {
        forget();
        continue;
      }
      const version = await this.#save(source, true).catch(() => null);
      if (!version) continue;
      forget();
      this.dispatchEvent(new CustomEvent("rescued", { detail: version }));
      this.refresh();
    }
  }

  /** @param {number} milliseconds */
  #saveIn(milliseconds) {
    this.#backup.set(this.isSaved ? null : this.#code.source, this.#revision);
    const save = () => this.isSaved || this.#save(this.#code.source, false).catch(() => {});
    clearTimeout(this.#timer);
    if (milliseconds) this.#timer = setTimeout(save, milliseconds);
    else save();
    this.dispatchEvent(new Event("status"));
  }

  /**
   * One at a time, so that each names the revision before it.
   * @param {Source} source
   * @param {boolean} keep
   */
  #save(source, keep) {
    const saving = this.#queue.then(() => this.#send(source, keep));
    this.#queue = saving.then(
      () => {
        this.saveError = "";
        this.#saveIn(IDLE_MILLISECONDS);
      },
      (error) => {
        this.saveError = error.message;
        this.#saveIn(RETRY_MILLISECONDS);
      },
    );
    return saving;
  }

  /**
   * @param {Source} source
   * @param {boolean} keep
   * @returns {Promise<number>}
   */
  async #send(source, keep) {
    const { most } = this.#config;
    if (source.text.length > most) {
      const numbers = { most: formatNumber(most), count: formatNumber(source.text.length) };
      throw new EditorError(
        gettext("Code has at most %(most)s characters, and this has %(count)s.", numbers),
      );
    }
    const answer = await this.request("save", { ...source, revision: this.#revision, keep });
    this.#saved = source;
    this.#revision = answer.revision;
    if (answer.rescued) {
      this.dispatchEvent(new CustomEvent("rescued", { detail: answer.rescued }));
      this.refresh();
    }
    return answer.version;
  }
}

/** A bot's worker, seen from the page, which can end it whatever it is doing. */

import { formatNumber, gettext } from "../common/i18n.js";

/** @import { Language, Reply, SandboxConfig as Config, Source, Task } from "./types.js" */
/** @typedef {(lines: string[], skipped: number) => void} Print */

const CHECK_SECONDS = 10;
/** Python interrupts itself when its time is up. It is ended if it has not answered this much later. */
const INTERRUPT_SECONDS = 2;

/**
 * @param {"crash" | "timeout"} failure
 * @param {string} message
 * @returns {Reply}
 */
function failed(failure, message) {
  return { failure, error: { message, line: null, trace: [], fatal: true } };
}

/** Pyodide's syntax came to Safari in 16.4, with lookbehind, which we can try without `eval`. */
function canRunPython() {
  try {
    // eslint-disable-next-line no-restricted-syntax
    return new RegExp("(?<=a)b").test("ab");
  } catch {
    return false;
  }
}

/** @type {Promise<Record<string, Blob>> | null} */
let loadingPython = null;

/** @param {[name: string, url: string]} file */
async function loadFile([name, url]) {
  const answer = await fetch(url);
  if (!answer.ok) throw new Error(`${name}: ${answer.status}`);
  return [name, await answer.blob()];
}

/**
 * Pyodide's files, which a bot's worker may not fetch itself. After a failure,
 * the next call tries again.
 * @param {Record<string, string>} urls by name
 */
function pythonFiles(urls) {
  const files = (loadingPython ??= Promise.all(Object.entries(urls).map(loadFile)).then(Object.fromEntries));
  files.catch(() => (loadingPython = null));
  return files;
}

/** One Web Worker, and the reply that is awaited from it. */
class BotWorker {
  /** Whether a bot's code has run in it. */
  isUsed = false;
  isReady = false;
  /** @type {((reply: Reply | null) => void) | null} */
  #resolve = null;
  #worker;
  #channel = new MessageChannel();

  /**
   * @param {Config} config
   * @param {Language} language
   * @param {Print} print
   */
  constructor(config, language, print) {
    this.language = language;
    this.#worker = new Worker(config.worker);
    /** Null if it is ended first. */
    this.ready = this.#nextReply();
    this.ready.then((reply) => (this.isReady = Boolean(reply && !reply.failure)));
    this.#channel.port1.onmessage = ({ data }) =>
      data.printed ? print(data.printed, data.skipped) : this.#settle(data);
    this.#worker.onerror = () => this.#settle(failed("crash", gettext("The code could not start.")));
    this.#sendFiles(config).catch(() =>
      this.#settle(failed("crash", gettext("Python could not be fetched from the server."))),
    );
  }

  get isBusy() {
    return this.isUsed && Boolean(this.#resolve);
  }

  /** @param {Task} task */
  run(task) {
    this.isUsed = true;
    this.#channel.port1.postMessage(task);
    return this.#nextReply();
  }

  end() {
    this.#worker.terminate();
    this.#channel.port1.close();
    this.#settle(null);
  }

  /** @param {Config} config */
  async #sendFiles({ kits, python: urls }) {
    if (this.language === "python" && !canRunPython()) {
      const advice = gettext("This browser is too old for Python. Update it, or use JavaScript.");
      return this.#settle(failed("crash", advice));
    }
    const python = this.language === "python" ? await pythonFiles(urls ?? {}) : null;
    const setup = { kit: kits[this.language], python };
    const touchPoints = navigator.maxTouchPoints;
    this.#worker.postMessage({ ...setup, touchPoints }, [this.#channel.port2]);
  }

  /** @returns {Promise<Reply | null>} */
  #nextReply() {
    return new Promise((resolve) => (this.#resolve = resolve));
  }

  /** @param {Reply | null} reply */
  #settle(reply) {
    this.#resolve?.(reply);
    this.#resolve = null;
  }
}

export class Sandbox {
  /** @type {number | undefined} Of the bot's random numbers, from its next start. */
  seed;
  /** Otherwise they are cut to what the bot protocol takes. */
  keepsWholeAnswers = false;
  /** @type {BotWorker | null} */
  #botWorker = null;
  #isStarted = false;
  #resets = 0;
  /** @type {Promise<unknown> | null} */
  #asking = null;
  #config;
  #print;

  /**
   * @param {Config} config
   * @param {Print} print
   */
  constructor(config, print) {
    this.#config = config;
    this.#print = print;
  }

  /** Whether a question would be answered without a wait for Python to start. */
  get isReady() {
    return Boolean(this.#botWorker?.isReady);
  }

  /**
   * Have a worker waiting, since Python takes seconds to start.
   * @param {Language} language
   */
  prepare(language) {
    if (this.#botWorker?.language !== language) this.close();
    const worker = (this.#botWorker ??= new BotWorker(this.#config, language, this.#print));
    return worker.ready.then((reply) => {
      if (reply?.failure && worker === this.#botWorker) this.close();
      return reply;
    });
  }

  /** The next question starts the bot afresh, and one that is open gets null. */
  reset() {
    const worker = this.#botWorker;
    this.#resets += 1;
    this.#isStarted = false;
    // An idle Python is kept, and loads the bot and the kit anew.
    if (worker?.isBusy || (worker?.isUsed && worker.language !== "python")) this.close();
    if (worker && !this.#botWorker) this.prepare(worker.language);
  }

  /** Python may finish its answer first, which is quicker than starting it anew. */
  async resetWhenIdle() {
    if (this.#botWorker?.language === "python") await this.#asking;
    this.reset();
  }

  /**
   * Whether the bot loads, and answers a sample turn without an error.
   * @param {Source} source
   * @param {{settings: object, line: string}} turn
   */
  async check(source, { settings, line }) {
    this.reset();
    const resets = this.#resets;
    const ready = await this.prepare(source.language);
    if (!ready || resets !== this.#resets) return null;
    return ready.failure ? ready : this.ask(source, settings, line, CHECK_SECONDS);
  }

  /**
   * @param {Source} source
   * @param {object} settings
   * @param {string | undefined} line
   * @param {number} seconds
   * @returns {Promise<Reply | null>}
   */
  async ask(source, settings, line, seconds) {
    const resets = this.#resets;
    const due = performance.now() + 1000 * seconds;
    const grace = source.language === "python" ? INTERRUPT_SECONDS : 0;
    let timer = 0;
    /** @type {Promise<Reply>} */
    const alarm = new Promise((resolve) => {
      timer = setTimeout(() => resolve({ ...failed("timeout", ""), seconds }), 1000 * (seconds + grace));
    });
    const asking = (this.#asking = Promise.race([this.#answer(source, settings, line, due), alarm]));
    const reply = await asking;
    clearTimeout(timer);
    if (resets !== this.#resets) return null;
    if (reply?.failure === "timeout" && reply.error) {
      reply.error.message = gettext("No answer in %(seconds)s s, so the code was stopped. An endless loop?", {
        seconds: formatNumber(seconds, 0, { maximumFractionDigits: 1 }),
      });
    }
    if (reply?.error?.fatal && this.#botWorker?.isUsed) this.close();
    if (reply?.failure) this.reset();
    return reply;
  }

  /**
   * @param {Source} source
   * @param {object} settings
   * @param {string | undefined} line
   * @param {number} due
   */
  async #answer({ language, text }, settings, line, due) {
    const resets = this.#resets;
    const ready = await this.prepare(language);
    if (resets !== this.#resets) return null;
    if (!ready || ready.failure || !this.#botWorker) return ready;
    const start = this.#isStarted ? undefined : { text, settings, seed: this.seed };
    this.#isStarted = true;
    const seconds = (due - performance.now()) / 1000;
    return this.#botWorker.run({ start, line, seconds, isWhole: this.keepsWholeAnswers });
  }

  /** Ends its worker. The next question gets a new one. */
  close() {
    this.#botWorker?.end();
    this.#botWorker = null;
    this.#isStarted = false;
  }
}

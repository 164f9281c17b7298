/** Runs a solution in the bots' sandbox, with the exercise's kit. */

import { Sandbox } from "../bots/sandbox.js";
import { EditorError } from "../bots/store.js";
import { gettext } from "../common/i18n.js";

/** @import { Language, Source } from "../bots/types.js" */
/** @import { Config, Report } from "./types.js" */

/** The kit keeps the time too, and knows better where a loop is. */
const KIT_FIRST_SECONDS = 0.5;

export class Runner {
  #sandbox;
  #config;
  #resets = 0;

  /**
   * @param {Config} config
   * @param {import("../bots/sandbox.js").Print} print
   */
  constructor(config, print) {
    this.#config = config;
    this.#sandbox = new Sandbox(config, print);
    this.#sandbox.keepsWholeAnswers = true;
  }

  get isReady() {
    return this.#sandbox.isReady;
  }

  /** @param {Language} language */
  prepare(language) {
    return this.#sandbox.prepare(language);
  }

  /** Afterwards, the next request loads the code afresh. */
  reset() {
    this.#resets += 1;
    return this.#sandbox.resetWhenIdle();
  }

  /**
   * Throws EditorError if the language cannot run here.
   * @param {Source} source
   * @param {{seconds: number}} request
   * @returns {Promise<Report | null>}
   */
  async ask(source, request) {
    if (source.language === "python" && !this.#config.python) {
      throw new EditorError(gettext("This server cannot run Python in the browser yet."));
    }
    const resets = this.#resets;
    const ready = await this.prepare(source.language);
    if (!ready || resets !== this.#resets) return null;
    if (ready.error) throw new EditorError(ready.error.message);
    const reply = await this.#sandbox.ask(source, {}, JSON.stringify(request), request.seconds + KIT_FIRST_SECONDS);
    if (!reply) return null;
    if (reply.failure) {
      const detail = reply.failure === "crash" ? reply.error?.message : "";
      return { stop: { kind: reply.failure, line: reply.error?.line, detail, is_loading: true } };
    }
    /** @type {Report} */
    const report = JSON.parse(reply.action ?? "");
    // The sandbox's interrupt reaches the kit as a crash.
    if (reply.isInterrupted && report.stop) report.stop = { ...report.stop, kind: "timeout", detail: "" };
    return report;
  }
}

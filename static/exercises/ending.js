/** Mounts an exercise's ending, in which the solution plays or learns on a board. */

import { EditorError, isSame } from "../bots/store.js";
import { byId, fill, html, setText } from "../common/dom.js";
import { formatNumber } from "../common/i18n.js";

/** @import { Source } from "../bots/types.js" */
/** @import { Runner } from "./runner.js" */
/** @import { Config, EndingOptions, Mounted, Stop, Workbench } from "./types.js" */

const USUAL_SECONDS = 5;

export class Ending {
  /** @type {Source | null} The code that is mounted. */
  #source = null;
  /** @type {Promise<Mounted | void> | null} */
  #mounted = null;
  #config;
  #workbench;
  #runner;

  /**
   * @param {Config} config
   * @param {Workbench} workbench
   * @param {Runner} runner
   */
  constructor(config, workbench, runner) {
    this.#config = config;
    this.#workbench = workbench;
    this.#runner = runner;
    workbench.code.addEventListener("change", () => {
      byId("board-stale").hidden = !this.#source || isSame(this.#source, workbench.code.source);
    });
    byId("renew").addEventListener("click", () => {
      this.open();
      byId("board").focus();
    });
  }

  /** With the editor's code, unless it is open with that already. */
  open() {
    const { source } = this.#workbench.code;
    if (this.#source && isSame(this.#source, source)) return;
    this.close();
    this.#source = source;
    this.#mounted = this.#mount(byId("ending").appendChild(html("div")), source).catch((error) => {
      if (!(error instanceof EditorError)) throw error;
      if (source === this.#source) this.lock(error.message);
    });
  }

  /**
   * @param {HTMLElement} element
   * @param {Source} source
   * @returns {Promise<Mounted>}
   */
  async #mount(element, source) {
    const [config, workbench] = [this.#config, this.#workbench];
    const { ending, exercise, ending_data: data } = config;
    if (!ending) return (await import("./endings/bot.js")).mount(element, { source, config, workbench });
    await this.#runner.reset();
    /** @type {EndingOptions} */
    const options = { exercise, data, language: source.language, call: (...asked) => this.#call(source, ...asked) };
    return (await import(`../${ending}`)).mount(element, options);
  }

  /** @param {string} reason */
  lock(reason) {
    this.close();
    setText(byId("board-closed"), reason);
    byId("board-closed").hidden = false;
  }

  close() {
    this.#mounted?.then((mounted) => mounted?.close());
    [this.#mounted, this.#source] = [null, null];
    byId("board-closed").hidden = byId("board-stale").hidden = true;
    fill(byId("ending"));
  }

  /**
   * @param {Source} source
   * @param {object} request
   */
  async #call(source, request, seconds = USUAL_SECONDS) {
    const { output, attempt } = this.#workbench;
    let result = null;
    await attempt(async () => {
      const report = source === this.#source && (await this.#runner.ask(source, { ...request, seconds }));
      if (!report || source !== this.#source) return;
      // The first is what loading has printed, which every report repeats.
      const printed = report.printed?.slice(1).join("");
      if (printed) output.print(printed.trimEnd().split("\n"), 0);
      if (report.stop) this.#showStop(report.stop, source, seconds);
      else result = report.result;
    });
    return result;
  }

  /**
   * @param {Stop} stop
   * @param {Source} source
   * @param {number} seconds
   */
  #showStop({ kind, line = null, detail = "", function: name = "" }, source, seconds) {
    const told = this.#config.stops[source.language][kind]
      .replaceAll("{function}", name)
      .replaceAll("{seconds}", formatNumber(seconds));
    this.#workbench.showError({ message: `${told} ${detail}`.trim(), line, trace: [] }, source);
  }
}

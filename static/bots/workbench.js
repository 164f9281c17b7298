/** What every page with the editor has: the code, its saving and versions, the output, and the keys. */

import { byId, setText } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { Code } from "./code.js";
import { Output } from "./output.js";
import { mountSources } from "./sources.js";
import { SourceStore, EditorError, isSame } from "./store.js";

/** @import { Bot, BotError, Language, Source, SourceConfig, Versions } from "./types.js" */

/** @param {KeyboardEvent} event */
function press(event) {
  if (!(event.ctrlKey || event.metaKey) || !["Enter", "s"].includes(event.key)) return;
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat) byId(event.key === "Enter" ? "run" : "keep").click();
}

/**
 * @template {Versions} Past
 * @param {SourceConfig<Past>} config
 */
export function mountWorkbench(config) {
  const code = new Code(byId("code"), config.ace, config.draft);
  const store = new SourceStore(config, code);
  const output = new Output(byId("output"));

  /** @param {() => Promise<unknown>} task */
  async function attempt(task) {
    try {
      await task();
    } catch (error) {
      if (!(error instanceof EditorError)) throw error;
      output.warn(error.message);
      byId("output").scrollIntoView({ block: "nearest" });
    }
  }

  /**
   * Marks the error's line, if the editor still holds this code. Gives the line.
   * @param {BotError} error
   * @param {Source} source
   */
  function markError(error, source) {
    // A bracket that is never closed is missed only after the last line.
    const line = error.line && Math.min(error.line, source.text.trimEnd().split("\n").length);
    if (line && isSame(source, code.source)) code.mark(line, error.message);
    return line;
  }

  /**
   * @param {BotError} error
   * @param {Source | Bot} source
   */
  function showError(error, source) {
    const isShown = isSame(source, code.source);
    if (!isShown && "version" in source) output.note(gettext("In version %(version)s:", { version: source.version }));
    output.error({ ...error, line: markError(error, source) }, (chosen) => code.goTo(chosen));
    if (isShown) byId("output").scrollIntoView({ block: "nearest" });
  }

  /** @param {(language: Language, runs: boolean) => void} changed hears of this language and each later one */
  function followLanguage(changed) {
    function follow() {
      const { language } = code.source;
      if (byId("editor").dataset.language === language) return;
      const runs = language !== "python" || Boolean(config.python);
      byId("editor").dataset.language = language;
      /** @type {HTMLSelectElement} */ (byId("language")).value = language;
      byId("no-python").hidden = runs;
      changed(language, runs);
    }
    follow();
    code.addEventListener("change", follow);
  }

  function drawStatus() {
    const { isSaved, saveError: trouble } = store;
    const unsaved = trouble ? gettext("Not saved. %(trouble)s", { trouble }) : gettext("Saving…");
    setText(byId("saved"), isSaved ? gettext("Saved") : unsaved);
    byId("saved").classList.toggle("bot-remark", Boolean(trouble) && !isSaved);
  }

  const replace = mountSources({ config, store, output, attempt }, code);
  store.addEventListener("status", drawStatus);
  store.addEventListener("rescued", (event) => {
    const version = /** @type {CustomEvent} */ (event).detail;
    output.warn(gettext("What another tab had saved is kept as version %(version)s.", { version }));
  });
  byId("keep").addEventListener("click", () =>
    attempt(async () => {
      const { version } = await store.keep();
      output.note(gettext("Your code is kept as version %(version)s.", { version }));
    }),
  );
  addEventListener("keydown", press, { capture: true });
  // Another tab, or a program behind the relay, may have been at work meanwhile.
  addEventListener("focus", () => store.refresh());
  return { code, store, output, attempt, markError, showError, followLanguage, replace };
}

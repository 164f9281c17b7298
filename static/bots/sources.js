/** Where the editor's text can come from: a starter, a version, a file. What it held is kept. */

import { button, byId, html, redrawer } from "../common/dom.js";
import { formatMoment } from "../common/figures.js";
import { formatNumber, gettext } from "../common/i18n.js";
import { EditorError, isSame } from "./store.js";

/** @import { Code } from "./code.js" */
/** @import { Editor } from "./editor-parts.js" */
/** @import { SourceStore } from "./store.js" */
/** @import { Language, Source, SourceConfig, Versions } from "./types.js" */

const NAMES = { javascript: "JavaScript", python: "Python" };
const MAX_BYTES_A_CHARACTER = 4;

/**
 * @param {File} file
 * @param {number} most characters
 * @returns {Promise<Source>}
 */
async function readFile(file, most) {
  const { name } = file;
  const ending = /\.(js|py)$/i.exec(name)?.[1].toLowerCase();
  if (!ending) throw new EditorError(gettext("%(name)s is not a .js or .py file.", { name }));
  const text = await file.slice(0, MAX_BYTES_A_CHARACTER * (most + 2)).text();
  if (text.length > most) {
    const facts = { name, most: formatNumber(most) };
    throw new EditorError(gettext("%(name)s has more than %(most)s characters.", facts));
  }
  if (text.includes("\0") || text.includes("\ufffd")) {
    throw new EditorError(gettext("%(name)s is not UTF-8 text. Save it as that.", { name }));
  }
  return { language: ending === "py" ? "python" : "javascript", text };
}

/**
 * Gives the function that replaces the editor's text.
 * @param {Pick<Editor, "output" | "attempt"> & {config: SourceConfig, store: SourceStore}} editor
 * @param {Code} code
 */
export function mountSources({ config, store, output, attempt }, code) {
  const languages = /** @type {HTMLSelectElement} */ (byId("language"));
  const file = /** @type {HTMLInputElement} */ (byId("file"));
  const redrawVersions = redrawer(byId("version-list"));

  function starterShown() {
    const { language, text } = code.source;
    return Object.entries(config.starters[language]).find(([, each]) => each === text)?.[0];
  }

  /** @param {() => Promise<Source>} get */
  async function replace(get) {
    await attempt(async () => {
      const source = await get();
      if (!config.starters[source.language]) throw new EditorError(gettext("This exercise is in Python only."));
      if (isSame(source, code.source)) return;
      // Typing may go on while a slow server is keeping the text.
      let kept = null;
      while (!starterShown() && code.source.text.trim() && !(kept && isSame(kept, code.source))) {
        kept = await store.keep();
      }
      if (kept) offerUndo(kept);
      code.source = source;
    });
    languages.value = code.source.language;
  }

  /** @param {import("./types.js").Bot} kept */
  function offerUndo({ version, language, text }) {
    const undo = button(gettext("Bring it back"), () => replace(async () => ({ language, text })), "small");
    output.note(gettext("Your code is kept as version %(version)s.", { version }), undo);
  }

  /**
   * The same starter in that language, or else the author's latest in it.
   * @param {Language} language
   */
  async function inLanguage(language) {
    const name = starterShown();
    const latest = store.history.versions.find((each) => each.language === language);
    const own = latest && (await store.read(latest.number));
    if (own && !Object.values(config.starters[language]).includes(own.text)) return own;
    return { language, text: config.starters[language][name ?? "simple"] };
  }

  /** @param {Versions["versions"][number]} version */
  function versionLine({ number, language, created }) {
    const time = formatMoment(new Date(created));
    const open = button(gettext("Open"), () => replace(() => store.read(number)), "small");
    const about = html("small", { class: "muted" }, `${NAMES[language]} · ${time}`);
    const name = html("strong", {}, gettext("Version %(source)s", { source: number }));
    return html("li", {}, html("span", {}, name, about), open);
  }

  function drawVersions() {
    const { versions } = store.history;
    redrawVersions(versions, () => versions.map(versionLine));
  }

  languages.value = code.source.language;
  languages.addEventListener("change", () =>
    replace(() => inLanguage(/** @type {Language} */ (languages.value))),
  );
  byId("open-file").addEventListener("click", () => file.click());
  file.addEventListener("change", async () => {
    const [chosen] = file.files ?? [];
    if (chosen) await replace(() => readFile(chosen, config.most));
    file.value = "";
  });
  store.addEventListener("history", drawVersions);
  drawVersions();
  return replace;
}

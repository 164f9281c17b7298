/** Where the editor's text can come from: a starter, a version, a file. What it held is kept. */

import { button, byId, html, redrawer } from "../common/dom.js";
import { formatMoment } from "../common/figures.js";
import { formatNumber, gettext } from "../common/i18n.js";
import { EditorError, isSame } from "./store.js";
import { versionName } from "./results.js";

/** @import { Code } from "./code.js" */
/** @import { Editor } from "./editor-parts.js" */
/** @import { History, Language, Source } from "./types.js" */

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
 * @param {Editor} editor
 * @param {Code} code
 */
export function mountSources({ config, store, output, attempt }, code) {
  const languages = /** @type {HTMLSelectElement} */ (byId("language"));
  const starters = /** @type {HTMLSelectElement} */ (byId("starter"));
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
      if (isSame(source, code.source)) return;
      if (!starterShown() && code.source.text.trim()) {
        const { version } = await store.keep();
        output.note(gettext("Your code is kept as version %(version)s.", { version }));
      }
      code.source = source;
    });
    [languages.value, starters.value] = [code.source.language, ""];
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

  /** @param {History["versions"][number]} version */
  function versionLine({ number, language, created }) {
    const time = formatMoment(new Date(created));
    const open = button(gettext("Open"), () => replace(() => store.read(number)), "small");
    const about = html("small", { class: "muted" }, `${NAMES[language]} · ${time}`);
    return html("li", {}, html("span", {}, html("strong", {}, versionName(number)), about), open);
  }

  function drawVersions() {
    const { versions } = store.history;
    redrawVersions(versions, () => versions.map(versionLine));
  }

  languages.value = code.source.language;
  languages.addEventListener("change", () =>
    replace(() => inLanguage(/** @type {Language} */ (languages.value))),
  );
  starters.addEventListener("change", () => {
    const { language } = code.source;
    replace(async () => ({ language, text: config.starters[language][starters.value] }));
  });
  byId("open-file").addEventListener("click", () => file.click());
  file.addEventListener("change", async () => {
    const [chosen] = file.files ?? [];
    if (chosen) await replace(() => readFile(chosen, config.most));
    file.value = "";
  });
  store.addEventListener("history", drawVersions);
  drawVersions();
}

/** The commands with which a program on the author's own machine plays. */

import { linkField } from "../common/widgets.js";
import { byId, html, redrawer } from "../common/dom.js";
import { gettext } from "../common/i18n.js";

/** @import { Code } from "./code.js" */
/** @import { Editor } from "./editor-parts.js" */

// Neither macOS nor Debian has a `python`, and on Windows it may only open the Microsoft Store.
const PYTHON = navigator.userAgent.includes("Windows") ? "py" : "python3";
const RUNNERS = { javascript: "node run.js", python: `${PYTHON} run.py` };

/**
 * In full, since its end is what the author may have to change.
 * @param {string} label
 * @param {string} text
 */
export function commandField(label, text) {
  const field = linkField(label, text);
  field.querySelector("input")?.classList.add("visually-hidden");
  field.prepend(html("code", { "aria-hidden": "true" }, text));
  return field;
}

/**
 * The encoding leaves nothing in the link that a shell reads between double quotes.
 * @param {string} path
 * @param {string[][]} query
 * @param {import("./types.js").Language} language
 */
export function relayCommand(path, query, language) {
  const link = location.origin + path + (query.length ? `?${new URLSearchParams(query)}` : "");
  return `${PYTHON} relay.py "${link}" "${RUNNERS[language]}"`;
}

/**
 * @param {Editor} editor
 * @param {Code} code
 */
export function mountRelaying({ config, store, attempt }, code) {
  const form = /** @type {HTMLFormElement} */ (byId("practice-form"));
  const redrawPractice = redrawer(byId("practice-command"));
  const redrawLadder = redrawer(byId("ladder-command"));
  const redrawSeat = config.seat && redrawer(byId("seat-command"));

  /** The practice options that are not as they were when the page opened. */
  function changedOptions() {
    const fresh = /** @type {HTMLFormElement} */ (form.cloneNode(true));
    fresh.reset();
    const usual = new FormData(fresh);
    const changed = [...new FormData(form)].filter(([name, value]) => usual.get(name) !== value);
    return changed.map(([name, value]) => [name, String(value)]);
  }

  function draw() {
    const [{ link }, { language }] = [store.history, code.source];
    const climbing = link && relayCommand(link, [["ladder", "1"]], language);
    redrawLadder(climbing, () => [climbing && commandField(gettext("To climb the ladder"), climbing)]);
    const practice = link && relayCommand(link, changedOptions(), language);
    redrawPractice(practice, () => [practice && commandField(gettext("To practise"), practice)]);
    const seat = config.seat && relayCommand(config.seat.link, [["game", config.game]], language);
    redrawSeat?.(seat, () => [seat && commandField(gettext("To play in this room"), seat)]);
  }

  byId("machine-tab").addEventListener("click", () => {
    draw();
    if (!store.history.link) attempt(() => store.keep());
  });
  byId("download").addEventListener("click", () =>
    attempt(async () => {
      await store.keep();
      location.assign(`${config.url}bot.zip`);
    }),
  );
  store.addEventListener("history", draw);
  code.addEventListener("change", () => byId("machine").hidden || draw());
}

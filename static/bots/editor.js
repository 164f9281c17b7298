/** The page on which a bot is written, tried and entered. */

import { byId, readJson, setText } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { mountTabs } from "../common/widgets.js";
import { loadBoard } from "../live/load-board.js";
import { mountChallenging } from "./challenging.js";
import { Code } from "./code.js";
import { SourceStore, EditorError, isSame } from "./store.js";
import { mountEntry } from "./entry.js";
import { Monitor } from "./monitor.js";
import { Output } from "./output.js";
import { mountPractice } from "./practice.js";
import { mountRelaying } from "./relaying.js";
import { mountSources } from "./sources.js";

/** @import { Editor } from "./editor-parts.js" */
/** @import { Bot, BotError, Config } from "./types.js" */

/** @type {Config} */
const config = readJson("config");
const board = await loadBoard(config.folder);
const code = new Code(byId("code"), config.ace, config.draft);
const store = new SourceStore(config, code);
const output = new Output(byId("output"));
const selectTab = mountTabs(byId("tabs"));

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
 * @param {BotError} error
 * @param {Bot} bot
 */
function showError(error, bot) {
  // A bracket that is never closed is missed only after the last line.
  const line = error.line && Math.min(error.line, bot.text.trimEnd().split("\n").length);
  const isShown = isSame(bot, code.source);
  const { version } = bot;
  if (!isShown) output.note(gettext("In version %(version)s:", { version }));
  output.error({ ...error, line }, (chosen) => code.goTo(chosen));
  if (line && isShown) code.mark(line, error.message);
  if (isShown) byId("output").scrollIntoView({ block: "nearest" });
}

/** @type {Editor} */
const editor = {
  ...{ config, store, output, attempt, showError },
  monitor: (element) => new Monitor(element, board),
};
const practice = mountPractice(editor, () => {
  selectTab("practice");
  code.clearMark();
  byId("panel").scrollIntoView({ block: "nearest" });
});

function followLanguage() {
  const { language } = code.source;
  if (byId("editor").dataset.language === language) return;
  const runs = language !== "python" || Boolean(config.python);
  byId("editor").dataset.language = language;
  byId("no-python").hidden = runs;
  if (runs && !practice.isOn) practice.sandbox.prepare(language);
}

function drawStatus() {
  const { isSaved, saveError: trouble } = store;
  const unsaved = trouble ? gettext("Not saved. %(trouble)s", { trouble }) : gettext("Saving…");
  setText(byId("saved"), isSaved ? gettext("Saved") : unsaved);
  byId("saved").classList.toggle("bot-remark", Boolean(trouble) && !isSaved);
}

/** @param {KeyboardEvent} event */
function press(event) {
  if (!(event.ctrlKey || event.metaKey) || !["Enter", "s"].includes(event.key)) return;
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat) byId(event.key === "Enter" ? "run" : "keep").click();
}

mountSources(editor, code);
mountRelaying(editor, code);
if (config.history.ladder.has_opponent) mountChallenging(editor, code);
if (config.seat) mountEntry(editor, config.seat.token, () => selectTab("room"));
followLanguage();
code.addEventListener("change", followLanguage);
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
addEventListener("click", ({ target }) => {
  if (!byId("picker").contains(/** @type {Node} */ (target))) byId("picker").removeAttribute("open");
});
// A program behind the relay may have played meanwhile.
addEventListener("focus", () => store.refresh());

/** The page on which a bot is written, tried and entered. */

import { byId, readJson } from "../common/dom.js";
import { mountTabs } from "../common/widgets.js";
import { loadBoard } from "../live/load-board.js";
import { mountChallenging } from "./challenging.js";
import { mountEntry } from "./entry.js";
import { Monitor } from "./monitor.js";
import { mountPractice } from "./practice.js";
import { mountRelaying } from "./relaying.js";
import { mountWorkbench } from "./workbench.js";

/** @import { Editor } from "./editor-parts.js" */
/** @import { Config } from "./types.js" */

/** @type {Config} */
const config = readJson("config");
const board = await loadBoard(config.folder);
const { code, store, output, attempt, showError, followLanguage, replace } = mountWorkbench(config);
const selectTab = mountTabs(byId("tabs"));
const starters = /** @type {HTMLSelectElement} */ (byId("starter"));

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

mountRelaying(editor, code);
if (config.history.ladder.has_opponent) mountChallenging(editor, code);
if (config.seat) mountEntry(editor, config.seat.token, () => selectTab("room"));
followLanguage((language, runs) => runs && !practice.isOn && practice.sandbox.prepare(language));
starters.addEventListener("change", async () => {
  const { language } = code.source;
  await replace(async () => ({ language, text: config.starters[language][starters.value] }));
  starters.value = "";
});
addEventListener("click", ({ target }) => {
  if (!byId("picker").contains(/** @type {Node} */ (target))) byId("picker").removeAttribute("open");
});

/** The page on which an exercise is read, solved and checked. */

import { EditorError } from "../bots/store.js";
import { mountWorkbench } from "../bots/workbench.js";
import { byId, html, readJson, setText } from "../common/dom.js";
import { formatMoment } from "../common/figures.js";
import { gettext } from "../common/i18n.js";
import { stayWhile } from "../common/leaving.js";
import { mountTabs } from "../common/widgets.js";
import { checkSource } from "./checking.js";
import { Ending } from "./ending.js";
import { mountHints } from "./hints.js";
import { Result } from "./result.js";
import { Runner } from "./runner.js";

/** @import { Config, Status } from "./types.js" */

const SUFFIXES = { javascript: "js", python: "py" };

/** @type {Config} */
const config = readJson("config");
const workbench = mountWorkbench(config);
const { code, store, output } = workbench;
const runner = new Runner(config, output.print);
const result = new Result(config, workbench);
const ending = new Ending(config, workbench, runner);
const drawHints = mountHints(config, workbench);
const selectTab = mountTabs(byId("tabs"));
let isSolved = config.is_solved;
/** @type {object | null} The check that is under way. */
let current = null;

const fileName = () => `${config.exercise.replaceAll("-", "_")}.${SUFFIXES[code.source.language]}`;

/** @param {Status} status */
function drawStatus({ text, due }) {
  const deadline = due && gettext("Due %(moment)s", { moment: formatMoment(new Date(1000 * due)) });
  setText(byId("standing"), [text, deadline].filter(Boolean).join(" · "));
}

/** @param {string} printed */
function showPrinted(printed) {
  if (printed) output.print(printed.trimEnd().split("\n"), 0);
}

async function check() {
  const [{ source }, own] = [code, (current = {})];
  const isStarting = source.language === "python" && !runner.isReady;
  ending.close();
  output.clear();
  code.clearMark();
  selectTab("result");
  result.wait(isStarting ? gettext("Starting Python…") : gettext("Checking…"));
  byId("tabs").scrollIntoView({ block: "nearest" });
  try {
    const checked = await checkSource(store, runner, source, () => current === own);
    if (current !== own) return;
    if (!checked) return result.refuse(gettext("The check was cut short. Check again."));
    const { verdict, report } = checked;
    isSolved ||= verdict.is_right;
    byId("solved").hidden = !isSolved;
    drawStatus(verdict.status);
    showPrinted(verdict.failure?.printed ?? report.printed?.slice(0, 2).join("") ?? "");
    await result.show(verdict, source);
    store.refresh();
  } catch (error) {
    if (!(error instanceof EditorError)) throw error;
    if (current === own) result.refuse(error.message);
  } finally {
    if (current === own) current = null;
  }
}

function showBoard() {
  selectTab("board");
  if (current) ending.lock(gettext("Wait for the check’s result."));
  else if (isSolved) ending.open();
  else ending.lock(gettext("This opens once all cases pass."));
}

function download() {
  const href = URL.createObjectURL(new Blob([code.source.text], { type: "application/octet-stream" }));
  html("a", { href, download: fileName() }).click();
}

drawStatus(config.status);
workbench.followLanguage((language, runs) => {
  drawHints();
  setText(byId("file-name"), fileName());
  if (runs && !current) runner.prepare(language);
});
stayWhile(() => Boolean(current));
byId("run").addEventListener("click", check);
byId("run").removeAttribute("disabled");
byId("board-tab").addEventListener("click", showBoard);
byId("to-board").addEventListener("click", () => {
  showBoard();
  byId("board").focus();
});
byId("download").addEventListener("click", download);
byId("reset").addEventListener("click", () => {
  const { language } = code.source;
  workbench.replace(async () => ({ language, text: config.starters[language].simple }));
});

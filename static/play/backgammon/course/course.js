/** The page of the five-minute course. The browser remembers the place and what is solved. */

import { announce, byId, fill, html, icon, setText } from "../../../common/dom.js";
import { fetchJson, messageOf } from "../../../common/fetch-json.js";
import { gettext } from "../../../common/i18n.js";
import { listenForShortcuts } from "../../../common/input.js";
import { Preferences } from "../../../common/preferences.js";
import { mount } from "../board.js";
import { mountSettings } from "../settings.js";
import { tableSound } from "../sound.js";
import { Attempt } from "./attempt.js";

/** @import { Tone } from "./attempt.js" */
/** @import { Task } from "./types.js" */

const ENDING = "ending";
const ICONS = { hint: "next", miss: "idea", solved: "check" };

const progress = new Preferences("backgammon-course", { place: "", solved: "" });
const solved = new Set(progress.values.solved.split(" "));
/** @type {Attempt | null} */
let attempt = null;
let number = 0;

const sound = tableSound(true);
sound.mountSwitch(byId("sound"));
const board = mount(byId("board"), (action) => attempt?.take(action));
// Of the game's settings only the speed counts, and the page has no control for it.
const { tempo } = mountSettings(html("div"), () => {})();
board.configure({ numbering: 0, tempo });
board.onDraft((_view, _sides, turn) => turn && attempt?.follow(turn));
board.onEvent((name) => sound.play(name));
board.onRefusal((refusal) => attempt?.explain(refusal));

/** @type {Task[]} */
const tasks = await fetchJson(byId("course").dataset.tasks ?? "").catch((error) => {
  setText(byId("task-text"), messageOf(error));
  return [];
});

/**
 * @param {string} text
 * @param {Tone} tone
 */
function say(text, tone) {
  fill(byId("feedback"), text && icon(ICONS[tone]), text);
  byId("feedback").dataset.tone = text && tone;
  byId("next").hidden = tone !== "solved";
  byId("skip").hidden = tone === "solved" || !attempt;
  if (tone === "solved") {
    sound.play("won");
    progress.set("solved", [...solved.add(tasks[number].name)].join(" "));
  }
  [...byId("progress").children].forEach((segment, index) => {
    segment.classList.toggle("solved", solved.has(tasks[index].name));
    segment.classList.toggle("current", index === number);
  });
}

/** @param {number} wanted one past the last task is the ending */
function goTo(wanted) {
  const isKeyed = Boolean(document.activeElement?.matches(":focus-visible"));
  number = wanted;
  const task = tasks.at(number);
  attempt?.close();
  attempt = task ? new Attempt(task, board, say) : null;
  progress.set("place", task?.name ?? ENDING);
  byId("course").dataset.task = progress.values.place;
  for (const id of ["task", "board", "feedback"]) byId(id).hidden = !task;
  byId("ending").hidden = Boolean(task);
  byId("back").toggleAttribute("disabled", number === 0);
  const place = { number: number + 1, all: tasks.length };
  setText(byId("place"), task ? gettext("Step %(number)s of %(all)s", place) : "");
  say("", "hint");
  // A button that kept the focus would take the board's keys.
  if (isKeyed) byId(task ? "board" : "ending").focus({ preventScroll: true });
  if (!task) return;
  setText(byId("task-title"), task.title);
  setText(byId("task-text"), task.text);
  announce(`${task.title}. ${task.text}`);
  attempt?.start();
}

function open() {
  byId("back").addEventListener("click", () => goTo(number - 1));
  // Skip takes the place of Next, and must not get the second half of a double click.
  let followsNext = false;
  byId("next").addEventListener("click", () => {
    followsNext = true;
    goTo(number + 1);
  });
  byId("skip").addEventListener("click", ({ detail: clicks }) => {
    if (clicks < 2 || !followsNext) goTo(number + 1);
    followsNext = false;
  });
  byId("skip").removeAttribute("disabled");
  byId("again").addEventListener("click", () => {
    solved.clear();
    progress.set("solved", "");
    goTo(0);
  });
  listenForShortcuts((key) => {
    const goesOn = !byId("next").hidden && [" ", "Enter"].includes(key);
    if (goesOn) goTo(number + 1);
    return goesOn || (attempt !== null && board.press(key));
  });
  const places = [...tasks.map(({ name }) => name), ENDING];
  goTo(Math.max(places.indexOf(progress.values.place), 0));
}

if (tasks.length) open();

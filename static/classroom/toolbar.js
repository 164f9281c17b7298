/** The host's buttons below the stage, and the keys that press them. */

import { askChoice, confirmed } from "../common/dialog.js";
import { button, byId, redrawer } from "../common/dom.js";
import { gettext, ngettext } from "../common/i18n.js";
import { listenForShortcuts } from "../common/input.js";

/** @import { Action, Command, HostActivity, HostFrame, Opening } from "./types.js" */

const DOUBLE_CLICK_MILLISECONDS = 700;
const IDLE_MILLISECONDS = 4000;

/**
 * Whether the running activity may be ended, if need be by asking.
 * @param {HostActivity | null} activity
 */
export async function mayEnd(activity) {
  if (activity?.phase !== "running" || activity.complete || !activity.ranked) return true;
  const title = gettext("End “%(title)s”?", { title: activity.title });
  const text = gettext(
    "It is not finished. Games that are still being played stop where they are.",
  );
  return confirmed(title, text, gettext("End it"));
}

/** @typedef {{name: string, label: string, run: () => unknown, primary?: boolean}} Control */

/**
 * @param {Action[]} actions
 * @param {Command} command
 * @returns {Control[]}
 */
function controlsFor(actions, command) {
  return actions.map(({ name, label, primary, counts_down: countsDown, warning }) => {
    const isMeant = async () => !warning || confirmed(label, warning, label);
    const run = async () => (await isMeant()) && command(countsDown ? "count_down" : name);
    return { name, label, primary, run };
  });
}

/**
 * @param {NonNullable<HostActivity["positions"]>} positions
 * @param {Command} command
 */
async function pickPosition(positions, command) {
  const options = positions.map(({ text, revealed }, at) => ({
    label: `${at + 1}. ${text}${revealed ? " ✓" : ""}`,
    value: at,
  }));
  const text = gettext("Those with a tick have been answered, and show their votes again.");
  const number = await askChoice(gettext("Which position?"), text, options, gettext("Go there"));
  if (number !== null) command("pick", number);
}

/**
 * @param {Command} command
 * @returns {(label: string, name: string, value?: unknown) => Control}
 */
function sending(command) {
  return (label, name, value) => ({ name, label, run: () => command(name, value) });
}

/** @param {Control} control */
function asPrimary(control) {
  return { ...control, primary: true };
}

/**
 * @param {HostActivity} activity
 * @param {boolean} isInLesson whose next step needs the activity to end
 * @param {Command} command
 * @param {() => HostActivity | null} current
 */
function runningControls(activity, isInLesson, command, current) {
  const { boards, complete, positions = [] } = activity;
  // A teacher who only presses Next must not lose the heats that are still to come.
  const warning = gettext("Games that are still being played stop where they are.");
  const actions = (activity.actions ?? []).map((each) =>
    isInLesson && each.name === "stop" ? { ...each, primary: true, warning } : each,
  );
  const boardsLabel = boards ? gettext("Hide boards") : gettext("Show boards");
  const pick = () => pickPosition(current()?.positions ?? positions, command);
  return [
    activity.may_hide && !activity.shows_standings && sending(command)(boardsLabel, "boards", !boards),
    positions.length > 1 && { name: "pick", label: gettext("Pick…"), run: pick },
    ...controlsFor(actions, command),
    {
      name: "end",
      label: complete ? gettext("Show the winners") : gettext("End"),
      primary: complete || (isInLesson && !actions.some(({ primary }) => primary)),
      run: async () => (await mayEnd(current())) && command("end"),
    },
  ];
}

/**
 * @param {Opening} opening
 * @param {HostActivity | null} before which must have closed first
 * @param {Command} command
 */
function openingControls({ seconds }, before, command) {
  const sends = sending(command);
  if (seconds !== null) return [asPrimary(sends(gettext("Start now"), "begin"))];
  const start = before?.phase !== "closing" && asPrimary(sends(gettext("Start"), "count_down"));
  return [sends(gettext("Cancel"), "cancel"), start];
}

/**
 * The buttons for whatever has the stage. At most one is primary, and that is the way on.
 * @param {HostFrame} frame
 * @param {Command} command
 * @param {() => HostActivity | null} current
 * @returns {(Control | false | undefined)[]}
 */
function stageControls({ activity, opening, featured, lesson }, command, current) {
  const sends = sending(command);
  if (opening) return openingControls(opening, activity, command);
  const clear = sends(gettext("Back to the code"), "clear");
  const ofLesson = lesson && controlsFor(lesson.actions ?? [], command);
  if (!activity) return featured ? [clear, ...controlsFor(featured.actions, command)] : (ofLesson ?? []);
  const { phase, shows_standings: isShown } = activity;
  const label = isShown ? gettext("Hide standings") : gettext("Show standings");
  const table = sends(label, "standings", !isShown);
  if (phase === "closed") return [table, ...(ofLesson ?? [asPrimary(clear)])];
  if (phase === "closing") return [];
  if (activity.spotlight) return [asPrimary(sends(gettext("All games"), "enlarge", null))];
  return [table, ...runningControls(activity, Boolean(lesson), command, current)];
}

/**
 * @param {HostFrame} frame
 * @param {Command} command
 * @param {(tab: string) => void} openMenu
 */
function doorButtons({ students }, command, openMenu) {
  const outside = students.filter(({ standing }) => standing === "waiting");
  const requests = outside.filter(({ request }) => request).length;
  const waiting = outside.length - requests;
  const admit = ngettext("Admit %(count)s latecomer", "Admit %(count)s latecomers", waiting);
  const decide = ngettext("%(count)s request for a seat", "%(count)s requests for seats", requests);
  return [
    requests > 0 && { name: "door", label: decide, run: () => openMenu("students") },
    waiting > 0 && { name: "door", label: admit, run: () => command("admit") },
  ];
}

/** @param {Control} control */
function buttonOf({ name, label, primary, run }) {
  return button(label, run, primary ? "primary" : name === "door" ? "attention" : "quiet");
}

/**
 * Where a mouse rests, the lesser buttons fade from the projector.
 * @param {HTMLElement} dock
 */
function fadeWhenIdle(dock) {
  let timer = 0;
  function wake() {
    clearTimeout(timer);
    dock.classList.remove("idle");
    timer = setTimeout(() => dock.classList.add("idle"), IDLE_MILLISECONDS);
  }
  addEventListener("pointermove", wake);
  wake();
}

/**
 * The next button appears in the same spot, where a double click or tap would press it too.
 * @param {HTMLElement} element
 */
function ignoreDoubleClicks(element) {
  let [clickedAt, isTouch] = [-Infinity, false];
  element.addEventListener("pointerdown", (event) => (isTouch = event.pointerType !== "mouse"));
  /** @param {MouseEvent} event */
  function check(event) {
    const isQuick = event.timeStamp - clickedAt < DOUBLE_CLICK_MILLISECONDS;
    if (event.detail > 1 || (isTouch && isQuick)) event.stopPropagation();
    else clickedAt = event.timeStamp;
  }
  element.addEventListener("click", check, { capture: true });
}

/**
 * @param {Command} command
 * @param {(tab: string) => void} openMenu
 * @returns {(frame: HostFrame) => void}
 */
export function mountToolbar(command, openMenu) {
  const element = byId("controls");
  const redraw = redrawer(element);
  /** @type {Control[]} */
  let controls = [];
  /** @type {HostActivity | null} */
  let current = null;
  ignoreDoubleClicks(element);
  fadeWhenIdle(byId("dock"));

  /** @param {string} key */
  function press(key) {
    const goesOn = [" ", "ArrowRight", "PageDown"].includes(key);
    const goesBack = ["ArrowLeft", "PageUp"].includes(key);
    const control = controls.find(
      ({ name, primary }) =>
        (goesOn && primary) || (goesBack && name.endsWith("back")) || (key === "p" && name === "pause"),
    );
    control?.run();
    return Boolean(control);
  }
  listenForShortcuts(press, () => false);

  return (frame) => {
    const { room, activity, opening, lesson } = frame;
    current = activity;
    const pause = {
      name: "pause",
      label: room.paused ? gettext("Resume") : gettext("Pause all"),
      primary: room.paused,
      run: () => command("pause", !room.paused),
    };
    const mayPause = room.paused || opening || lesson || frame.featured || activity?.phase === "running";
    controls = [
      ...doorButtons(frame, command, openMenu),
      mayPause && pause,
      ...stageControls(frame, command, () => current).map(
        (each) => each && { ...each, primary: each.primary && !room.paused },
      ),
    ].flatMap((control) => control || []);
    controls.sort((one, other) => Number(one.primary ?? false) - Number(other.primary ?? false));
    const hadFocus = element.contains(document.activeElement);
    redraw(controls, () => controls.map(buttonOf));
    if (hadFocus && !element.contains(document.activeElement)) byId("dock").focus();
  };
}

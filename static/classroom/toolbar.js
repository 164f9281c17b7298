/** The line above the stage: what is running, and the host's buttons for it. */

import { confirmed } from "../common/dialog.js";
import { button, byId, redrawer, setText } from "../common/dom.js";
import { gettext, ngettext } from "../common/i18n.js";

/** @import { Command, HostActivity, HostFrame } from "./types.js" */

const DOUBLE_CLICK_MILLISECONDS = 700;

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

/**
 * @param {HostActivity} activity
 * @param {Command} command
 */
function activityButtons(activity, command) {
  const { phase, actions = [], boards, complete } = activity;
  if (phase === "closed") return [button(gettext("Back to the code"), () => command("clear"))];
  if (phase === "closing") return [];
  const boardsLabel = boards ? gettext("Hide boards") : gettext("Show boards");
  const end = async () => (await mayEnd(activity)) && command("end");
  return [
    ...actions.map(({ name, label, primary }) =>
      button(label, () => command(name), primary ? "primary" : ""),
    ),
    activity.may_hide && button(boardsLabel, () => command("boards", !boards)),
    complete ? button(gettext("Show the winners"), end, "primary") : button(gettext("End"), end),
  ];
}

function showStudents() {
  /** @type {HTMLElement} */ (byId("tabs").querySelector("[aria-controls=students]")).click();
}

/**
 * @param {Command} command
 * @returns {(frame: HostFrame) => void}
 */
export function mountToolbar(command) {
  const controls = byId("controls");
  const redraw = redrawer(controls);
  // The next button appears in the same spot, where a double click would press it too.
  controls.addEventListener("click", () => {
    controls.style.pointerEvents = "none";
    setTimeout(() => (controls.style.pointerEvents = ""), DOUBLE_CLICK_MILLISECONDS);
  });
  return ({ room: { title, paused }, students, activity }) => {
    setText(byId("heading"), activity?.title ?? (title || gettext("Your room")));
    setText(byId("headline"), activity?.headline ?? "");
    byId("code-chip").hidden = !activity;
    const outside = students.filter(({ standing }) => standing === "waiting");
    const requests = outside.filter(({ request }) => request).length;
    const waiting = outside.length - requests;
    const { id, phase, actions, boards, complete } = activity ?? {};
    const admit = ngettext("Admit %(count)s latecomer", "Admit %(count)s latecomers", waiting);
    const decide = ngettext("%(count)s request for a seat", "%(count)s requests for seats", requests);
    const pause = paused ? gettext("Resume") : gettext("Pause all");
    redraw([id, phase, actions, boards, complete, paused, waiting, requests], () => [
      requests > 0 && button(decide, showStudents, "attention"),
      waiting > 0 && button(admit, () => command("admit"), "attention"),
      (paused || phase === "running") &&
        button(pause, () => command("pause", !paused), paused ? "primary" : ""),
      ...(activity ? activityButtons(activity, command) : []),
    ]);
  };
}

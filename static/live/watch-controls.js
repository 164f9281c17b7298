import { button, fill, html } from "../common/dom.js";
import { gettext } from "../common/i18n.js";

/** @import { Connection } from "./connection.js" */
/** @typedef {{label: string, seconds: number}} Pace */

/** @returns {Pace[]} */
function usualPaces() {
  return [
    { label: gettext("Slow"), seconds: 2.5 },
    { label: gettext("Normal"), seconds: 1 },
    { label: gettext("Fast"), seconds: 0.3 },
    { label: gettext("Flat out"), seconds: 0 },
  ];
}

/**
 * Pause, single steps and pace, shown to the host while agents play every seat.
 * @param {HTMLElement} element
 * @param {Connection} connection
 * @param {Pace[]} [paces]
 */
export function mountWatchControls(element, connection, paces = usualPaces()) {
  const togglePause = () => connection.command(connection.frame?.paused ? "resume" : "pause");
  const toggle = button("", togglePause, "primary");
  const step = button(gettext("One step"), () => connection.command("step"));
  const options = paces.map(({ label, seconds }) => html("option", { value: seconds }, label));
  const pace = html("select", { "aria-label": gettext("Pace") }, ...options);
  /** @type {number | null} */
  let shownPace = null;
  pace.addEventListener("change", () => connection.command("pace", Number(pace.value)));
  element.classList.add("watch-controls");
  element.hidden = true;
  fill(element, toggle, step, pace);

  connection.on("change", () => {
    const { frame, you } = connection;
    const agentsOnly = frame?.players.every((player) => player.agent || player.stand_in);
    element.hidden = !(agentsOnly && you.host && frame?.status === "playing");
    if (!frame) return;
    const label = frame.paused ? gettext("Resume") : gettext("Pause");
    if (toggle.textContent !== label) toggle.textContent = label;
    step.disabled = !frame.paused;
    if (frame.pace === shownPace) return;
    shownPace = frame.pace;
    const distances = paces.map(({ seconds }) => Math.abs(seconds - frame.pace));
    pace.selectedIndex = distances.indexOf(Math.min(...distances));
  });
}

/** What keeps the whole class from going on, said above the stage for all to read. */

import { button, html, redrawer } from "../common/dom.js";
import { gettext, ngettext } from "../common/i18n.js";

/** @import { Command, HostFrame } from "./types.js" */

/**
 * @param {string} name
 * @param {string} text
 * @param {HTMLElement} [way]
 */
function alertLine(name, text, way) {
  return html("p", { class: "notice", "data-alert": name }, html("span", {}, text), way);
}

/** @param {Command} command */
export function createAlerts(command) {
  const element = html("div", { class: "cls-alerts", role: "status" });
  const redraw = redrawer(element);

  /** @param {number} count */
  function waitingGames(count) {
    const text = ngettext(
      "%(count)s game was interrupted and is waiting. Its clocks stand still.",
      "%(count)s games were interrupted and are waiting. Their clocks stand still.",
      count,
    );
    const resume = button(gettext("Resume the games"), () => command("resume"), "primary");
    return alertLine("interrupted", text, resume);
  }

  /** @param {HostFrame} frame */
  function draw({ storage_down: isDown, activity }) {
    const waiting = activity?.tiles?.filter(({ interrupted }) => interrupted).length ?? 0;
    const noStorage = gettext(
      "The server cannot save: its database is down or its disk is full. Play waits until it can.",
    );
    redraw([isDown, waiting], () => [
      isDown && alertLine("storage", noStorage),
      waiting > 0 && waitingGames(waiting),
    ]);
  }
  return { element, draw };
}

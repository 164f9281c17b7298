/** What keeps the class from going on, and who is missing. */

import { button, html, icon, redrawer } from "../common/dom.js";
import { gettext, ngettext } from "../common/i18n.js";
import { nameTag } from "./standings.js";
import { isHere } from "./students.js";

/** @import { Command, HostFrame, Student } from "./types.js" */

const MOST_NAMES = 6;

/**
 * @param {string} name
 * @param {string} text
 * @param {HTMLElement} [way]
 */
function alertLine(name, text, way) {
  return html("p", { class: "notice", "data-alert": name }, html("span", {}, text), way);
}

/**
 * What keeps the whole class from going on, above the stage for all to read.
 * @param {Command} command
 */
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
    resume.dataset.forHost = "";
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

/**
 * @param {string} label
 * @param {Student[]} students
 * @param {number} most names to show
 * @param {Element} [mark] what they have beside their names on the boards
 */
function group(label, students, most, mark) {
  const more = students.length - most;
  return (
    students.length > 0 &&
    html(
      "p",
      {},
      html("strong", { class: "badge warm" }, mark, label),
      ...students.slice(0, most).map(({ name }) => nameTag(name)),
      most > 0 && more > 0 && html("span", {}, gettext("and %(count)s more", { count: more })),
    )
  );
}

/** The line below the stage that tells the host who is missing. */
export function createMissingLine() {
  const element = html("div", { class: "cls-missing" });
  const redraw = redrawer(element);

  /** @param {HostFrame} frame */
  function draw({ room, students, activity }) {
    const asked = activity?.phase === "closing" ? [] : students;
    const away = asked.filter(
      (each) => ["seated", "freed"].includes(each.standing) && !isHere(each),
    );
    const unjoined = asked.filter(({ standing }) => standing === "listed");
    // The projector must not show the class list where the class plays under made-up names.
    const most = room.generates_names ? 0 : MOST_NAMES;
    redraw([away, unjoined, most], () => [
      group(gettext("%(count)s away", { count: away.length }), away, MOST_NAMES, icon("away")),
      group(gettext("%(count)s not joined", { count: unjoined.length }), unjoined, most),
    ]);
  }
  return { element, draw };
}

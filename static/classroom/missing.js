/** The line below the stage that tells the host who is missing. */

import { html, icon, redrawer } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { nameTag } from "./standings.js";
import { isHere } from "./students.js";

/** @import { HostFrame, Student } from "./types.js" */

const MOST_NAMES = 6;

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
      html("strong", { class: "badge warm cls-away" }, mark, label),
      ...students.slice(0, most).map(({ name }) => nameTag(name)),
      most > 0 && more > 0 && html("span", {}, gettext("and %(count)s more", { count: more })),
    )
  );
}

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

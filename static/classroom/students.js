/** The host's list of seats. Personal codes stay out of it, since it may be on the projector. */

import { ask, askText } from "../site/dialog.js";
import { button, html, iconButton, redrawer } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { nameTag } from "./standings.js";

/** @import { Command, Student } from "./types.js" */

const MAX_NAME = 40;
const ORDER = ["waiting", "seated", "freed", "listed", "removed", "banned"];

/** @param {Student} student */
export function isHere({ standing, present, bot }) {
  return standing === "seated" && (present || Boolean(bot));
}

/** @param {Student} student */
function statusOf(student) {
  return {
    seated: isHere(student) ? gettext("here") : gettext("away"),
    waiting: gettext("waiting"),
    listed: gettext("not joined"),
    freed: gettext("seat is free"),
    removed: gettext("removed"),
    banned: gettext("banned"),
  }[student.standing];
}

/** @param {Student} student */
function choicesFor({ standing }) {
  const isGone = standing === "removed" || standing === "banned";
  const unused = standing === "listed" || standing === "freed";
  return [
    { value: "rename", label: gettext("Rename") },
    !isGone && { value: "code", label: gettext("Show the personal code") },
    standing === "seated" && { value: "free", label: gettext("Free the seat for another device") },
    !isGone && { value: "remove", label: gettext("Remove") },
    !isGone && !unused && { value: "ban", label: gettext("Ban this device") },
    standing === "banned" && { value: "remove", label: gettext("Lift the ban") },
  ].flatMap((choice) => choice || []);
}

/**
 * @param {Student} student
 * @param {Command} command
 */
async function manage(student, command) {
  const { id, name, code } = student;
  const choice = await ask(name, statusOf(student), choicesFor(student));
  if (choice === "rename") {
    const help = gettext("Leave it empty for a generated name.");
    const typed = await askText(gettext("New name"), help, { value: name, maxlength: MAX_NAME });
    if (typed !== null) command("rename", { student: id, name: typed });
  } else if (choice === "code") {
    ask(code, gettext("With this code, %(name)s gets the seat back on any device.", { name }), []);
  } else if (choice) {
    command(choice, id);
  }
}

/**
 * @param {Student} student
 * @param {Command} command
 */
function line(student, command) {
  const { id, name, standing, bot } = student;
  const badge = { class: `badge ${isHere(student) ? "accent" : ""}` };
  const label = gettext("Manage %(name)s", { name });
  return html(
    "li",
    {},
    nameTag(name, Boolean(bot)),
    standing === "waiting"
      ? button(gettext("Admit"), () => command("admit", id), "small primary")
      : html("span", badge, statusOf(student)),
    iconButton("pencil", label, () => manage(student, command), "small quiet"),
  );
}

/**
 * @param {HTMLElement} list
 * @param {Command} command
 * @returns {(students: Student[]) => void}
 */
export function mountStudents(list, command) {
  const redraw = redrawer(list);
  /** @type {(a: Student, b: Student) => number} */
  const byUrgency = (a, b) =>
    ORDER.indexOf(a.standing) - ORDER.indexOf(b.standing) || a.name.localeCompare(b.name);
  return (students) =>
    redraw(students, () => [...students].sort(byUrgency).map((each) => line(each, command)));
}

/** The host's list of seats. Personal codes stay out of it, since it may be on the projector. */

import { ask, askChoice, askText, confirmed } from "../common/dialog.js";
import { button, html, iconButton, redrawer } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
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
function isGone({ standing }) {
  return standing === "removed" || standing === "banned";
}

/**
 * What the host should know before letting somebody in.
 * @param {Student} student
 */
function remarkOn({ standing, request, was }) {
  if (request) return gettext("Request %(number)s for this seat", { number: request });
  return standing === "waiting" && was
    ? gettext("This browser was %(name)s before", { name: was })
    : "";
}

/**
 * @param {Student} student
 * @param {boolean} hasOthers
 */
function choicesFor(student, hasOthers) {
  const { standing, request, picked } = student;
  const [gone, unused] = [isGone(student), standing === "listed" || standing === "freed"];
  const [isSeat, waits] = [!request, standing === "waiting"];
  return [
    isSeat && { value: "rename", label: gettext("Rename") },
    isSeat && !gone && { value: "code", label: gettext("Show the personal code") },
    picked && { value: "unpick", label: gettext("Wrong name: put it back on the list") },
    standing === "seated" && { value: "free", label: gettext("Free the seat for another device") },
    isSeat && hasOthers && { value: "merge", label: gettext("Merge with another seat") },
    !gone && { value: "remove", label: waits ? gettext("Turn away") : gettext("Remove") },
    !gone && !unused && { value: "ban", label: gettext("Ban this device") },
    standing === "banned" && { value: "undo", label: gettext("Lift the ban") },
    gone && { value: "erase", label: gettext("Delete for good") },
  ].flatMap((choice) => choice || []);
}

/**
 * @param {Student} student
 * @param {string} choice
 */
async function isMeant({ name, standing }, choice) {
  if (choice === "erase") {
    const text = gettext("The seat is deleted with its bots and training runs.");
    return confirmed(name, text, gettext("Delete for good"));
  }
  if (standing !== "seated" || !["remove", "ban"].includes(choice)) return true;
  const text = gettext("Their games and runs end now, and stay ended if they come back.");
  const label = choice === "ban" ? gettext("Ban") : gettext("Remove");
  return confirmed(name, text, label);
}

/** @param {Student} student */
function fullName({ name, listed_name: listed }) {
  return listed && listed !== name ? `${name} (${listed})` : name;
}

/**
 * @param {Student} student
 * @param {Student[]} others
 * @param {Command} command
 */
async function merge({ id, name }, others, command) {
  // The seat that is meant usually begins with the same name.
  const [first] = name.toLowerCase().split(" ");
  /** @param {Student} other */
  const isAlike = (other) => Number(fullName(other).toLowerCase().includes(first));
  const options = [...others]
    .sort((a, b) => isAlike(b) - isAlike(a) || a.name.localeCompare(b.name))
    .map((other) => ({ label: fullName(other), value: other.id }));
  const text = gettext(
    "The results and bots of %(name)s move to the seat that you choose. Where both took part, one attempt counts, which you can change under Results. Merging cannot be undone.",
    { name },
  );
  const into = await askChoice(gettext("Who is this?"), text, options, gettext("Merge"));
  if (into !== null) command("merge", { student: id, into });
}

/**
 * @param {Student} student
 * @param {Student[]} students
 * @param {Command} command
 */
async function manage(student, students, command) {
  const { id, name, code } = student;
  const others = students.filter((other) => other.id !== id && !other.request);
  const about = remarkOn(student) || statusOf(student);
  const choice = await ask(fullName(student), about, choicesFor(student, others.length > 0));
  if (choice === "rename") {
    const help = gettext("Leave it empty for a generated name.");
    const typed = await askText(gettext("New name"), help, { value: name, maxlength: MAX_NAME });
    if (typed !== null) command("rename", { student: id, name: typed });
  } else if (choice === "code") {
    ask(code, gettext("With this code, %(name)s gets the seat back on any device.", { name }), []);
  } else if (choice === "merge") {
    merge(student, others, command);
  } else if (choice && (await isMeant(student, choice))) {
    command(choice, id);
  }
}

/**
 * @param {Student} student
 * @param {Student[]} students
 * @param {Command} command
 */
function line(student, students, command) {
  const { id, name, standing, bot } = student;
  const badge = { class: `badge ${isHere(student) ? "accent" : ""}` };
  const [label, remark] = [gettext("Manage %(name)s", { name }), remarkOn(student)];
  return html(
    "li",
    { class: "row" },
    nameTag(name, Boolean(bot)),
    standing === "waiting"
      ? button(gettext("Admit"), () => command("admit", id), "small primary")
      : html("span", badge, statusOf(student)),
    standing === "removed" && button(gettext("Undo"), () => command("undo", id), "small"),
    iconButton("pencil", label, () => manage(student, students, command), "small quiet"),
    remark && html("span", { class: "muted small cls-remark" }, remark),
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
    redraw(students, () =>
      [...students].sort(byUrgency).map((each) => line(each, students, command)),
    );
}

/** The buttons that save a position with a note, and copy it with its analysis. */

import { showDialog } from "../common/dialog.js";
import { announce, button, fill, html } from "../common/dom.js";
import { fetchJson, messageOf, postForJson } from "../common/fetch-json.js";
import { gettext } from "../common/i18n.js";
import { loadStyles } from "../common/styles.js";

/** @import { Judged, Position } from "./types.js" */

/**
 * A position, and the choice to judge beside the best if no analysis of it is at hand.
 * @typedef {{id: string, cubeless: boolean, action?: string, judged?: Judged}} Subject
 */

/** @param {Subject} subject */
function fieldsOf({ id, cubeless }) {
  return new URLSearchParams(cubeless ? { id, cubeless: "1" } : { id });
}

/**
 * The page must hold a `{% csrf_token %}`.
 * @param {Position | Judged} position
 */
export function drawKeeping(position) {
  const judged = "decision" in position ? position : undefined;
  const subject = { id: position.id, cubeless: position.view.cube === null, judged };
  const save = button(gettext("Save position"), () => saveFrom(save, subject), "small");
  const copy = button(gettext("Copy position"), () => offerCopies(subject), "small");
  return html("p", { class: "row" }, save, copy);
}

/**
 * @param {HTMLElement} control which then says whether the position is saved
 * @param {Subject} subject
 */
export async function saveFrom(control, subject) {
  const changed = await editNote(subject);
  if (changed) control.textContent = changed.note === null ? gettext("Save") : gettext("Saved");
}

/**
 * A refusal leaves the dialog open, with the note in it.
 * @param {Subject} subject
 * @returns {Promise<{note: string | null} | null>} null if nothing has changed
 */
export async function editNote(subject) {
  await loadStyles("coach/keeping.css");
  const text = gettext("Only you see your saved positions. They are on the coach’s front page.");
  return showDialog(gettext("Save position"), text, (finish) => {
    const note = html("textarea", { rows: 4, disabled: true });
    const fault = html("p", { class: "errorlist", role: "alert" });
    const save = button(gettext("Save"), () => send("save", gettext("Saved")), "primary");
    const remove = button(gettext("Delete"), () => send("delete", gettext("Deleted")), "danger");
    [save.disabled, remove.hidden] = [true, true];
    /** @param {unknown} error */
    const complain = (error) => fill(fault, messageOf(error));

    /**
     * @param {string} route
     * @param {string} result
     */
    function send(route, result) {
      const fields = fieldsOf(subject);
      fields.set("note", note.value);
      postForJson(`/coach/saved/${route}`, fields).then((answer) => {
        finish(answer);
        announce(result);
      }, complain);
    }

    fetchJson(`/coach/saved/note?${fieldsOf(subject)}`).then((found) => {
      Object.assign(note, { value: found.note ?? "", maxLength: found.most, disabled: false });
      [save.disabled, remove.hidden] = [false, found.note === null];
      note.focus();
    }, complain);
    const label = html("span", { class: "label" }, gettext("Note"));
    const field = html("label", { class: "field" }, label, note);
    return [field, fault, html("p", { class: "keeping-buttons" }, save, remove)];
  });
}

/** @param {Subject} subject */
export async function offerCopies(subject) {
  await loadStyles("coach/keeping.css");
  const room = html("div", { class: "copies", "aria-busy": "true" }, gettext("Loading…"));
  const text = gettext("With its analysis, for a message or a forum.");
  showDialog(gettext("Copy position"), text, () => [room], gettext("Close"));
  try {
    const fields = fieldsOf(subject);
    if (subject.action) fields.set("action", subject.action);
    const [{ drawCopies }, diagram, judged] = await Promise.all([
      import("./copies.js"),
      fetchJson(`/coach/diagram?${fields}`),
      subject.judged ?? fetchJson(`/coach/evaluation?${fields}`),
    ]);
    const unplayed = subject.judged ? judged.unplayed : !subject.action;
    fill(room, ...(await drawCopies(diagram, { ...judged, unplayed })));
  } catch (error) {
    fill(room, html("p", { class: "notice" }, messageOf(error)));
  }
  room.removeAttribute("aria-busy");
}

/** The page of a class list. It keeps the file, and has it read again after each choice. */

import { byId, fill, setText } from "../common/dom.js";
import { messageOf, postForJson } from "../common/fetch-json.js";
import { gettext } from "../common/i18n.js";

const CONFIRMATION_MILLISECONDS = 1500;
/** The choices that lose their meaning when another one changes. */
const DEPENDENT = new Map([
  ["table", ["column", "class", "order", "repeats", "keep"]],
  ["column", ["class", "order", "keep"]],
  ["encoding", ["class"]],
]);

const source = /** @type {HTMLFormElement} */ (byId("source"));
const pasted = /** @type {HTMLTextAreaElement} */ (byId("names"));
const file = /** @type {HTMLInputElement} */ (byId("file"));
const preview = byId("preview");

/** @type {Map<string, string[]>} */
let choices = new Map();
/**
 * The teacher's ticks and corrections, which outlast another choice.
 * @type {Map<string | undefined, {ticked?: boolean, name: string}>}
 */
const edits = new Map();
/**
 * Corrected IDs, which last while the same column is kept.
 * @type {Map<string | undefined, string>}
 */
const editedIds = new Map();
let latest = 0;

/**
 * @param {string} id
 * @param {string} text
 */
function tell(id, text) {
  setText(byId(id), text);
  byId(id).hidden = !text;
}

function nameRows() {
  return [...preview.querySelectorAll("li")].map((line) => {
    const [tick, name] = line.querySelectorAll("input");
    /** @type {HTMLInputElement | null} */
    const id = line.querySelector("[name=identifier]");
    return { line, tick, name, id };
  });
}

function countTicked() {
  const rows = nameRows();
  // A disabled field is not sent, so the IDs pair up with the names.
  for (const { tick, name, id } of rows) {
    id?.toggleAttribute("disabled", !(tick.checked && name.value.trim()));
  }
  const ticked = rows.filter(({ tick }) => tick.checked);
  const names = ticked.map(({ name }) => name.value.trim()).filter(Boolean);
  const [count, most] = [names.length, Number(byId("adding").dataset.maxSeats)];
  /** @type {HTMLTextAreaElement} */ (byId("chosen")).value = names.join("\n");
  byId("add").toggleAttribute("disabled", count === 0 || count > most);
  setText(byId("tally"), gettext("%(count)s ticked", { count }));
  tell("refusal", count > most ? gettext("A room has at most %(most)s seats.", { most }) : "");
}

function request() {
  const body = new FormData();
  const [chosen] = file.files ?? [];
  // One byte too many is enough for the server to name the limit.
  const enough = Number(source.dataset.maxBytes) + 1;
  if (chosen) body.set("file", chosen.slice(0, enough), "list");
  else body.set("names", pasted.value.slice(0, enough));
  for (const [name, values] of choices) for (const value of values) body.append(name, value);
  return body;
}

/** @param {string} page */
function show(page) {
  const fresh = new DOMParser().parseFromString(page, "text/html").getElementById("preview");
  const focused = document.activeElement?.id ?? "";
  const wasOpen = preview.querySelector("#columns[open]");
  const scrolled = preview.querySelector("#column-scroller")?.scrollLeft ?? 0;
  fill(preview, ...(fresh?.children ?? []));
  preview.hidden = false;
  for (const { line, tick, name, id } of nameRows()) {
    if (id) id.value = editedIds.get(line.dataset.entry) ?? id.value;
    const edit = edits.get(line.dataset.entry);
    if (!edit) continue;
    name.value = edit.name;
    tick.checked = edit.ticked ?? tick.checked;
  }
  if (wasOpen && choices.size) byId("columns").toggleAttribute("open", true);
  byId("column-scroller").scrollLeft = scrolled;
  document.getElementById(focused)?.focus({ preventScroll: true });
  countTicked();
}

/** Gives whether the preview is new. */
async function read() {
  const turn = ++latest;
  preview.setAttribute("aria-busy", "true");
  preview.querySelector("#add")?.toggleAttribute("disabled", true);
  const answer = await postForJson(location.pathname, request()).catch((error) => ({ error }));
  if (turn !== latest) return false;
  preview.removeAttribute("aria-busy");
  const trouble = answer.error ? messageOf(answer.error) : "";
  if (!trouble) show(answer.page);
  else if (choices.size) countTicked();
  else preview.hidden = true;
  tell(choices.size && trouble ? "refusal" : "trouble", trouble);
  byId("read").classList.toggle("primary", preview.hidden);
  return !trouble;
}

async function start() {
  choices = new Map();
  edits.clear();
  if (!(await read())) return;
  byId("count").focus({ preventScroll: true });
  preview.scrollIntoView({ block: "start" });
}

/** @param {HTMLElement} group */
function choose(group) {
  const name = group.dataset.choice ?? "";
  /** @type {NodeListOf<HTMLInputElement | HTMLOptionElement>} */
  const chosen = group.querySelectorAll(":checked");
  for (const other of DEPENDENT.get(name) ?? []) choices.delete(other);
  if (name === "keep" || !choices.has("keep")) editedIds.clear();
  choices.set(
    name,
    [...chosen].map((each) => each.value),
  );
  read();
}

/** @param {HTMLFormElement} form */
async function add(form) {
  byId("add").toggleAttribute("disabled", true);
  try {
    const { added, next } = await postForJson(location.pathname, new FormData(form));
    source.hidden = preview.hidden = true;
    tell("added", added);
    // Said here, so that no message is left on the room's page and the projector.
    setTimeout(() => location.replace(next), CONFIRMATION_MILLISECONDS);
  } catch (error) {
    countTicked();
    tell("refusal", messageOf(error));
  }
}

source.addEventListener("submit", (event) => {
  event.preventDefault();
  start();
});
file.addEventListener("change", () => {
  if (file.files?.length) start();
});
pasted.addEventListener("input", (event) => {
  file.value = "";
  if (event instanceof InputEvent && event.inputType === "insertFromPaste") start();
  else byId("read").classList.add("primary");
});

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    const carried = event instanceof DragEvent ? event.dataTransfer : null;
    if (!carried?.types.includes("Files")) return;
    event.preventDefault();
    byId("drop").classList.toggle("is-target", type === "dragover");
    if (type !== "drop") return;
    file.files = carried.files;
    start();
  });
}

preview.addEventListener("change", ({ target }) => {
  const group = target instanceof Element && target.closest("[data-choice]");
  if (group instanceof HTMLElement) choose(group);
});
preview.addEventListener("input", ({ target }) => {
  const row = nameRows().find(({ line }) => target instanceof Node && line.contains(target));
  if (!row) return;
  const { line, tick, name, id } = row;
  if (id && target === id) editedIds.set(line.dataset.entry, id.value);
  const ticked = target === tick ? tick.checked : edits.get(line.dataset.entry)?.ticked;
  edits.set(line.dataset.entry, { ticked, name: name.value });
  countTicked();
});
preview.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.target instanceof HTMLFormElement) add(event.target);
});

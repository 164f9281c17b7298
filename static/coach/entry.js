/** The page on which a match that was played over the board is entered, turn by turn. */

import { ask, confirmed } from "../common/dialog.js";
import { byId, html } from "../common/dom.js";
import { messageOf } from "../common/fetch-json.js";
import { gettext } from "../common/i18n.js";
import { mountTabs } from "../common/widgets.js";
import { decider } from "../play/backgammon/position.js";
import { colourName, sizeText, statusText } from "../play/backgammon/wording.js";
import { Draft, TERMS } from "./entry-draft.js";
import { drawLines } from "./entry-list.js";
import { drawPlayerCards, mountStudy } from "./study.js";
import { uploadMatch } from "./upload.js";

/** @import { Standing } from "./entry-draft.js" */

const RESIGNATIONS = ["resign single", "resign gammon", "resign backgammon"];

const draft = new Draft();
const selectTab = mountTabs(byId("tabs"));
const study = mountStudy((action) => enter(action.replace(/^move /, "")), press);
const input = /** @type {HTMLInputElement} */ (byId("turn"));
const terms = /** @type {HTMLFormElement} */ (byId("match"));
const openers = [...byId("opener").querySelectorAll("input")];
const dice = [...byId("dice").querySelectorAll("button")];
/** @type {Standing | null} */
let standing = null;
/** Whoever types ahead of the server is served in order. */
let queue = Promise.resolve();
/** Counts faults. What was typed ahead of one would land on the wrong turn, and is dropped. */
let faults = 0;

const names = () =>
  [draft.terms.first, draft.terms.second].map((name, seat) => name.trim() || colourName(seat));
const opener = () => Number(openers[1].checked);

/** @param {string | null} fault */
function showFault(fault) {
  byId("fault").textContent = fault;
  byId("fault").hidden = !fault;
  if (fault) faults += 1;
}

/**
 * @param {() => Promise<Standing | void>} step
 * @param {() => void} [failed]
 */
function run(step, failed = () => {}) {
  const known = faults;
  queue = queue.then(async () => {
    if (known !== faults) return;
    let fault = null;
    try {
      const answer = await step();
      standing = answer ?? standing;
      fault = answer?.fault ?? null;
    } catch (error) {
      fault = messageOf(error);
    }
    showFault(fault);
    if (fault) failed();
    draw();
  });
}

/** @param {(count: number) => number} target gets the number of turns so far */
const goTo = (target) => run(() => draft.goTo(target(draft.lines.length)));

/**
 * @param {string} text
 * @param {{seat?: number, failed?: () => void}} [how]
 */
function enter(text, { seat, failed } = {}) {
  const starts = opener();
  const due = () => (standing?.view.phase === "opening" ? starts : (standing?.view.turn ?? 0));
  if (!draft.lines.length) selectTab("turns");
  run(() => draft.enter(seat ?? due(), text), failed);
}

function draw() {
  if (!standing) return;
  const { view, legal } = standing;
  const { phase } = view;
  study.show(view, names(), 0);
  study.board.offer(legal.steps || decider(view) !== null ? legal : null);
  byId("opener").hidden = phase !== "opening";
  byId("dice").hidden = phase === "over";
  byId("ending").hidden = phase !== "over";
  for (const die of dice) {
    die.disabled = !["opening", "roll", "dice"].includes(phase);
    die.setAttribute("aria-pressed", "false");
  }
  for (const each of document.querySelectorAll("#save, [data-review]")) {
    each.toggleAttribute("disabled", !draft.lines.length);
  }
  byId("undo").toggleAttribute("disabled", !draft.lines.length);
  byId("redo").toggleAttribute("disabled", !draft.later.length);
  byId("resign").toggleAttribute("disabled", !["roll", "dice", "move"].includes(phase));
  input.placeholder = phase === "move" ? "8/5 6/5" : "31 8/5 6/5";
  drawNames();
}

function drawNames() {
  if (!standing) return;
  const { view, lines } = standing;
  const seating = { names: names(), you: null };
  const opens = view.phase === "opening";
  byId("status").textContent = opens
    ? gettext("Game %(number)s: who opens?", { number: view.game + 1 })
    : statusText(view, seating);
  byId("opener")
    .querySelectorAll("bdi")
    .forEach((label, seat) => (label.textContent = seating.names[seat]));
  // Between games, the view's Crawford flag is the finished game's.
  drawPlayerCards({ ...view, crawford: view.crawford && !opens }, seating.names, 0);
  drawLines(byId("lines"), { lines, later: draft.later, seating }, (count) => goTo(() => count));
}

/** @param {string} key one that the board has not used, or one in the empty field */
function press(key) {
  const step = { ArrowUp: -1, ArrowDown: 1 }[key];
  const seat = ["ArrowLeft", "ArrowRight"].indexOf(key);
  if (step) goTo((count) => count + step);
  else if (seat >= 0) openers[seat].checked = true;
  else if (/^\w$/.test(key)) input.focus();
  return Boolean(step) || seat >= 0;
}

/** @param {HTMLButtonElement} die */
function tapDie(die) {
  const first = dice.find((each) => each.getAttribute("aria-pressed") === "true");
  (first ?? die).setAttribute("aria-pressed", String(!first));
  if (first) enter(first.value + die.value);
}

async function resign() {
  const answers = [0, 1].flatMap((seat) =>
    RESIGNATIONS.map((action, index) => ({
      label: `${names()[seat]}: ${sizeText(index + 1)}`,
      value: { seat, action },
    })),
  );
  const answer = await ask(gettext("Resignation"), gettext("Who resigns, and what?"), answers);
  if (answer) enter(answer.action, answer);
}

async function save() {
  const file = await draft.file();
  html("a", { href: URL.createObjectURL(file), download: file.name }).click();
}

async function review() {
  location.assign((await uploadMatch(await draft.file(), "")).review);
}

async function startAnew() {
  const warning = gettext("The turns that you have entered are deleted from this browser.");
  const isEmpty = !draft.lines.length && !draft.later.length;
  if (isEmpty || (await confirmed(gettext("New match"), warning, gettext("Delete")))) {
    run(() => draft.clear());
  }
}

function termFields() {
  return /** @type {(keyof typeof TERMS)[]} */ (Object.keys(TERMS)).map((name) => {
    const field = /** @type {HTMLInputElement} */ (terms.elements.namedItem(name));
    const property = field.type === "checkbox" ? "checked" : "value";
    return /** @type {const} */ ([name, field, property]);
  });
}

function showDraft() {
  for (const [name, field, property] of termFields()) {
    Reflect.set(field, property, draft.terms[name]);
  }
  terms.dataset.play = draft.terms.points === "0" ? "money" : "match";
  goTo((count) => count);
}

function mountTerms() {
  for (const [name, field, property] of termFields()) {
    field.addEventListener("input", () => {
      draft.setTerm(name, field[property]);
      terms.dataset.play = draft.terms.points === "0" ? "money" : "match";
      if (["points", "jacoby", "beavers"].includes(name)) goTo((count) => count);
      else drawNames();
    });
  }
  terms.addEventListener("submit", (event) => event.preventDefault());
}

byId("typing").addEventListener("submit", (event) => {
  event.preventDefault();
  const text = input.value.trim();
  input.value = "";
  if (text) enter(text, { failed: () => (input.value = text) });
  else study.board.press("Enter");
});
input.addEventListener("keydown", (event) => {
  if (!input.value && event.key.startsWith("Arrow") && press(event.key)) event.preventDefault();
});
for (const die of dice) die.addEventListener("click", () => tapDie(die));
for (const each of document.querySelectorAll("[data-review]")) {
  each.addEventListener("click", () => run(review));
}
byId("undo").addEventListener("click", () => goTo((count) => count - 1));
byId("redo").addEventListener("click", () => goTo((count) => count + 1));
byId("resign").addEventListener("click", resign);
byId("save").addEventListener("click", () => run(save));
byId("new").addEventListener("click", startAnew);
mountTerms();
if (draft.lines.length) selectTab("turns");
// On a phone, the focus would bring up a keyboard over the board.
if (matchMedia("(pointer: fine)").matches) {
  input.focus();
  byId("opener").addEventListener("change", () => input.focus());
}
draft.followOtherTabs(() => addEventListener("focus", showDraft, { once: true }));
showDraft();

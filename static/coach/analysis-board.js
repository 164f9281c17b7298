/** The analysis board. The page's address always names the position on show. */

import { byId, fill, html } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { linkField, mountTabs } from "../common/widgets.js";
import { decider, xgidOf } from "../play/backgammon/position.js";
import { colourName } from "../play/backgammon/wording.js";
import { PLIES, ask, boardAddress, evaluate } from "./api.js";
import { CubeExplained } from "./cube-explained.js";
import { DeepEvaluation } from "./deep-evaluation.js";
import { Editor, rollValue } from "./editor.js";
import { drawKeeping } from "./keeping.js";
import { mountRollout } from "./rollout.js";
import { complain, drawPlayerCards, mountStudy } from "./study.js";
import { VerdictPanel } from "./verdict.js";

/** @import { Described, Judged } from "./types.js" */

const OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:-1:31:0:0:0:0:10";

const control = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (byId(id));
const form = (/** @type {string} */ id) => /** @type {HTMLFormElement} */ (byId(id));

const seating = { names: [0, 1].map(colourName), you: null };
const selectTab = mountTabs(byId("tabs"));
const study = mountStudy(act, () => false);
const cube = new CubeExplained((id) => load({ id }));
const verdict = new VerdictPanel(byId("verdict"), study.board, cube);
const deep = new DeepEvaluation(byId("deepening"));
const editor = new Editor(byId("editor"), form("set-up"), (view) => {
  drawPlayerCards(view, seating.names, near);
  control("id").value = editor.id;
});
const offerRollout = mountRollout(form("rollout"), drawLinks);
/** @type {Described | null} */
let position = null;
/** @type {Judged | null} */
let presented = null;
let near = 0;
/** These count requests, so that a slow answer never replaces a later one. */
let [loads, judgements] = [0, 0];

/**
 * Programs copy a diagram or an analysis along with the ID.
 * @param {string} text
 */
function idIn(text) {
  const gnubg = /Position[ -]ID\s*:\s*(\S{14})[^]*?Match[ -]ID\s*:\s*(\S{12})/i.exec(text);
  const joined = /(?:^|[^\w+/])([A-Za-z\d+/]{14}:[A-Za-z\d+/]{12})(?![\w+/])/.exec(text);
  const xgid = /XGID=\S*\w/i.exec(text);
  return xgid?.[0] ?? gnubg?.slice(1).join(":") ?? joined?.[1] ?? text.trim();
}

/**
 * @param {Parameters<typeof ask>[1]} wanted
 * @param {{action?: string, cubeless?: string, facing?: boolean, remember?: boolean}} [how]
 *   `action` is taken first; `facing` puts whoever decides at the bottom
 */
async function load(wanted, { facing = false, remember = true, ...more } = {}) {
  const request = (loads += 1);
  /** @type {Described | undefined} */
  const found = await ask("position", wanted, more).catch(complain);
  if (request !== loads) return;
  if (!found) return byId("editor").hidden ? showBoard() : selectTab("set-up");
  if (remember && found.id !== position?.id) history.pushState(null, "", boardAddress(found));
  position = found;
  if (facing) near = decider(found.view) ?? 0;
  control("id").value = found.id;
  control("roll").value = found.view.phase === "doubled" ? "D" : rollValue(found.view.dice);
  control("play-id").value = found.id;
  control("play-cubeless").value = found.view.cube === null ? "1" : "";
  control("seat").value = String(decider(found.view));
  complain();
  if (!byId("set-up").hidden) selectTab("evaluation");
  edit(false);
  drawLinks();
  await judge();
}

function showBoard() {
  if (!position) return;
  study.show(position.view, seating.names, near);
  study.board.offer(position.legal);
}

/** @param {string} [action] */
async function judge(action) {
  if (!position) return;
  const request = (judgements += 1);
  presented = null;
  showBoard();
  markBusy(true);
  const plies = Number(control("plies").value);
  const [judged] = await Promise.all([
    evaluate(position, action, Math.min(plies, PLIES)).catch(complain),
    deep.abandon(),
  ]);
  if (request !== judgements) return;
  markBusy(false);
  byId("advance").hidden = !judged?.view.dice;
  if (!judged) return ["verdict", "keeping"].forEach((id) => fill(byId(id)));
  present(judged);
  if (plies <= PLIES) return;
  const deeper = await deep.deepen(judged).catch(complain);
  if (deeper && request === judgements) present(deeper);
}

/**
 * Until the new verdict comes, the buttons would act on the position before.
 * @param {boolean} busy
 */
function markBusy(busy) {
  byId("verdict").setAttribute("aria-busy", String(busy));
  const buttons = document.querySelectorAll("#keeping button, #advance, #rollout .primary");
  for (const button of buttons) button.toggleAttribute("disabled", busy);
}

/** @param {Judged} judged */
function present(judged) {
  presented = judged;
  verdict.show(judged, seating);
  fill(byId("keeping"), drawKeeping(judged));
  offerRollout(judged);
}

/** An XGID cannot say that there is no cube, so that lasts until the cube is used. */
function loadEdited() {
  const cubeless = position?.view.cube === null && !editor.usesCube;
  load({ id: editor.id }, { cubeless: cubeless ? "1" : undefined });
}

/** @param {string} action taken on the board: a play is judged, and the cube moves on */
function act(action) {
  if (!position) return;
  if (action === "roll") setRoll([0, 0].map(() => 1 + Math.floor(6 * Math.random())).join(""));
  else if (["double", "take"].includes(action)) load(position, { action });
  else judge(action);
  selectTab("evaluation");
}

/** @param {string} roll two dice, "00" for none, or "D" for a double */
function setRoll(roll) {
  if (!position) return;
  const { view, rules } = position;
  const dice = Number(roll) ? [...roll].map(Number) : null;
  load({ view, id: xgidOf({ ...view, dice, phase: roll === "D" ? "doubled" : "roll" }, rules) });
}

/** @param {boolean} editing */
function edit(editing) {
  byId("editor").hidden = !editing;
  byId("board").hidden = editing;
  if (editing && position) editor.open(position, near);
}

function drawLinks() {
  if (!position) return;
  const texts = {
    [gettext("Link to this position")]: location.href,
    XGID: position.id,
    "GNUBG ID": position.gnubg_id,
  };
  const fields = Object.entries(texts).map(([label, text]) =>
    html(
      "div",
      { class: "field" },
      html("span", { class: "label" }, label),
      linkField(label, text),
    ),
  );
  fill(byId("links"), ...fields);
}

async function loadAddress() {
  const query = new URLSearchParams(location.search);
  // A GNUBG ID's plus signs arrive as spaces from a link that was put together by hand.
  const id = query.get("id")?.replaceAll(" ", "+") || OPENING;
  const cubeless = query.get("cubeless") ?? undefined;
  if (query.has("rollout") && !position) selectTab("rollout");
  await load({ id }, { cubeless, facing: !position, remember: false });
  if (position || id === OPENING) return;
  // The link is broken. Its message stays, over a board that works.
  const message = byId("problem").textContent;
  await load({ id: OPENING }, { remember: false });
  control("id").value = id;
  complain(message);
}

/**
 * @param {string} id
 * @param {() => void} submit
 */
function onSubmit(id, submit) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
}

onSubmit("paste", () => {
  const { value } = control("id");
  if (!byId("editor").hidden && value === editor.id) loadEdited();
  else load({ id: idIn(value) }, { facing: true });
});
onSubmit("set-up", loadEdited);
byId("tabs").addEventListener("click", () => {
  const [wanted, editing] = [!byId("set-up").hidden, !byId("editor").hidden];
  if (wanted && !editing) edit(true);
  if (editing && !wanted) loadEdited();
});
document.addEventListener("paste", (event) => {
  const typing = event.target instanceof Element && event.target.closest("input:not(#id), dialog");
  const text = event.clipboardData?.getData("text") ?? "";
  if (typing || !text) return;
  event.preventDefault();
  control("id").value = idIn(text);
  form("paste").requestSubmit();
});
byId("roll").addEventListener("change", () => setRoll(control("roll").value));
byId("plies").addEventListener("change", () => judge());
byId("advance").addEventListener(
  "click",
  () => position && load(position, { action: verdict.picked }),
);
byId("flip").addEventListener("click", () => {
  near = 1 - near;
  if (!byId("editor").hidden) return editor.face(near);
  showBoard();
  if (presented) verdict.show(presented, seating);
});
byId("id").addEventListener("focus", () => control("id").select());
addEventListener("popstate", loadAddress);
loadAddress();

/** The page that asks the bot about a typed board. */

import { byId, fill } from "../../common/dom.js";
import { fetchJson, messageOf } from "../../common/fetch-json.js";
import { gettext } from "../../common/i18n.js";
import { BoardEditor } from "./board-editor.js";
import { arrow, directionName } from "./art.js";
import { isDirection, slide } from "./slide.js";
import { mountThinking } from "./panels.js";

/** @import { Decision } from "../../live/protocol.js" */
/** @typedef {{cells?: string[], decision?: Decision | null, error?: string}} Answer */

const TYPING_MILLISECONDS = 300;
const EXAMPLE = "2 0 0 0/4 0 0 2/16 8 4 0/256 128 64 8";

const editor = new BoardEditor(byId("board"));
const drawThinking = mountThinking(byId("thinking"));
const size = /** @type {HTMLSelectElement} */ (byId("size"));
const spawn = /** @type {HTMLInputElement} */ (byId("id_spawn"));
const pasted = /** @type {HTMLTextAreaElement} */ (byId("pasted"));
/** @type {string | undefined} */
let advised;
/** @type {string[]} The board as the server read it, where "2k" is 2048. */
let understood = [];
let question = 0;
let timer = 0;

/**
 * @param {URLSearchParams} query
 * @returns {Promise<Answer>}
 */
function fetchAnswer(query) {
  const url = `${byId("advice").dataset.url}?${query}`;
  return fetchJson(url).catch((error) => ({ error: messageOf(error) }));
}

/** @param {Answer} answer */
function present({ cells, decision, error }) {
  const action = (advised = decision?.action);
  understood = cells ?? [];
  const empty = cells?.every((cell) => cell === "0");
  const none = empty ? gettext("Type some tiles") : gettext("No moves left");
  if (isDirection(action)) fill(byId("verdict"), arrow(action), directionName(action));
  else fill(byId("verdict"), error ? gettext("No advice yet") : none);
  fill(byId("problem"), error);
  drawThinking(decision ?? null);
  byId("follow").toggleAttribute("disabled", !decision);
  byId("advice").removeAttribute("aria-busy");
}

/**
 * @param {string | null} text a board in any notation, or null for the one in the editor
 * @param {number} [delay]
 */
function ask(text, delay = 0) {
  const mine = ++question;
  byId("advice").setAttribute("aria-busy", "true");
  byId("follow").toggleAttribute("disabled", true);
  clearTimeout(timer);
  timer = setTimeout(async () => {
    const query = new URLSearchParams({ board: text ?? editor.text, spawn: spawn.value });
    const answer = await fetchAnswer(query);
    if (mine !== question) return;
    if (answer.cells && text !== null) editor.cells = answer.cells;
    size.value = String(editor.size);
    if (!answer.error) history.replaceState(null, "", `?${query}`);
    present(answer);
  }, delay);
}

function follow() {
  const slid = isDirection(advised) && slide(understood.map(Number), advised);
  if (!slid) return;
  editor.cells = slid.cells.map((tile) => BigInt(tile).toString());
  present({});
  fill(byId("verdict"), gettext("Type the new tile"));
}

byId("board").addEventListener("input", () => ask(null, TYPING_MILLISECONDS));
byId("board").addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text") ?? "";
  if (!/\d\D+\d/.test(text)) return;
  event.preventDefault();
  ask((pasted.value = text));
});
pasted.addEventListener("input", () => {
  ask(pasted.value.trim() ? pasted.value : null, TYPING_MILLISECONDS);
});
spawn.addEventListener("input", () => ask(null, TYPING_MILLISECONDS));
size.addEventListener("change", () => {
  editor.resize(Number(size.value));
  ask(null);
});
byId("clear").addEventListener("click", () => {
  editor.cells = editor.cells.map(() => "0");
  ask(null);
});
byId("follow").addEventListener("click", follow);
editor.resize(Number(size.value));
ask(new URLSearchParams(location.search).get("board") ?? EXAMPLE);

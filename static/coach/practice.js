/** The page that poses a set of a visitor's errors or saved positions. Its address names the set. */

import { announce, byId, fill, html } from "../common/dom.js";
import { fetchJson, postForJson } from "../common/fetch-json.js";
import { formatNumber, gettext, ngettext } from "../common/i18n.js";
import { decider } from "../play/backgammon/position.js";
import { colourName, distinctNames, statusText } from "../play/backgammon/wording.js";
import { boardAddress } from "./api.js";
import { CubeExplained } from "./cube-explained.js";
import { choiceText, rulesText } from "./grades.js";
import { drawKeeping } from "./keeping.js";
import { complain, mountStudy, revealPanel } from "./study.js";
import { VerdictPanel } from "./verdict.js";

/** @import { Described } from "./types.js" */

/** @typedef {{action: string, loss: number}} Choice */
/** @typedef {{kind: string, note?: string, then?: Choice, review?: string}} Origin */
/** @typedef {Described & {players: string[] | null, answer: string}} Problem */

const study = mountStudy(answer, press);
const verdict = new VerdictPanel(byId("verdict"), study.board, new CubeExplained());
const nextButton = byId("next");
/** @type {Problem | null} */
let problem = null;
/** @type {number | null} How many positions have been answered before their time, if asked for. */
let ahead = null;
let requests = 0;

/** @param {string} key */
function press(key) {
  const goesOn = [" ", "Enter", "n"].includes(key) && !nextButton.hasAttribute("disabled");
  if (goesOn) nextButton.click();
  return goesOn;
}

/** @param {Problem} posed */
function show({ view, players }) {
  const names = players ? distinctNames(players) : [0, 1].map(colourName);
  const seating = { names, you: decider(view) ?? 0 };
  study.show(view, seating.names, seating.you);
  return seating;
}

/** @param {number} count */
function showDue(count) {
  byId("due").textContent = ngettext("%(count)s due", "%(count)s due", count);
}

async function pose() {
  nextButton.toggleAttribute("disabled", true);
  const [request, query] = [(requests += 1), new URLSearchParams(location.search)];
  if (ahead !== null) query.set("ahead", String(ahead));
  const found = await fetchJson(`/coach/practice/problem?${query}`);
  if (request !== requests) return;
  problem = found.problem;
  if (!problem) ahead = null;
  complain();
  for (const id of ["verdict", "feedback", "keeping"]) fill(byId(id));
  showDue(found.due);
  byId("task").hidden = !problem;
  byId("finished").hidden = Boolean(problem) || !found.total;
  byId("empty").hidden = found.total > 0;
  byId("game").classList.toggle("idle", !problem);
  if (!problem) return fill(byId("status"));
  const task = [statusText(problem.view, show(problem)), rulesText(problem)];
  byId("status").textContent = task.filter(Boolean).join(" · ");
  study.board.offer(problem.legal);
}

/**
 * @param {Problem} posed
 * @param {Origin} origin
 */
function drawOrigin(posed, { kind, note, then, review }) {
  const earlier = then && { play: choiceText(then.action), loss: formatNumber(then.loss, 3) };
  const story = earlier && gettext("In the game: %(play)s, which lost %(loss)s.", earlier);
  const links = html(
    "p",
    { class: "row small" },
    html("span", { class: "badge" }, kind),
    review && html("a", { href: review }, gettext("See it in the match")),
    html("a", { href: boardAddress(posed) }, gettext("Open on the analysis board")),
  );
  const text = story ?? note;
  return [text && html("span", { class: "small note", dir: "auto" }, text), links];
}

/** @param {string} action */
async function answer(action) {
  const posed = problem;
  if (!posed) return;
  const judged = await postForJson(posed.answer, new URLSearchParams({ action })).catch(complain);
  if (posed !== problem) return;
  const seating = show(posed);
  if (!judged) return study.board.offer(posed.legal);
  const { right, then } = judged;
  const missed =
    ahead === null ? gettext("Not yet. This one will come back soon.") : gettext("Not yet.");
  const result = right ? gettext("Right!") : missed;
  // Newer weights may have come to like the old error.
  const foil = then?.action === judged.decision.candidates[0].action ? undefined : then?.action;
  const feedback = html(
    "div",
    { class: `tutor-warning ${right ? "right" : ""}` },
    html("p", {}, result),
    ...drawOrigin(posed, judged),
  );
  if (ahead !== null) ahead += 1;
  complain();
  fill(byId("feedback"), feedback);
  byId("task").hidden = true;
  verdict.show({ ...posed, ...judged, foil }, seating);
  fill(byId("keeping"), drawKeeping({ ...posed, ...judged }));
  nextButton.removeAttribute("disabled");
  showDue(judged.due);
  revealPanel();
  announce(result);
}

function poseNext() {
  pose().catch((error) => {
    complain(error);
    nextButton.removeAttribute("disabled");
  });
}

nextButton.addEventListener("click", poseNext);
byId("anyway").addEventListener("click", () => {
  ahead = 0;
  poseNext();
});
document.getElementById("kind")?.addEventListener("change", ({ target }) => {
  const listed = /** @type {HTMLAnchorElement} */ (byId("listed"));
  const query = new URLSearchParams(listed.search);
  query.set("kind", /** @type {HTMLSelectElement} */ (target).value);
  listed.search = String(query);
  history.replaceState(null, "", listed.search);
  ahead = null;
  poseNext();
});
poseNext();

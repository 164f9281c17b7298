/** The page that poses a visitor's own blunders again. */

import { announce, byId, fill, html } from "../common/dom.js";
import { fetchJson, postForJson } from "../common/fetch-json.js";
import { formatNumber, gettext, ngettext } from "../common/i18n.js";
import { decider } from "../play/backgammon/position.js";
import { distinctNames, statusText } from "../play/backgammon/wording.js";
import { boardAddress } from "./api.js";
import { choiceText, rulesText } from "./grades.js";
import { complain, mountStudy, revealPanel } from "./study.js";
import { VerdictPanel } from "./verdict.js";

/** @import { Described } from "./types.js" */

/** @typedef {Described & {players: string[], answer: string}} Problem */

const study = mountStudy(answer, press);
const verdict = new VerdictPanel(byId("verdict"), study.board);
const kind = /** @type {HTMLSelectElement} */ (byId("kind"));
const nextButton = byId("next");
/** @type {Problem | null} */
let problem = null;

/** @param {string} key */
function press(key) {
  const goesOn = [" ", "Enter", "n"].includes(key) && !nextButton.hasAttribute("disabled");
  if (goesOn) nextButton.click();
  return goesOn;
}

/** @param {Problem} posed */
function show({ view, players }) {
  const seating = { names: distinctNames(players), you: decider(view) ?? 0 };
  study.show(view, seating.names, seating.you);
  return seating;
}

/** @param {number} count */
function showDue(count) {
  byId("due").textContent = ngettext("%(count)s due", "%(count)s due", count);
}

async function pose() {
  nextButton.toggleAttribute("disabled", true);
  const found = await fetchJson(`/coach/practice/problem?kind=${kind.value}`);
  problem = found.problem;
  complain();
  for (const id of ["verdict", "feedback"]) fill(byId(id));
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

/** @param {string} action */
async function answer(action) {
  const posed = problem;
  if (!posed) return;
  const judged = await postForJson(
    posed.answer,
    new URLSearchParams({ action, kind: kind.value }),
  ).catch(complain);
  if (posed !== problem) return;
  const seating = show(posed);
  if (!judged) return study.board.offer(posed.legal);
  const { right, then, review } = judged;
  const result = right ? gettext("Right!") : gettext("Not yet. This one will come back soon.");
  const earlier = { play: choiceText(then.action), loss: formatNumber(then.loss, 3) };
  // Newer weights may have come to like the old blunder.
  const foil = then.action === judged.decision.candidates[0].action ? undefined : then.action;
  const links = html(
    "p",
    { class: "row small" },
    html("a", { href: review }, gettext("See it in the match")),
    html("a", { href: boardAddress(posed) }, gettext("Open on the analysis board")),
  );
  const feedback = html(
    "div",
    { class: `tutor-warning ${right ? "right" : ""}` },
    html("p", {}, result),
    html(
      "span",
      { class: "small" },
      gettext("In the game: %(play)s, which lost %(loss)s.", earlier),
    ),
    links,
  );
  complain();
  fill(byId("feedback"), feedback);
  byId("task").hidden = true;
  verdict.show({ ...posed, ...judged, foil }, seating);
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
kind.addEventListener("change", poseNext);
poseNext();

/** Our agents, to be beaten one after the other. The server judges each try. */

import { announce, button, byId, fill, html, icon, redrawer, setText } from "../common/dom.js";
import { formatNumber, gettext } from "../common/i18n.js";

/** @import { Editor, Ladder, Rung } from "./editor-parts.js" */

const CONFETTI = 28;

/**
 * @param {Rung} rung
 * @param {Ladder} ladder
 */
function goalText({ title, target }, { has_opponent: hasOpponent, games }) {
  const facts = { name: title, target: formatNumber(target), games };
  return hasOpponent
    ? gettext("Next: take %(target)s of %(games)s points from %(name)s. A draw counts half.", facts)
    : gettext("Next: %(name)s averages %(target)s in %(games)s games. You get the same luck.", facts);
}

/**
 * @param {Rung} rung
 * @param {number} achieved
 * @param {Ladder} ladder
 */
function achievedText({ target }, achieved, { has_opponent: hasOpponent }) {
  const facts = {
    achieved: formatNumber(achieved, hasOpponent && achieved % 1 ? 1 : 0),
    target: formatNumber(target),
  };
  return hasOpponent
    ? gettext("Points: %(achieved)s. The goal was %(target)s.", facts)
    : gettext("Mean score: %(achieved)s. The goal was %(target)s.", facts);
}

/**
 * @param {Rung} rung
 * @param {number} at
 * @param {boolean} isNext
 * @param {Ladder} ladder
 */
function drawRung({ title, target, beaten }, at, isNext, ladder) {
  return html(
    "li",
    { class: beaten && "beaten", "aria-current": isNext && "step" },
    html("span", { class: "bot-medal", "aria-hidden": "true" }, beaten ? icon("cup") : String(at + 1)),
    !ladder.has_opponent && html("small", {}, formatNumber(target)),
    html("span", { class: "bot-rung-name" }, title),
    beaten && html("span", { class: "visually-hidden" }, gettext("beaten")),
  );
}

function drawConfetti() {
  const pieces = Array.from({ length: CONFETTI }, (_each, at) => {
    const piece = html("i");
    piece.style.setProperty("--angle", `${(360 * at) / CONFETTI}deg`);
    piece.style.setProperty("--reach", `${5 + ((7 * at) % 6)}rem`);
    return piece;
  });
  return html("span", { class: "bot-confetti", "aria-hidden": "true" }, icon("cup"), ...pieces);
}

/**
 * @param {Editor} editor
 * @param {() => Promise<void>} climb starts a run against the next agent
 */
export function mountLadder({ store, attempt }, climb) {
  const outcome = byId("ladder-outcome");
  const redraw = redrawer(byId("rungs"));
  const opening = store.history.ladder.latest;
  let told = opening && opening.verdict !== null ? opening.id : 0;

  /** @param {Ladder} ladder */
  function tellOutcome(ladder) {
    const { latest, rungs } = ladder;
    const rung = rungs.find(({ agent }) => agent === latest?.agent);
    if (!latest || !rung || latest.verdict === null || latest.id === told) return;
    told = latest.id;
    const [name, next] = [rung.title, rungs.find(({ beaten }) => !beaten)];
    const title = latest.verdict
      ? gettext("Your bot has beaten %(name)s!", { name })
      : gettext("Not yet: %(name)s stays ahead", { name });
    const advice = latest.verdict
      ? !next && gettext("That was the last one. Your bot is at the top of the ladder.")
      : gettext("Watch a replay below, change one thing, and try again.");
    const goOn = latest.verdict && next && gettext("On to %(name)s", { name: next.title });
    outcome.classList.toggle("won", latest.verdict);
    fill(
      outcome,
      latest.verdict && drawConfetti(),
      html("h2", {}, title),
      html("p", { class: "small" }, achievedText(rung, latest.achieved, ladder), " ", advice),
      goOn && button(goOn, () => byId("climb").click(), "small"),
    );
    outcome.hidden = false;
    outcome.scrollIntoView({ block: "nearest" });
    announce(title);
  }

  function draw() {
    const { ladder } = store.history;
    const next = ladder.rungs.find(({ beaten }) => !beaten);
    byId("ladder").hidden = !ladder.rungs.length;
    redraw(ladder.rungs, () => ladder.rungs.map((each, at) => drawRung(each, at, each === next, ladder)));
    setText(byId("ladder-goal"), next ? goalText(next, ladder) : gettext("Your bot has beaten them all."));
    byId("climb").hidden = !next;
    if (next) setText(byId("climb"), gettext("Take on %(name)s", { name: next.title }));
    tellOutcome(ladder);
  }

  byId("climb").addEventListener("click", () => attempt(climb));
  store.addEventListener("history", draw);
  draw();
}

/** Checks a finished game's seed and draws in this browser, and says what it found. */

import { byId, fill, html, icon } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { commitmentOf } from "./chance.js";

/** @import { Page } from "./page.js" */

/** @typedef {{holds: boolean, text: string, details?: HTMLElement}} Finding */
/** @typedef {{seed: string, hash: string, isWitnessed: boolean, seq: number}} Claim */

/**
 * @param {Claim} claim
 * @returns {Finding}
 */
function checkSeed({ seed, hash, isWitnessed }) {
  if (commitmentOf(seed) !== hash) {
    return { holds: false, text: gettext("The seed does not fit the hash that was shown for it.") };
  }
  const text = isWitnessed
    ? gettext("The seed fits the hash that this browser saw before the game ended, so it was not swapped.")
    : gettext("The seed fits its hash. This browser did not see the game in play, so compare the hash with a player’s.");
  return { holds: true, text };
}

/** @param {Finding} finding */
function draw({ holds, text }) {
  return html("p", { class: holds ? "holds" : "fails" }, icon(holds ? "check" : "close"), text);
}

/**
 * @param {HTMLElement} element
 * @param {Page} page
 * @param {Claim} claim
 * @param {string} [drawsUrl] of a module whose `checkDraws(page, claim)` gives a Finding
 */
export async function showCheck(element, page, claim, drawsUrl) {
  const findings = [checkSeed(claim)];
  if (drawsUrl) findings.push(await (await import(drawsUrl)).checkDraws(page, claim));
  const failure = findings.find(({ holds }) => !holds);
  const rest = gettext("Export the game and run “playground verify” on it to check every draw.");
  fill(
    element,
    html("p", { class: "muted" }, gettext("A number, the seed, fixed all chance before the game. Its hash is a fingerprint that no other seed has. This browser has checked:")),
    ...findings.map(draw),
    ...findings.map(({ details }) => details),
    !drawsUrl && html("p", { class: "muted" }, rest),
  );
  element.dataset.verdict = failure ? "fails" : "holds";
  if (!failure) return;
  const warning = gettext("This game fails its check of fairness. %(reason)s", { reason: failure.text });
  byId("notices").append(html("div", { class: "notice", role: "alert" }, warning));
}

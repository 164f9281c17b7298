/** Under a result: the player's best and worst moment, and the level that their PR suggests. */

import { byId, fill, html, icon } from "../../common/dom.js";
import { fetchJson } from "../../common/fetch-json.js";
import { formatNumber, gettext } from "../../common/i18n.js";
import { characters, drawFace } from "./characters.js";
import { costText } from "./plain.js";
import { diceText } from "./wording.js";

/** @import { Decision } from "../../live/protocol.js" */
/** @import { Page } from "./board.js" */
/** @import { View } from "./types.js" */

/** @typedef {{seq: number, view: View, decision: Decision, loss: number}} Moment */
/** @typedef {{seat: number, decisions: number, best: Moment | null, worst: Moment | null}} Own */
/** @typedef {{name: string, title: string, face: string, pr: number}} Level */

/** @param {Moment} moment */
function bestText({ view }) {
  return view.dice
    ? gettext("The best play of %(dice)s", { dice: diceText(view.dice) })
    : gettext("The right choice with the cube");
}

/** @param {Moment} moment */
function worstText({ view, decision: { action, candidates } }) {
  const played = candidates.find((each) => each.action === action);
  if (view.dice && played) {
    const dice = diceText(view.dice);
    return gettext("The play of %(dice)s. %(cost)s", { dice, cost: costText(candidates[0], played) });
  }
  const texts = {
    roll: gettext("It was time to double."),
    double: gettext("It was not the time to double."),
    take: gettext("That double was one to pass."),
    pass: gettext("That double was one to take."),
  };
  return Reflect.get(texts, action) ?? gettext("There was a better choice.");
}

/**
 * @param {Page} page
 * @param {Own} own
 * @param {boolean} named whether to say whose they are
 */
function drawMoments(page, { seat, decisions, best, worst }, named) {
  /** @type {(moment: Moment, picture: string, title: string, text: string) => HTMLElement} */
  const draw = ({ seq }, picture, title, text) => {
    const heading = html("strong", {}, icon(picture), title);
    const tile = html("button", { type: "button", class: "choice" }, heading, html("small", {}, text));
    tile.addEventListener("click", async () => {
      await page.playback.replay.goTo(seq);
      page.revealThinking();
    });
    return tile;
  };
  const flawless = decisions > 0 && html("p", { class: "small" }, gettext("Not a single error!"));
  return [
    named && decisions > 0 && html("h3", { class: `swatch seat-${seat}` }, page.seating.names[seat]),
    best && draw(best, "medal", gettext("Best moment"), bestText(best)),
    worst ? draw(worst, "idea", gettext("Worst moment"), worstText(worst)) : flawless,
  ];
}

/**
 * @param {Page} page
 * @param {Level} level
 */
function drawLevel({ config, connection }, level) {
  const query = new URLSearchParams({ level: level.name, length: String(config.settings.length) });
  const href = `${byId("game-result").dataset.newGame}?${query}`;
  const values = { level: level.title, pr: formatNumber(level.pr, 1) };
  const title = connection.frame?.players.some(({ agent }) => agent === level.name)
    ? gettext("%(level)s suits you for now", values)
    : gettext("Try %(level)s next", values);
  return html(
    "a",
    { class: "choice next-level not-in-class", href },
    drawFace(level),
    html("strong", {}, title),
    html("small", {}, gettext("Your error rate (PR) is %(pr)s.", values)),
  );
}

/**
 * Fills itself once the coach has answered. Whoever would get no hint gets nothing.
 * @param {Page} page
 * @param {number} [game] its number, or else the whole match
 */
export function drawHighlights(page, game) {
  const { frame, you } = page.connection;
  if (!frame?.hints || !you.seats.length) return null;
  const waiting = html("p", { class: "muted small" }, gettext("The coach is looking at your moves…"));
  const element = html("div", { class: "highlights", "aria-busy": "true" }, waiting);

  /** @param {{seats: Own[], level: Level | null}} answer */
  function show({ seats, level }) {
    const moments = seats.flatMap((own) => drawMoments(page, own, seats.length > 1));
    fill(element, ...moments, level && characters.some(Boolean) && drawLevel(page, level));
  }

  fetchJson(`${byId("game-result").dataset.highlights}?game=${game ?? ""}`)
    // A refusal, as in a ranked activity, leaves the result as it is.
    .then(show, () => fill(element))
    .finally(() => element.removeAttribute("aria-busy"));
  return element;
}

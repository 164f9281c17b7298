/** What the projector shows: the way in, the boards, one board, a question, or the winners. */

import { byId, html, redrawer } from "../common/dom.js";
import { gettext, ngettext } from "../common/i18n.js";
import { createAlerts } from "./alerts.js";
import { gridScene } from "./grid.js";
import { createMissingLine } from "./missing.js";
import { podium } from "./podium.js";
import { questionScene } from "./question.js";
import { sceneShifter } from "./scenes.js";
import { spotlightScene } from "./spotlight.js";
import { nameTag } from "./standings.js";
import { isHere } from "./students.js";
import { tileModule } from "./tiles.js";

/** @import { Scene } from "./scenes.js" */
/** @import { Card, Command, HostActivity, HostFrame, Question } from "./types.js" */

/**
 * The activity's title is left out, since it stands above the stage.
 * @param {HostActivity} activity
 * @returns {Card | null | undefined}
 */
function cardOf({ phase, standings, interlude }) {
  if (phase === "closed") {
    const hasPlaces = standings.rows.some(({ place }) => place);
    const text = hasPlaces ? standings.rule : gettext("It ended before anyone had a place.");
    return { title: "", text, standings };
  }
  if (phase === "closing")
    return { title: gettext("Working out the results…"), text: "", standings: null };
  return interlude;
}

/** @returns {Scene<HostFrame>} */
function cardScene() {
  const element = html("div", { class: "cls-card-scene" });
  const redraw = redrawer(element);
  const arrivals = html("div", { class: "cls-arrivals" });
  const drawArrivals = mountArrivals(arrivals);
  /** @param {HostFrame} frame */
  function draw(frame) {
    const { activity } = frame;
    /** @type {Card | null} */
    const card =
      activity &&
      (cardOf(activity) ?? { title: gettext("Getting ready…"), text: "", standings: null });
    if (!card) return;
    redraw(card, () => [
      card.title && html("h2", {}, card.title),
      card.standings && podium(card.standings),
      card.text && html("p", { class: "muted" }, card.text),
      card.line_up && arrivals,
    ]);
    if (card.line_up) drawArrivals(frame);
  }
  return { element, draw };
}

/**
 * @param {import("../live/board.js").BoardDescriptor} game
 * @param {Question} question
 * @returns {Scene<HostFrame>}
 */
function wallQuestion(game, question) {
  const { element, draw } = questionScene(game, question);
  return { element, draw: ({ activity }) => draw(activity) };
}

/**
 * @param {HTMLElement} element
 * @returns {(frame: HostFrame) => void}
 */
function mountArrivals(element) {
  const redraw = redrawer(element);
  return ({ students }) => {
    const here = students.filter(isHere);
    const count = ngettext("%(count)s student is here", "%(count)s students are here", here.length);
    redraw(here, () => [
      html("h2", {}, here.length ? count : gettext("Waiting for students…")),
      html("ul", {}, ...here.map(({ name, bot }) => html("li", {}, nameTag(name, Boolean(bot))))),
    ]);
  };
}

/**
 * @param {Command} command
 * @returns {(frame: HostFrame) => void}
 */
export function mountStage(command) {
  /** @type {ReturnType<typeof sceneShifter<HostFrame>>} */
  const shift = sceneShifter(byId("scene"));
  const drawArrivals = mountArrivals(byId("arrivals"));
  const [alerts, missing] = [createAlerts(command), createMissingLine()];
  byId("welcome").before(alerts.element);
  byId("scene").after(missing.element);
  /** @type {HostFrame} */
  let latest;

  /**
   * @param {HostActivity} activity
   * @returns {[string, () => Scene<HostFrame>]}
   */
  function sceneOf(activity) {
    const { folder, question, spotlight } = activity;
    const game = tileModule(folder, () => draw(latest));
    if (!game || question === null || cardOf(activity)) return ["card", cardScene];
    if (question) return [`question ${question.number}`, () => wallQuestion(game, question)];
    if (spotlight) return [`bout ${spotlight.bout}`, () => spotlightScene(game, activity, command)];
    return ["grid", () => gridScene(game, (bout) => command("enlarge", { bout }))];
  }

  /** @param {HostFrame} frame */
  function draw(frame) {
    const { activity } = (latest = frame);
    byId("welcome").hidden = Boolean(activity);
    byId("scene").hidden = !activity;
    byId("paused").hidden = !frame.room.paused;
    alerts.draw(frame);
    missing.draw(frame);
    if (!activity) return drawArrivals(frame);
    const [key, build] = sceneOf(activity);
    shift(`${activity.id} ${key}`, build, frame);
  }

  return draw;
}

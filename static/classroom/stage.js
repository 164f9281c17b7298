/** The wall: which scene it shows, and the line above it. */

import { byId, html, redrawer, setText } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { createAlerts, createMissingLine } from "./alerts.js";
import { mountArrivals } from "./arrivals.js";
import { gridScene } from "./grid.js";
import { openingScene } from "./opening.js";
import { WINNER_SECONDS, podium } from "./podium.js";
import { questionScene } from "./question.js";
import { raceScene, standingsScene } from "./race.js";
import { mountCountdown } from "./room.js";
import { boardOf, emptyScene, lessonScenes, sceneSwitcher } from "./scenes.js";
import { throwConfetti } from "./show.js";
import { spotlightScene } from "./spotlight.js";
import { play } from "./wall-sound.js";

/** @import { Scene } from "./scenes.js" */
/** @import { Card, Command, HostActivity, HostFrame, Lesson, Question } from "./types.js" */

/**
 * A scene's key and how to build it. A `bold` one fills the wall with colour.
 * @typedef {{key: string, build: () => Scene<HostFrame>, bold?: boolean}} Choice
 */

/**
 * The activity's title is left out, since it stands above the stage.
 * @param {HostActivity} activity
 * @returns {Card | null | undefined}
 */
function cardOf({ format, phase, standings, interlude, question }) {
  /** @param {string} title */
  const waiting = (title) => ({ title, text: "", standings: null });
  if (phase === "closed") {
    const hasPlaces = standings.rows.some(({ place }) => place);
    if (hasPlaces) return { title: "", text: standings.rule, standings };
    if (format === "free" || format === "poll") return waiting(gettext("Nobody won this time."));
    return { title: "", text: gettext("It ended before anyone had a place."), standings };
  }
  if (phase === "closing") return waiting(gettext("Working out the results…"));
  return question === null ? waiting(gettext("Getting ready…")) : interlude;
}

/**
 * @param {Card} first
 * @returns {Scene<HostFrame>}
 */
function cardScene(first) {
  const element = html("div", { class: "cls-card-scene" });
  const redraw = redrawer(element);
  const arrivals = html("div", { class: "cls-arrivals" });
  const drawArrivals = mountArrivals(arrivals);
  /** @param {HostFrame} frame */
  function draw(frame) {
    const card = frame.activity && cardOf(frame.activity);
    if (!card) return;
    redraw(card, () => [
      card.title && html("h2", {}, card.title),
      card.standings && podium(card.standings),
      card.line_up && arrivals,
      card.text && html("p", { class: "cls-footnote" }, card.text),
    ]);
    if (card.line_up) drawArrivals(frame);
  }
  if (!first.standings?.rows.some(({ place }) => place)) return { element, draw };
  return { element, draw, tune: "podium", celebrate: () => throwConfetti(WINNER_SECONDS) };
}

/**
 * @param {import("../live/board.js").BoardDescriptor} game
 * @param {Question} question
 * @returns {Scene<HostFrame>}
 */
function wallQuestion(game, question) {
  const { element, draw: drawQuestion } = questionScene(game, question);
  let votes = Infinity;
  /** @param {HostFrame} frame */
  function draw({ activity }) {
    const answered = activity?.answered ?? 0;
    if (answered > votes) play("vote");
    votes = answered;
    drawQuestion(activity);
  }
  return { element, draw, tune: question.ranking ? "reveal" : "question" };
}

/**
 * @param {HostActivity} activity
 * @param {Command} command
 * @param {() => void} whenLoaded
 * @returns {Choice | null} null while the game's board loads
 */
function activityScene(activity, command, whenLoaded) {
  const { id, stage, question, spotlight, tiles } = activity;
  const [key, card] = [`${id} ${stage}`, cardOf(activity)];
  const isEnlarged = spotlight && tiles?.some(({ bout }) => bout === spotlight.bout);
  if (activity.shows_standings && !isEnlarged) {
    return { key: `${key} standings`, build: () => standingsScene((frame) => frame.activity) };
  }
  if (card) return { key: `${key} card`, build: () => cardScene(card), bold: true };
  const game = boardOf(activity.folder, whenLoaded);
  if (!game) return null;
  if (question) return { key: `${key} question`, build: () => wallQuestion(game, question) };
  if (isEnlarged) {
    const build = () => spotlightScene(game, activity, command);
    return { key: `${id} bout ${spotlight.bout}`, build };
  }
  const enlarge = (/** @type {number} */ bout) => command("enlarge", { bout });
  if (!activity.boards) return { key: `${id} race`, build: () => raceScene(enlarge) };
  return { key: `${id} grid`, build: () => gridScene(game, enlarge) };
}

/**
 * @param {HostFrame} frame
 * @param {Command} command
 * @param {() => void} whenLoaded
 * @returns {Choice | null} null while its script loads
 */
function sceneOf(frame, command, whenLoaded) {
  const { opening, activity, featured, lesson } = frame;
  if (opening) {
    const tune = opening.round ? undefined : "opening";
    const build = () => ({ ...openingScene(() => play("count")), tune });
    return { key: opening.key, build, bold: true };
  }
  if (activity) return activityScene(activity, command, whenLoaded);
  if (featured) {
    return { key: `featured ${featured.feature}`, build: () => standingsScene((each) => each.featured) };
  }
  if (!lesson) return { key: "welcome", build: emptyScene, bold: true };
  const scenes = lessonScenes(whenLoaded);
  return scenes && { key: `lesson ${lesson.scene}`, build: () => scenes.wall(frame, command) };
}

/**
 * What stands above the stage. A lesson's timer also runs during its activities, until they end.
 * @param {HostFrame} frame
 * @returns {Pick<Lesson, "title" | "headline" | "clock">}
 */
function topOf({ opening, activity, featured, lesson }) {
  const clock = activity && activity.phase !== "running" ? undefined : lesson?.clock;
  if (!opening) return { clock, ...(activity ?? featured ?? lesson) };
  const isHeldUp = activity?.phase === "closing";
  return { headline: isHeldUp ? gettext("The last activity is still ending…") : "" };
}

/**
 * @param {Command} command
 * @returns {(frame: HostFrame) => void}
 */
export function mountStage(command) {
  /** @type {ReturnType<typeof sceneSwitcher<HostFrame>>} */
  const showScene = sceneSwitcher(byId("scene"), play);
  const drawArrivals = mountArrivals(byId("arrivals"));
  const drawCountdown = mountCountdown(byId("countdown"));
  const [alerts, missing] = [createAlerts(command), createMissingLine()];
  byId("welcome").before(alerts.element);
  byId("controls").before(missing.element);
  /** @type {HostFrame | undefined} */
  let latest;
  const drawAgain = () => latest && draw(latest);

  /** @param {HostFrame} frame */
  function drawTop(frame) {
    const { room } = frame;
    const { title = room.title, headline = "", clock } = topOf(frame);
    setText(byId("heading"), title || gettext("Your room"));
    byId("heading").classList.toggle("visually-hidden", !title);
    setText(byId("headline"), headline);
    byId("paused").hidden = !room.paused;
    drawCountdown(clock ?? undefined);
  }

  /** @param {HostFrame} frame */
  function draw(frame) {
    const hasBegun = typeof latest?.opening?.seconds === "number" && !frame.opening;
    if (hasBegun && !frame.room.paused) play("go");
    latest = frame;
    drawTop(frame);
    alerts.draw(frame);
    missing.draw(frame);
    const scene = sceneOf(frame, command, drawAgain);
    if (!scene) return;
    const isWelcome = scene.key === "welcome";
    byId("wall").classList.toggle("cls-bold", Boolean(scene.bold));
    byId("welcome").hidden = !isWelcome;
    byId("scene").hidden = byId("code-chip").hidden = isWelcome;
    if (isWelcome) drawArrivals(frame);
    showScene(scene.key, scene.build, frame);
  }

  return draw;
}

/** The wall's stage: how to join, the boards, one board, a question, or the winners. */

import { button, byId, html, icon, redrawer } from "../common/dom.js";
import { gettext, ngettext } from "../common/i18n.js";
import { gridScene } from "./grid.js";
import { questionScene } from "./question.js";
import { sceneSwitcher, boardOf } from "./scenes.js";
import { spotlightScene } from "./spotlight.js";
import { nameTag, podium } from "./standings.js";
import { isHere } from "./students.js";

/** @import { Scene } from "./scenes.js" */
/** @import { Card, Command, HostActivity, HostFrame, Question, Student } from "./types.js" */

const MOST_NAMES = 6;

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
  /** @param {Student} student */
  const arrival = ({ name, bot }) => html("li", {}, nameTag(name, Boolean(bot)));
  return ({ students }) => {
    const here = students.filter(isHere);
    const count = ngettext("%(count)s student is here", "%(count)s students are here", here.length);
    redraw(here, () => [
      html("h2", {}, here.length ? count : gettext("Waiting for students…")),
      html("ul", { class: "plain-list row centred" }, ...here.map(arrival)),
    ]);
  };
}

/**
 * @param {Command} command
 * @returns {(frame: HostFrame) => void}
 */
export function mountStage(command) {
  /** @type {ReturnType<typeof sceneSwitcher<HostFrame>>} */
  const showScene = sceneSwitcher(byId("scene"));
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
    const game = boardOf(folder, () => draw(latest));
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
    showScene(`${activity.id} ${key}`, build, frame);
  }

  return draw;
}

/**
 * @param {string} name
 * @param {string} text
 * @param {HTMLElement} [way]
 */
function alertLine(name, text, way) {
  return html("p", { class: "notice", "data-alert": name }, html("span", {}, text), way);
}

/**
 * What keeps the whole class from going on, above the stage for all to read.
 * @param {Command} command
 */
function createAlerts(command) {
  const element = html("div", { class: "cls-alerts", role: "status" });
  const redraw = redrawer(element);

  /** @param {number} count */
  function waitingGames(count) {
    const text = ngettext(
      "%(count)s game was interrupted and is waiting. Its clocks stand still.",
      "%(count)s games were interrupted and are waiting. Their clocks stand still.",
      count,
    );
    const resume = button(gettext("Resume the games"), () => command("resume"), "primary");
    return alertLine("interrupted", text, resume);
  }

  /** @param {HostFrame} frame */
  function draw({ storage_down: isDown, activity }) {
    const waiting = activity?.tiles?.filter(({ interrupted }) => interrupted).length ?? 0;
    const noStorage = gettext(
      "The server cannot save: its database is down or its disk is full. Play waits until it can.",
    );
    redraw([isDown, waiting], () => [
      isDown && alertLine("storage", noStorage),
      waiting > 0 && waitingGames(waiting),
    ]);
  }
  return { element, draw };
}

/**
 * @param {string} label
 * @param {Student[]} students
 * @param {number} most names to show
 * @param {Element} [mark] what they have beside their names on the boards
 */
function group(label, students, most, mark) {
  const more = students.length - most;
  return (
    students.length > 0 &&
    html(
      "p",
      {},
      html("strong", { class: "badge warm cls-away" }, mark, label),
      ...students.slice(0, most).map(({ name }) => nameTag(name)),
      most > 0 && more > 0 && html("span", {}, gettext("and %(count)s more", { count: more })),
    )
  );
}

/** The line below the stage that tells the host who is missing. */
function createMissingLine() {
  const element = html("div", { class: "cls-missing" });
  const redraw = redrawer(element);

  /** @param {HostFrame} frame */
  function draw({ room, students, activity }) {
    const asked = activity?.phase === "closing" ? [] : students;
    const away = asked.filter(
      (each) => ["seated", "freed"].includes(each.standing) && !isHere(each),
    );
    const unjoined = asked.filter(({ standing }) => standing === "listed");
    // The projector must not show the class list where the class plays under made-up names.
    const most = room.generates_names ? 0 : MOST_NAMES;
    redraw([away, unjoined, most], () => [
      group(gettext("%(count)s away", { count: away.length }), away, MOST_NAMES, icon("away")),
      group(gettext("%(count)s not joined", { count: unjoined.length }), unjoined, most),
    ]);
  }
  return { element, draw };
}

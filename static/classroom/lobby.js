/** A student's page between games: what is going on, questions to answer, and the standings. */

import { ask } from "../common/dialog.js";
import { button, byId, html, redrawer, setText } from "../common/dom.js";
import { reloadWhenServed } from "../common/fetch-json.js";
import { gettext } from "../common/i18n.js";
import { mountParts } from "./lobby-parts.js";
import { lobbyNavigation } from "./navigation.js";
import { openingScene } from "./opening.js";
import { WINNER_SECONDS } from "./podium.js";
import { questionScene } from "./question.js";
import { connectToRoom, mountAsides } from "./room.js";
import { boardOf, emptyScene, lessonScenes, sceneSwitcher } from "./scenes.js";
import { throwConfetti, verdict } from "./show.js";
import { createStandings } from "./standings.js";

/** @import { Scene } from "./scenes.js" */
/** @import { Question, StudentActivity, StudentFrame } from "./types.js" */

const { room = "" } = byId("lobby").dataset;
const { command, connection } = connectToRoom(`/ws/class/${room}/`, draw);
const follow = lobbyNavigation(room);
const [redrawNow, redrawPlaying] = ["now", "playing"].map((id) => redrawer(byId(id)));
const drawAsides = mountAsides(byId("asides"));
const drawParts = mountParts(byId("parts"));
const standings = createStandings();
/** @type {ReturnType<typeof sceneSwitcher<StudentFrame>>} */
const showScene = sceneSwitcher(byId("scene"));
/** @type {StudentFrame} */
let latest;
const drawAgain = () => draw(latest);

/**
 * @param {StudentFrame} frame
 * @returns {[title: string, text: string]}
 */
function messageFor({ me, activity }) {
  if (me?.request) {
    const text = gettext("Tell the host this number to get your seat. Keep this page open.");
    return [gettext("Request %(number)s", { number: me.request }), text];
  }
  if (me?.standing === "waiting") {
    return [gettext("Almost in"), gettext("The host will let you in. Keep this page open.")];
  }
  if (!activity) {
    return [
      gettext("You are in"),
      gettext("Keep this page open. Activities appear by themselves."),
    ];
  }
  const { title, phase, note } = activity;
  if (phase === "running") {
    return [title, note ?? (activity.by_program ? gettext("Your bot is playing.") : "")];
  }
  if (phase === "closing") return [title, gettext("Working out the results…")];
  return [title, gettext("It has ended.")];
}

/** @param {StudentFrame} frame */
function drawNow(frame) {
  const { activity, go, me } = frame;
  const [title, text] = messageFor(frame);
  const back = activity?.plays && !activity.by_program && go?.url;
  const rule = activity?.phase === "running" && activity.rule;
  redrawNow([title, text, rule, back, activity?.may_repeat], () => [
    html("h1", {}, title),
    rule && html("p", {}, rule),
    text && html("p", { class: "muted" }, text),
    back && html("a", { class: "button primary large", href: back }, gettext("Back to your game")),
    activity?.may_repeat && button(gettext("Play again"), () => command("again"), "primary large"),
    me?.standing === "waiting" && button(gettext("Cancel"), () => command("leave"), "quiet"),
  ]);
}

/**
 * @param {StudentActivity} activity
 * @param {number} place
 * @returns {Scene<unknown>}
 */
function placeScene({ title }, place) {
  const cheers = [gettext("You won!"), gettext("Second place!"), gettext("Third place!")];
  const kind = place === 1 ? "winner" : place <= cheers.length ? "medal" : "finished";
  const text = gettext("You finished in place %(place)s.", { place });
  const told = verdict(kind, cheers[place - 1] ?? gettext("Well played"), text);
  const element = html("div", { class: "cls-placing", "data-place": place });
  element.append(html("h1", {}, title), told);
  return { element, draw() {}, celebrate: () => kind !== "finished" && throwConfetti(WINNER_SECONDS) };
}

/**
 * @param {import("../live/board.js").BoardDescriptor} game
 * @param {Question} question
 * @returns {Scene<StudentFrame>}
 */
function answerScene(game, question) {
  const vote = (/** @type {string} */ action) =>
    command("vote", { question: question.number, action });
  const { element, draw: drawQuestion } = questionScene(game, question, vote);
  return { element, draw: ({ activity }) => drawQuestion(activity) };
}

/**
 * @param {StudentFrame} frame
 * @returns {[string, () => Scene<StudentFrame>] | null} null while its script loads
 */
function sceneOf(frame) {
  const { me, activity, opening, lesson } = frame;
  if (opening) return [opening.key, openingScene];
  if (activity?.question) {
    const { id, question, folder } = activity;
    const game = boardOf(folder, drawAgain);
    return game && [`${id} ${question.number}`, () => answerScene(game, question)];
  }
  const own = activity?.standings?.rows.find(({ students }) => me && students.includes(me.id));
  const place = own?.place;
  if (activity?.phase === "closed" && place) {
    return [`${activity.id} place ${place}`, () => placeScene(activity, place)];
  }
  if (activity || !lesson) return ["none", emptyScene];
  const scenes = lessonScenes(drawAgain);
  return scenes && [`lesson ${lesson.scene}`, () => scenes.phone(frame, command)];
}

/**
 * In a lesson, the editor would only lead students away, unless their bots are to play.
 * @param {StudentFrame} frame
 */
function wantsBots({ lesson, opening, activity }) {
  return !lesson || (opening ?? activity)?.format === "shootout";
}

/** @param {StudentFrame} frame */
function drawScene(frame) {
  const { me, activity, opening } = frame;
  const scene = sceneOf(frame);
  if (scene) showScene(...scene, frame);
  const [isStaged, isOver] = [scene?.[0] !== "none", activity?.phase === "closed"];
  // A question or a lesson has the screen to itself. Before a start, a bot may still be entered.
  const isAlone = isStaged && !isOver && !opening;
  byId("scene").hidden = !isStaged;
  byId("now").hidden = isStaged;
  byId("seat").hidden = !me?.code || isAlone;
  byId("parts").hidden = byId("seat").hidden;
  byId("own-bot").hidden = byId("seat").hidden || !wantsBots(frame);
  byId("not-me").hidden = !me?.picked || isAlone || isOver;
}

/** @param {StudentFrame} frame */
function drawPlaying({ activity, opening }) {
  const asking = activity?.question && !activity.question.ranking && !opening ? activity : null;
  byId("playing").hidden = !asking;
  byId("question-rules").hidden = !activity?.question;
  byId("rules-button").dataset.game = activity?.game;
  redrawPlaying([asking?.title], () => [html("strong", {}, asking?.title), " ", asking?.rule]);
}

/** @param {StudentFrame} frame */
function draw(frame) {
  const { me, activity, opening } = (latest = frame);
  if (me?.standing !== "seated" && me?.standing !== "waiting") return void reloadWhenServed();
  follow(frame.go);
  setText(byId("own-name"), me.name);
  setText(byId("own-code"), me.code ?? "");
  setText(byId("room-title"), frame.room.title);
  byId("class-pause").hidden = !frame.room.paused;
  drawNow(frame);
  drawAsides(frame.room.asides.filter(({ part }) => !part));
  drawParts(frame.room.asides.flatMap(({ part }) => (me.code && part) || []));
  drawScene(frame);
  drawPlaying(frame);
  byId("standings").hidden = !activity?.standings?.rows.length || Boolean(opening);
  if (activity?.standings) standings.draw(activity.standings, me.id);
}

byId("standings").append(standings.element);
byId("leave").addEventListener("click", async () => {
  const code = latest.me?.code ?? "";
  const text = latest.me?.picked
    ? gettext(
        "If you have not played yet, your name goes back on the list. Otherwise you need your personal code to come back: %(code)s",
        { code },
      )
    : gettext("Your seat and results stay. To come back, you need your personal code: %(code)s", {
        code,
      });
  const answers = [{ label: gettext("Leave"), value: true }];
  if (await ask(gettext("Leave on this device?"), text, answers)) command("leave");
});
connection.on("error", ({ code }) => code === "no_seat" && reloadWhenServed());

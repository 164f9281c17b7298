/** A student's page between games: what is going on, questions to answer, and the standings. */

import { ask } from "../common/dialog.js";
import { button, byId, html, redrawer, setText } from "../common/dom.js";
import { reloadWhenServed } from "../common/fetch-json.js";
import { gettext } from "../common/i18n.js";
import { lobbyNavigation } from "./navigation.js";
import { questionScene } from "./question.js";
import { connectToRoom, mountAsides } from "./room.js";
import { boardOf, sceneSwitcher } from "./scenes.js";
import { createStandings } from "./standings.js";

/** @import { StudentActivity, StudentFrame } from "./types.js" */

const { room = "" } = byId("lobby").dataset;
const { command, connection } = connectToRoom(`/ws/class/${room}/`, draw);
const follow = lobbyNavigation(room);
const redrawNow = redrawer(byId("now"));
const drawAsides = mountAsides(byId("asides"));
const standings = createStandings();
/** @type {ReturnType<typeof sceneSwitcher<StudentActivity>>} */
const showScene = sceneSwitcher(byId("question"));
/** @type {StudentFrame} */
let latest;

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
  const { title, phase, note, standings: table } = activity;
  if (phase === "running") {
    return [title, note ?? (activity.by_program ? gettext("Your bot is playing.") : "")];
  }
  if (phase === "closing") return [title, gettext("Working out the results…")];
  const place = table?.rows.find(({ students }) => me && students.includes(me.id))?.place;
  return [
    title,
    place ? gettext("You finished in place %(place)s.", { place }) : gettext("It has ended."),
  ];
}

/** @param {StudentFrame} frame */
function drawNow(frame) {
  const { activity, go, me } = frame;
  const [title, text] = messageFor(frame);
  const back = activity?.plays && !activity.by_program && go?.url;
  redrawNow([title, text, back, activity?.may_repeat], () => [
    html("h1", {}, title),
    text && html("p", { class: "muted" }, text),
    back && html("a", { class: "button primary large", href: back }, gettext("Back to your game")),
    activity?.may_repeat && button(gettext("Play again"), () => command("again"), "primary large"),
    me?.standing === "waiting" && button(gettext("Cancel"), () => command("leave"), "quiet"),
  ]);
}

/**
 * @param {StudentActivity | null} activity
 * @returns {boolean} whether there is one on show
 */
function drawQuestion(activity) {
  const question = activity?.question;
  const game = question && boardOf(activity.folder, () => draw(latest));
  byId("question").hidden = !game;
  if (!game) return false;
  const vote = (/** @type {string} */ action) =>
    command("vote", { question: question.number, action });
  const key = `${activity.id} ${question.number}`;
  showScene(key, () => questionScene(game, question, vote), activity);
  return true;
}

/** @param {StudentFrame} frame */
function draw(frame) {
  const { me, activity } = (latest = frame);
  if (me?.standing !== "seated" && me?.standing !== "waiting") return void reloadWhenServed();
  follow(frame.go);
  setText(byId("own-name"), me.name);
  setText(byId("own-code"), me.code ?? "");
  setText(byId("room-title"), frame.room.title);
  byId("seat").hidden = byId("own-bot").hidden = !me.code;
  byId("not-me").hidden = !me.picked || Boolean(activity?.question) || activity?.phase === "closed";
  byId("class-pause").hidden = !frame.room.paused;
  drawNow(frame);
  drawAsides(frame.room.asides);
  byId("now").hidden = drawQuestion(activity);
  byId("standings").hidden = !activity?.standings?.rows.length;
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

/** Connects a page to a student's rooms: it leads to their activities, and shows a pause. */

import { button, byId, html, redrawer, setText } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { Connection } from "../live/connection.js";
import { Call } from "./call.js";
import { createCount } from "./opening.js";
import { connectToRoom, mountCountdown } from "./room.js";
import { throwConfetti } from "./show.js";

/** @import { StudentFrame } from "./types.js" */

const LESSON_POLL_MILLISECONDS = 10_000;

const bar = byId("class-bar");
const { rooms = "", home, page = "", lessons } = bar.dataset;
const drawCountdown = mountCountdown(byId("class-countdown"));
/** @type {Map<string, StudentFrame | null>} The first one is on the bar. */
const followed = new Map(page === "lobby" && home ? [[home, null]] : []);

/** A room that was left paused must not lock its students out of the rest of the site. */
function drawPause() {
  const paused = [...followed].some(
    ([room, frame]) =>
      frame?.room.paused && (room === home || frame.room.hosted || frame.go?.detour),
  );
  if (paused === byId("main").inert) return;
  byId("main").inert = paused;
  byId("class-pause").hidden = !paused;
  if (paused) dispatchEvent(new Event("class-pause"));
}

function drawBar() {
  const [room, frame] = [...followed].find(([, each]) => each?.me) ?? [];
  bar.hidden = !frame;
  if (room) bar.setAttribute("href", `/class/${room}/`);
  setText(byId("class-name"), frame?.me?.name ?? "");
  drawCountdown(frame?.activity?.clock);
}

/**
 * What a student can do next, once a class's game has ended.
 * @param {string} room
 * @param {() => void} playAgain
 * @returns {(frame: StudentFrame) => void}
 */
function mountNextSteps(room, playAgain) {
  const again = button(gettext("Play again"), playAgain, "primary");
  const note = html("p", { class: "muted small" });
  const lobby = html("a", { class: "button", href: `/class/${room}/` }, gettext("Standings"));
  again.hidden = lobby.hidden = true;
  const ways = html("div", { class: "row centred" }, again, lobby);
  document.querySelector("#result .row")?.before(html("div", { class: "stack" }, note, ways));
  return ({ activity, go }) => {
    const isCurrent = go?.url === location.pathname;
    again.hidden = !(isCurrent && activity?.may_repeat);
    lobby.hidden = !isCurrent;
    const hasRounds = ["tournament", "shootout"].includes(activity?.format ?? "");
    setText(note, (isCurrent && hasRounds && activity?.note) || "");
  };
}

/**
 * On the page of a class's game: what is being played, its rule, and the count to the next round.
 * @returns {(frame: StudentFrame) => void}
 */
function mountPlaying() {
  const [line, count] = [html("p", { class: "cls-playing", hidden: true }), createCount()];
  const redraw = redrawer(line);
  /** @type {boolean | undefined} */
  let hadWon;
  byId("main").before(line, count.element);
  new ResizeObserver(() => {
    byId("notices").style.setProperty("--playing-height", `${line.offsetHeight}px`);
  }).observe(line);
  return ({ activity, opening, go }) => {
    const own = go?.url === location.pathname ? activity : null;
    line.hidden = !own;
    redraw([own?.title, own?.rule], () => [html("strong", {}, own?.title), " ", own?.rule]);
    bar.dataset.warning = own?.resign_warning ?? "";
    count.draw(own && opening?.seconds);
    if (own?.won_round && hadWon === false) throwConfetti();
    hadWon = Boolean(own?.won_round);
  };
}

/**
 * @param {string} room
 * @param {StudentFrame | null} frame
 */
function show(room, frame) {
  followed.set(room, frame);
  if (page === "lobby") return; // It has a name and a pause of its own.
  drawBar();
  drawPause();
}

/**
 * The game's page or the editor, which cannot work without their room.
 * @param {string} room
 * @param {Call} call
 */
function followOwn(room, call) {
  const drawNextSteps = mountNextSteps(room, () => command("again"));
  const drawPlaying = page === "game" ? mountPlaying() : null;
  const { command } = connectToRoom(`/ws/class/${room}/`, (/** @type {StudentFrame} */ frame) => {
    show(room, frame);
    call.follow(frame);
    drawNextSteps(frame);
    drawPlaying?.(frame);
    dispatchEvent(new CustomEvent("class-frame", { detail: frame }));
  });
}

/**
 * Any other page, which has no use for the room's refusals.
 * @param {string} room
 * @param {Call} call
 */
function followQuietly(room, call) {
  const connection = new Connection(`/ws/class/${room}/`);
  connection.on("frame", (message) => {
    const frame = /** @type {StudentFrame} */ (/** @type {unknown} */ (message));
    show(room, frame);
    call.follow(frame);
  });
  connection.on("error", ({ code }) => {
    if (connection.state !== "gone") return;
    show(room, null);
    call.element.hidden = true;
    if (code === "tabs") addEventListener("focus", () => followQuietly(room, call), { once: true });
  });
}

/** @param {string} room */
function follow(room) {
  if (followed.has(room)) return;
  followed.set(room, null);
  const call = new Call(room, room === home ? page : null);
  byId("main").before(call.element);
  (room === home && page ? followOwn : followQuietly)(room, call);
}

/** @param {string} url */
async function askForLessons(url) {
  if (document.hidden) return;
  const answer = await fetch(url).catch(() => null);
  if (answer?.ok) (await answer.json()).rooms.forEach(follow);
}

document.querySelector(".site-header nav")?.append(bar);
rooms.split(" ").filter(Boolean).forEach(follow);
if (lessons) {
  setInterval(askForLessons, LESSON_POLL_MILLISECONDS, lessons);
  document.addEventListener("visibilitychange", () => askForLessons(lessons));
}

/** A seat's card beside the board: its piece, its player and its clock. */

import { fill, html, icon, redrawer } from "../common/dom.js";
import { formatTime } from "../common/figures.js";
import { gettext } from "../common/i18n.js";

/** @import { Connection } from "./connection.js" */
/** @import { Frame } from "./protocol.js" */

const TICK_MILLISECONDS = 200;
const LOW_SECONDS = 20;

/**
 * One seat's clock, hidden in a game without clocks. It only counts; the server decides.
 * @param {HTMLElement} element
 * @param {Connection} connection
 * @param {number} seat
 */
function mountClock(element, connection, seat) {
  const time = html("span");
  const delay = html("small", { title: gettext("Delay before the clock counts down") });
  let received = 0;
  let timer = 0;
  element.classList.add("clock");
  element.setAttribute("role", "timer");
  element.hidden = true;
  fill(element, time, delay);

  function draw() {
    clearTimeout(timer);
    const clock = connection.frame?.clock;
    element.hidden = !clock;
    if (!clock) return;
    const running = clock.running === seat;
    const overDelay = running ? (performance.now() - received) / 1000 - clock.delay : 0;
    const left = clock.remaining[seat] - Math.max(overDelay, 0);
    time.textContent = formatTime(left);
    delay.textContent = overDelay < 0 ? `+${Math.ceil(-overDelay)}` : "";
    element.classList.toggle("running", running);
    element.classList.toggle("low", left < LOW_SECONDS);
    if (running && connection.state === "open") timer = setTimeout(draw, TICK_MILLISECONDS);
  }

  connection.on("frame", () => {
    received = performance.now();
    draw();
  });
}

/**
 * What a seat's card says of its player.
 * @param {Connection} connection
 * @param {Frame} frame
 * @param {number} seat
 * @returns {{name: string, agent?: string | null, badge?: string}}
 */
function describePlayer(connection, frame, seat) {
  const { name, agent, open, present, allows_hints: allowsHints } = frame.players[seat];
  const playing = frame.status === "playing";
  const unnamed = name === gettext("Player %(number)s", { number: seat + 1 });
  const yours = connection.soleSeat === seat;
  if (open) return { name: gettext("Open seat") };
  if (yours) return unnamed ? { name: gettext("You") } : { name, badge: gettext("you") };
  const bot = frame.bot?.seat === seat ? frame.bot : null;
  if (bot) return { name, agent: name, badge: playing && !bot.present ? gettext("away") : "" };
  if (playing && !present) return { name, badge: gettext("away") };
  return {
    name,
    agent,
    badge: playing && allowsHints && !frame.hints ? gettext("asks for hints") : "",
  };
}

/** @param {ReturnType<typeof describePlayer>} player */
function drawPlayer({ name, agent, badge }) {
  return html(
    "strong",
    {},
    html("bdi", {}, name),
    agent && icon("agent"),
    badge && html("span", { class: "badge" }, badge),
  );
}

/** @param {string} side its name, such as White */
export function drawSidePiece(side) {
  return html("span", { class: "player-piece", role: "img", "aria-label": side });
}

/**
 * @param {Connection} connection
 * @param {number} seat
 * @param {string} side
 */
export function buildPlayerCard(connection, seat, side) {
  const [who, clock] = [html("span", { class: "player-name" }), html("span")];
  const attributes = { class: `player-card seat-${seat}`, "data-seat": seat };
  const element = html("div", attributes, drawSidePiece(side), who, clock);
  const redraw = redrawer(who);
  mountClock(clock, connection, seat);
  return {
    element,
    /**
     * @param {boolean} onTurn
     * @param {string} materialText such as the pip count
     */
    show(onTurn, materialText) {
      if (!connection.frame) return;
      const player = describePlayer(connection, connection.frame, seat);
      element.classList.toggle("on-turn", onTurn);
      redraw([player, materialText], () => [
        drawPlayer(player),
        html("span", { class: "player-material" }, materialText),
      ]);
    },
  };
}

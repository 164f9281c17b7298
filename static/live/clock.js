import { fill, html } from "../common/dom.js";
import { gettext } from "../common/i18n.js";

/** @import { Connection } from "./connection.js" */

const TICK_MILLISECONDS = 200;
const LOW_SECONDS = 20;

/** @param {number} seconds */
export function formatTime(seconds) {
  const whole = Math.max(Math.ceil(seconds), 0);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/**
 * One seat's clock, hidden in a game without clocks. It only counts; the server decides.
 * @param {HTMLElement} element
 * @param {Connection} connection
 * @param {number} seat
 */
export function mountClock(element, connection, seat) {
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
    if (running && connection.link === "open") timer = setTimeout(draw, TICK_MILLISECONDS);
  }

  connection.on("frame", () => {
    received = performance.now();
    draw();
  });
}

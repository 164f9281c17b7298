/** A page's socket to its room, and what several pages show of the room's frames. */

import { button, html, icon, redrawer, setText } from "../common/dom.js";
import { formatTime } from "../common/figures.js";
import { gettext } from "../common/i18n.js";
import { Connection } from "../live/connection.js";
import { mountNotices } from "../live/notices.js";

/** @import { Aside, Command, Countdown } from "./types.js" */

const TICK_MILLISECONDS = 250;

/**
 * @template Frame
 * @param {string} path
 * @param {(frame: Frame) => void} draw
 * @returns {{command: Command, connection: Connection}}
 */
export function connectToRoom(path, draw) {
  const connection = new Connection(path);
  mountNotices(connection);
  connection.on("frame", (frame) => draw(/** @type {Frame} */ (/** @type {unknown} */ (frame))));
  return { command: (name, value) => connection.command(name, value), connection };
}

/**
 * Links to what runs in the background, such as a season.
 * @param {HTMLElement} element
 * @param {Command} [command] a host's, who can put their standings on the wall
 * @returns {(asides: Aside[]) => void}
 */
export function mountAsides(element, command) {
  const redraw = redrawer(element);
  return (asides) => {
    element.hidden = !asides.length;
    redraw(asides, () =>
      asides.flatMap(({ title, url, feature }) => [
        html("a", { class: "button", href: url }, icon("cup"), html("bdi", {}, title)),
        command && feature
          ? button(gettext("Show it on the wall"), () => command("feature", feature), "quiet small")
          : null,
      ]),
    );
  };
}

/**
 * The time left in a heat. The server tells it every few seconds, and this counts in between.
 * @param {HTMLElement} element
 * @returns {(clock: Countdown | undefined) => void}
 */
export function mountCountdown(element) {
  /** @type {Countdown | undefined} */
  let told;
  let [toldAt, timer] = [0, 0];

  function draw() {
    clearTimeout(timer);
    element.hidden = !told;
    if (!told) return;
    const passed = told.running ? (performance.now() - toldAt) / 1000 : 0;
    setText(element, formatTime(told.seconds - passed));
    if (told.running) timer = setTimeout(draw, TICK_MILLISECONDS);
  }

  return (clock) => {
    if (clock?.seconds !== told?.seconds || clock?.running !== told?.running) {
      [told, toldAt] = [clock, performance.now()];
      draw();
    }
  };
}

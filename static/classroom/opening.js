/** An activity's opening card and its countdown, for the wall and the phones. */

import { html, redrawer } from "../common/dom.js";
import { formatNumber, gettext } from "../common/i18n.js";
import { titleCard } from "./show.js";

/** @import { Opening } from "./types.js" */

const TICK_MILLISECONDS = 50;
/** @type {Record<string, string>} */
const EMBLEMS = {
  free: "play",
  same: "flag",
  tournament: "people",
  poll: "idea",
  shootout: "agent",
  lab: "flask",
};

/**
 * The server tells the seconds that are left, and this counts on from there.
 * @param {(count: number) => void} [onCount]
 */
export function createCount(onCount) {
  const element = html("div", { class: "cls-count", role: "timer", hidden: true });
  let [endsAt, timer, shown] = [Infinity, 0, -1];

  function tick() {
    const count = Math.max(0, Math.ceil((endsAt - performance.now()) / 1000));
    if (count !== shown) {
      element.replaceChildren(html("span", {}, count ? formatNumber(count) : gettext("Go!")));
      if (count) onCount?.(count);
    }
    shown = count;
    if (count) timer = setTimeout(tick, TICK_MILLISECONDS);
  }

  /** @param {number | null | undefined} seconds none stops it */
  function draw(seconds) {
    clearTimeout(timer);
    element.hidden = typeof seconds !== "number";
    if (typeof seconds !== "number") return void ([endsAt, shown] = [Infinity, -1]);
    // A frame that comes late must not make it count up.
    endsAt = Math.min(endsAt, performance.now() + 1000 * seconds);
    tick();
  }
  return { element, draw };
}

/**
 * @param {(count: number) => void} [onCount]
 * @returns {import("./scenes.js").Scene<{opening?: Opening | null}>}
 */
export function openingScene(onCount) {
  const [card, count] = [html("div"), createCount(onCount)];
  const element = html("div", { class: "cls-opening" }, count.element, card);
  const redraw = redrawer(card);
  return {
    element,
    draw({ opening }) {
      if (!opening) return;
      const { format, title, round, rule, problem, seconds } = opening;
      const heading = { eyebrow: round && title, title: round || title };
      redraw([title, round, rule, problem], () => [
        titleCard(
          { ...heading, text: rule, emblem: EMBLEMS[format] ?? "cup" },
          problem && html("p", { class: "notice", role: "alert" }, problem),
        ),
      ]);
      count.draw(seconds);
    },
    close: () => count.draw(null),
  };
}

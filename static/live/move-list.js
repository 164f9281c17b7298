/** The moves so far, in a column for each player. A click shows the position before a move. */

import { html } from "../common/dom.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Playback } from "./playback.js" */
/** @import { LogEntry } from "./protocol.js" */
/** @import { StepLog } from "./step-log.js" */

/**
 * @param {Playback} playback
 * @param {LogEntry} entry
 * @param {...Child} children
 */
export function moveButton(playback, { actor, seq }, ...children) {
  const attributes = { type: "button", class: `seat-${actor}`, "data-seq": seq - 1 };
  const cell = html("button", attributes, ...children);
  cell.addEventListener("click", () => playback.replay.goTo(seq - 1));
  return cell;
}

/**
 * @param {HTMLElement} element which scrolls
 * @param {{log: StepLog, playback: Playback}} page
 * @param {(entry: LogEntry) => HTMLElement[]} draw called once for each entry, in order
 * @param {(first: LogEntry) => Promise<void>} [prepare] awaited before anything is drawn
 */
export function listMoves(element, { log, playback }, draw, prepare) {
  const list = element.appendChild(html("div", { class: "move-list" }));
  let listed = 0;
  let fetching = false;
  /** @type {HTMLElement | null} */
  let marked = null;

  function follow() {
    if (!marked) element.scrollTop = element.scrollHeight;
    else if (
      Math.abs(marked.offsetTop - element.scrollTop - element.clientHeight / 2) >
      element.clientHeight / 3
    ) {
      element.scrollTop = marked.offsetTop - element.clientHeight / 2;
    }
  }

  function mark() {
    /** @type {HTMLElement | null} */
    const cell = playback.replaying ? list.querySelector(`[data-seq="${playback.seq}"]`) : null;
    if (cell === marked) return;
    marked?.removeAttribute("aria-current");
    marked = cell;
    marked?.setAttribute("aria-current", "true");
    if (marked) follow();
  }

  async function catchUp() {
    const wanted = playback.live?.seq ?? 0;
    if (fetching || wanted <= listed) return;
    fetching = true;
    // Without the server the list waits for the next change.
    const entries = (await log.entries(wanted).catch(() => [])).slice(listed);
    if (!listed && entries.length) await prepare?.(entries[0]);
    fetching = false;
    if (!entries.length) return;
    list.append(...entries.flatMap(draw));
    listed += entries.length;
    if (!playback.replaying) follow();
    catchUp();
  }

  playback.onChange(() => {
    catchUp();
    mark();
  });
  // A hidden tab cannot scroll, so it catches up when it is shown.
  new ResizeObserver(follow).observe(element);
}

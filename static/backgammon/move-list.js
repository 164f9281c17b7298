/** The moves so far, in a column for each player. A click shows the position before a move. */

import { html } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { actionText, castOf, diceText, gameResultText } from "./wording.js";

/** @import { LogEntry } from "../live/protocol.js" */
/** @import { Presenter } from "./presenter.js" */
/** @import { Connection, StepLog } from "./types.js" */

/**
 * @param {HTMLElement} element which scrolls
 * @param {{connection: Connection, log: StepLog, presenter: Presenter}} page
 */
export function mountMoveList(element, { connection, log, presenter }) {
  const list = element.appendChild(html("div", { class: "move-list" }));
  let listed = 0;
  let games = 0;
  let dice = "";
  let fetching = false;
  /** @type {HTMLElement | null} */
  let marked = null;

  /** @param {LogEntry} entry */
  function add(entry) {
    const { seq, actor, action, milestone } = entry;
    const [verb, rest] = action.split(" ");
    listed = seq;
    if (verb === "opening")
      list.append(html("h3", {}, gettext("Game %(number)s", { number: (games += 1) })));
    if (actor < 0) dice = diceText(rest.split("-").map(Number));
    if (actor < 0 || verb === "roll") return;
    const attributes = { type: "button", class: `seat-${actor}`, "data-seq": seq - 1 };
    const roll = verb === "move" && html("b", {}, dice);
    const cell = html(
      "button",
      attributes,
      roll,
      html(roll ? "span" : "em", {}, actionText(entry)),
    );
    cell.addEventListener("click", () => presenter.replay.goTo(seq - 1));
    list.append(cell);
    if (!milestone) return;
    const result = gameResultText(milestone, castOf(connection));
    list.append(html("p", {}, `${result} · ${milestone.score.join("–")}`));
  }

  /** A game from a set-up position has no opening roll, and may start with its dice thrown. */
  async function startFromPosition() {
    const first = await log.view(0).catch(() => null);
    games = 1;
    dice = first?.dice ? diceText(first.dice) : "";
  }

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
    const cell = presenter.reviewing ? list.querySelector(`[data-seq="${presenter.seq}"]`) : null;
    if (cell === marked) return;
    marked?.removeAttribute("aria-current");
    marked = cell;
    marked?.setAttribute("aria-current", "true");
    if (marked) follow();
  }

  async function catchUp() {
    const wanted = presenter.live?.seq ?? 0;
    if (fetching || wanted <= listed) return;
    fetching = true;
    // Without the server the list waits for the next change.
    const entries = (await log.entries(wanted).catch(() => [])).slice(listed);
    if (!listed && entries[0]?.actor >= 0) await startFromPosition();
    fetching = false;
    if (!entries.length) return;
    entries.forEach(add);
    if (!presenter.reviewing) follow();
    catchUp();
  }

  presenter.onChange(() => {
    catchUp();
    mark();
  });
  // A hidden tab cannot scroll, so it catches up when it is shown.
  new ResizeObserver(follow).observe(element);
}

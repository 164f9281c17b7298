/** Tells of anything that keeps a game from going on, with the way out. */

import { button, byId, fill, html, redrawer } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { sleep } from "../common/motion.js";
import { retryDelay } from "../common/outage.js";

/** @import { Connection } from "./connection.js" */
/** @typedef {{name: string, text: string, label?: string, command?: string, href?: string}} Notice */

const REFUSAL_MILLISECONDS = 6000;
// The next frame or another notice already says all that these would.
const QUIET_CODES = new Set(["stale", "repeated", "superseded", "unknown_game", "unknown_room"]);

/**
 * @param {import("./protocol.js").Frame} frame
 * @param {boolean} isChallenger
 * @returns {Notice | null}
 */
function botNotice({ bot, status, paused, players, rematch, actor }, isChallenger) {
  if (!bot || rematch) return null;
  if (status === "finished" && !players.some((player) => player.wants_rematch)) {
    const href = players.length === 1 && bot.present && bot.next;
    const text = gettext("The game is over.");
    return href ? { name: "bot", text, label: gettext("Watch another"), href } : null;
  }
  if (status === "finished" && bot.error) return { name: "bot", text: bot.error };
  if (!bot.present && actor !== 1 - bot.seat) {
    const text = gettext("The bot is not connected. Nothing is lost: this goes on once its author has it running.");
    return { name: "bot-away", text };
  }
  if (paused !== "bot") return null;
  const text = bot.error
    ? gettext("The bot has failed, so the game waits until it is mended. %(error)s", { error: bot.error })
    : gettext("The bot has failed, and its author has been told. The game waits until it is mended.");
  const retry = isChallenger ? { label: gettext("Try again"), command: "resume" } : {};
  return { name: "bot-failed", text, ...retry };
}

/**
 * @param {Connection} connection
 * @returns {Notice | null}
 */
function currentNotice({ state, frame, you, closeReason }) {
  if (state === "gone") return { name: "gone", text: closeReason };
  if (state !== "open" || !frame) return null;
  return botNotice(frame, you.host) ?? gameNotice(frame, you);
}

/**
 * @param {import("./protocol.js").Frame} frame
 * @param {import("./protocol.js").You} you
 * @returns {Notice | null}
 */
function gameNotice(frame, you) {
  if (frame.status === "finished" || frame.paused === "bot") return null;
  const seated = you.seats.length > 0;
  if (seated && !you.active) {
    const text = gettext("This game is open in another tab.");
    return { name: "superseded", text, label: gettext("Play here"), command: "claim" };
  }
  if (!frame.paused || frame.paused === "host" || frame.paused === "class") return null;
  if (frame.paused === "arriving") {
    const text = gettext("The clocks start once both players have the game open.");
    return { name: "arriving", text };
  }
  if (frame.awaits_return) {
    const text = gettext(
      "The game was interrupted. Nobody lost any time. It can go on once both players are back, or the host resumes it.",
    );
    return { name: "paused", text };
  }
  const text = {
    restart: gettext("The game was interrupted and is paused. Nobody lost any time."),
    storage: gettext("The server could not save the last move, so the game is paused."),
    connection: gettext("The connection broke off or is too slow, so the game is paused."),
    rules: gettext("The code of this game has failed, so it is paused. No move is lost. The server’s log names the line."),
    agent: gettext("The agent could not decide, so the game is paused."),
  }[frame.paused];
  const resume = seated || you.host ? { label: gettext("Resume"), command: "resume" } : {};
  return { name: "paused", text, ...resume };
}

/**
 * A game that a failed write has paused goes on once the server can write again.
 * @param {Connection} connection
 */
function resumeAfterFailedWrites(connection) {
  let trying = false;
  const isDue = () => currentNotice(connection)?.command === "resume";
  connection.on("change", async () => {
    if (trying) return;
    trying = true;
    for (let failures = 0; connection.frame?.paused === "storage" && isDue(); failures += 1) {
      await sleep(retryDelay(failures + 2));
      if (connection.frame?.paused === "storage" && isDue()) await connection.command("resume");
    }
    trying = false;
  });
}

/**
 * @param {Connection} connection
 * @param {boolean} [inRealTime] whether a person steers, who must be ready before it goes on
 */
export function mountNotices(connection, inRealTime = false) {
  const status = html("div", { role: "status" });
  const refusal = html("div", { role: "alert" });
  const redraw = redrawer(status);
  let refusalTimer = 0;
  byId("notices").append(status, refusal);
  if (!inRealTime) resumeAfterFailedWrites(connection);

  /** @param {Notice} notice */
  function draw({ name, text, label, command, href }) {
    const link = href && html("a", { class: "button small", href }, label);
    const way = link || (label && command && button(label, () => connection.command(command), "small"));
    return html("div", { class: "notice", "data-notice": name }, html("span", {}, text), way);
  }

  connection.on("change", () => {
    const notice = currentNotice(connection);
    redraw(notice, () => [notice && draw(notice)]);
  });
  connection.on("error", ({ code, message }) => {
    if (QUIET_CODES.has(code) || connection.state === "gone") return;
    if (code === "storage" && connection.frame?.paused === "storage") return; // Said above.
    fill(refusal, draw({ name: "refusal", text: message }));
    clearTimeout(refusalTimer);
    refusalTimer = setTimeout(() => fill(refusal), REFUSAL_MILLISECONDS);
  });
}

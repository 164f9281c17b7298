/** A page's socket to its room. */

import { Connection } from "../live/connection.js";
import { mountNotices } from "../live/notices.js";
import { html } from "../site/dom.js";

/** @import { Command } from "./types.js" */

// A room may be silent for minutes, and a dead socket looks just the same.
const PING_MILLISECONDS = 15000;

/**
 * @template Frame
 * @param {string} path
 * @param {(frame: Frame) => void} draw
 * @returns {{command: Command, connection: Connection}}
 */
export function connectToRoom(path, draw) {
  const connection = new Connection(path);
  const notices = html("div");
  document.body.append(notices);
  mountNotices(notices, connection);
  connection.on("frame", (frame) => draw(/** @type {Frame} */ (/** @type {unknown} */ (frame))));
  const ping = () => connection.link === "open" && !document.hidden && connection.command("ping");
  setInterval(ping, PING_MILLISECONDS);
  document.addEventListener("visibilitychange", ping);
  return { command: (name, value) => connection.command(name, value), connection };
}

/** A page's socket to its room. */

import { Connection } from "../live/connection.js";
import { mountNotices } from "../live/notices.js";

/** @import { Command } from "./types.js" */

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

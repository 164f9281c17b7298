/** A socket that opens again whenever it closes or falls silent, and tells the user meanwhile. */

import { endOutage, reportOutage, retryDelay } from "./outage.js";

// A phone that changed networks keeps a socket that looks open and carries nothing.
const [QUIET_MILLISECONDS, ANSWER_MILLISECONDS] = [5000, 6000];
// Long enough for another server process to take the game over.
const OPENING_MILLISECONDS = 12_000;
// A server that is compiling reads no messages, so it cannot answer a ping.
const PREPARING_MILLISECONDS = 90_000;

/** The codes of refusals that the same message may not get a moment later. */
export const TRANSIENT_CODES = ["busy", "storage", "internal"];

export class ReconnectingSocket {
  #url;
  #listener;
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #timer = 0;
  #awaitsAnswer = false;
  /** @type {string | undefined} Why the server has turned this socket away. */
  #cause;
  #stopping = new AbortController();

  /**
   * @param {string} path
   * @param {{message: (message: any) => void, lost: () => void}} listener
   */
  constructor(path, listener) {
    this.#url = new URL(path, location.href.replace(/^http/, "ws"));
    this.#listener = listener;
    const check = () => (this.#socket ? this.#ping() : this.#open());
    const { signal } = this.#stopping;
    addEventListener("online", check, { signal });
    document.addEventListener("visibilitychange", () => document.hidden || check(), { signal });
    this.#open();
  }

  /**
   * @param {object} message
   * @returns {boolean} whether it left
   */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  /**
   * Reconnect unless the server says something in time.
   * @param {number} [milliseconds]
   */
  expect(milliseconds = ANSWER_MILLISECONDS) {
    if (!this.#socket || this.#awaitsAnswer) return;
    this.#awaitsAnswer = true;
    this.#after(milliseconds, () => this.#lose());
  }

  /** The server has let this socket in: one that merely opens may yet be turned away. */
  settle() {
    this.#failures = 0;
    endOutage(this);
  }

  close() {
    this.#stopping.abort();
    this.#drop();
    this.settle();
  }

  #open() {
    const socket = (this.#socket = new WebSocket(this.#url));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#lose();
    this.expect(OPENING_MILLISECONDS);
  }

  /** @param {{type: string, code?: string, message?: string}} message */
  #receive(message) {
    this.#awaitsAnswer = false;
    this.#cause = message.code === "busy" ? message.message : undefined;
    if (message.type === "preparing") this.expect(PREPARING_MILLISECONDS);
    else this.#after(QUIET_MILLISECONDS, () => this.#ping());
    if (message.type !== "pong") this.#listener.message(message);
  }

  #ping() {
    if (this.#awaitsAnswer) return;
    this.send({ type: "ping" });
    this.expect();
  }

  #lose() {
    this.#drop();
    this.#after(retryDelay(this.#failures++), () => this.#open());
    reportOutage(this, this.#cause);
    this.#cause = undefined;
    this.#listener.lost();
  }

  #drop() {
    clearTimeout(this.#timer);
    this.#awaitsAnswer = false;
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  /**
   * Takes the place of whatever was due.
   * @param {number} milliseconds
   * @param {() => void} work
   */
  #after(milliseconds, work) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(work, milliseconds);
  }
}

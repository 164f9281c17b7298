/** The socket of one game. It reconnects by itself and repeats whatever went unanswered. */

import { endOutage, reportOutage, retryDelay } from "../common/outage.js";
import { LastingSocket, PASSING_CODES } from "../common/socket.js";

/** @import { Events, Frame, Refusal, You } from "./protocol.js" */

const ACK_MILLISECONDS = 500;
const ACK_FRAMES = 24;
// About twelve seconds, in which a database can restart.
const MOST_REPEATS = 9;
const FINAL_CODES = "unknown_game unknown_room sealed ranked not_host no_seat tabs".split(" ");

function randomKey() {
  const words = crypto.getRandomValues(new Uint32Array(3));
  return Array.from(words, (word) => word.toString(16).padStart(8, "0")).join("");
}

/**
 * @template [View=any]
 * @template [Legal=any]
 */
export class Connection {
  /** @type {Frame<View, Legal> | null} */
  frame = null;
  /** @type {You} */
  you = { seats: [], active: false, host: false };
  /** @type {Events<View, Legal>["link"]} */
  link = "connecting";
  /** @type {Events<View, Legal>["preparing"] | null} */
  preparing = null;
  /** Why the link is gone for good. */
  farewell = "";

  #path;
  #socket;
  /** @type {Map<string, ((message: any) => void)[]>} */
  #listeners = new Map();
  /** @type {{type: "act", seq: number, action: string} | null} */
  #turn = null;
  /** @type {{type: "hint", seq: number} | null} */
  #hint = null;
  /** @type {Map<string, {message: object, resolve: (done: boolean) => void}>} */
  #commands = new Map();
  /** @type {Map<object, number>} How often a passing refusal has met each open request. */
  #refused = new Map();
  #ackTimer = 0;
  #unacknowledged = 0;

  /** @param {string} path */
  constructor(path) {
    this.#path = path;
    this.#socket = this.#open();
  }

  /** Try a link that is gone once more, with the cookie that the browser has now. */
  reopen() {
    if (this.link !== "gone") return;
    this.#socket = this.#open();
    this.#setLink("connecting");
    this.#emit("change", null);
  }

  #open() {
    return new LastingSocket(this.#path, {
      message: (message) => this.#receive(message),
      lost: () => {
        this.#setLink("lost");
        this.#emit("change", null);
      },
    });
  }

  /**
   * @template {keyof Events<View, Legal>} Type
   * @param {Type} type
   * @param {(message: Events<View, Legal>[Type]) => void} listener
   */
  on(type, listener) {
    this.#listeners.set(type, [...(this.#listeners.get(type) ?? []), listener]);
  }

  /** Whether this tab may take the turn of the latest frame, and has not done so yet. */
  get mayAct() {
    const { frame, you } = this;
    if (frame?.status !== "playing" || frame.actor === null || frame.paused) return false;
    const mine = you.seats.includes(frame.actor) && !frame.players[frame.actor].stand_in;
    return mine && you.active && !this.#turn;
  }

  /**
   * Answer the latest frame. Does nothing unless `mayAct`, so a double click counts once.
   * @param {string} action
   */
  act(action) {
    if (!this.frame || !this.mayAct) return;
    this.#turn = { type: "act", seq: this.frame.seq, action };
    this.#request(this.#turn);
    this.#emit("change", null);
  }

  /**
   * The answer comes as a "hint" event.
   * @param {number} seq
   */
  askHint(seq) {
    this.#hint = { type: "hint", seq };
    this.#send(this.#hint);
  }

  /**
   * @param {string} name
   * @param {unknown} [value]
   * @returns {Promise<boolean>} true once committed, false if refused
   */
  command(name, value = null) {
    const message = { type: "command", key: randomKey(), name, value };
    return new Promise((resolve) => {
      this.#commands.set(message.key, { message, resolve });
      this.#request(message);
    });
  }

  /**
   * Send a message that is worthless once it is late, so it is never repeated.
   * @param {object} message
   */
  tell(message) {
    return this.#send(message);
  }

  /**
   * Reconnect unless the server says something in time.
   * @param {number} [milliseconds]
   */
  expect(milliseconds) {
    if (this.link === "open") this.#socket.expect(milliseconds);
  }

  /** @param {any} message */
  #receive(message) {
    switch (message.type) {
      case "frame":
        if (message.partial) message = { ...this.frame, ...message };
        this.#takeFrame(message);
        break;
      case "you":
        this.you = message;
        break;
      case "preparing":
        this.preparing = message;
        this.#socket.settle();
        break;
      case "hint":
        if (this.#hint?.seq === message.seq) this.#hint = null;
        break;
      case "done":
        this.#finishCommand(message.key, true);
        break;
      case "error":
        if (this.#repeatsLater(message)) return;
        this.#takeRefusal(message);
    }
    this.#forgetAnswered();
    this.#emit(message.type, message);
    this.#emit("change", null);
  }

  /** @param {Frame<View, Legal>} frame */
  #takeFrame(frame) {
    this.frame = frame;
    this.preparing = null;
    if (frame.seq !== this.#turn?.seq || frame.status === "finished") this.#turn = null;
    this.#acknowledgeSoon();
    if (this.link === "open") return;
    this.#socket.settle();
    this.#setLink("open");
    for (const { message } of this.#commands.values()) this.#request(message);
    if (this.#turn) this.#request(this.#turn);
    if (this.#hint) this.#send(this.#hint);
  }

  /** @param {object} request */
  #isOpen(request) {
    const commands = [...this.#commands.values()];
    return request === this.#turn || commands.some(({ message }) => message === request);
  }

  /**
   * Send a turn or a command again, unchanged, if what kept it from counting may pass.
   * @param {Refusal} refusal
   */
  #repeatsLater({ code, message, key, seq }) {
    if (!PASSING_CODES.includes(code)) return false;
    if (this.link !== "open") {
      // The server is about to close this socket, and the next one asks again.
      reportOutage(this.#socket, code === "busy" ? message : undefined);
      return true;
    }
    const turn = seq === this.#turn?.seq ? this.#turn : null;
    const request = key ? this.#commands.get(key)?.message : turn;
    const repeats = request ? (this.#refused.get(request) ?? 0) : MOST_REPEATS;
    if (!request || repeats >= MOST_REPEATS) return false;
    this.#refused.set(request, repeats + 1);
    reportOutage(request, message);
    setTimeout(() => this.#isOpen(request) && this.#request(request), retryDelay(repeats));
    return true;
  }

  #forgetAnswered() {
    for (const request of this.#refused.keys()) {
      if (this.#isOpen(request)) continue;
      this.#refused.delete(request);
      endOutage(request);
    }
  }

  /** @param {Refusal} refusal */
  #takeRefusal({ code, message, key, seq }) {
    if (FINAL_CODES.includes(code) && !key && seq === undefined) {
      this.farewell = message;
      this.#socket.close();
      this.#setLink("gone");
    }
    if (key) {
      this.#finishCommand(key, code === "repeated");
      return;
    }
    if ((seq ?? this.#turn?.seq) === this.#turn?.seq) this.#turn = null;
    this.#hint = null;
  }

  /**
   * @param {string} key
   * @param {boolean} done
   */
  #finishCommand(key, done) {
    this.#commands.get(key)?.resolve(done);
    this.#commands.delete(key);
  }

  #acknowledgeSoon() {
    const acknowledge = () => {
      clearTimeout(this.#ackTimer);
      this.#unacknowledged = 0;
      this.#send({ type: "ack", frame: this.frame?.frame });
    };
    this.#unacknowledged += 1;
    if (this.#unacknowledged === 1) this.#ackTimer = setTimeout(acknowledge, ACK_MILLISECONDS);
    else if (this.#unacknowledged >= ACK_FRAMES) acknowledge();
  }

  /**
   * Send a message that the server answers at once.
   * @param {object} message
   */
  #request(message) {
    if (this.#send(message)) this.expect();
  }

  /** @param {object} message */
  #send(message) {
    return this.link === "open" && this.#socket.send(message);
  }

  /** @param {Events<View, Legal>["link"]} link */
  #setLink(link) {
    if (link === this.link) return;
    this.link = link;
    this.#emit("link", link);
  }

  /**
   * @param {string} type
   * @param {unknown} message
   */
  #emit(type, message) {
    for (const listener of this.#listeners.get(type) ?? []) listener(message);
  }
}

/** The socket of a game, a show or a room. It reconnects, and repeats whatever went unanswered. */

import { endOutage, reportOutage, retryDelay } from "../common/outage.js";
import { ReconnectingSocket, TRANSIENT_CODES } from "../common/socket.js";

/** @import { Decision, Events, Frame, Refusal, You } from "./protocol.js" */
/** @typedef {"connecting" | "open" | "lost" | "gone"} State */

const ACK_MILLISECONDS = 500;
const ACK_FRAMES = 24;
// About twelve seconds, in which a database can restart.
const MOST_REPEATS = 9;
const FINAL_CODES = "unknown_game unknown_room unavailable sealed ranked not_host no_seat tabs".split(" ");

function randomKey() {
  const words = crypto.getRandomValues(new Uint32Array(3));
  return Array.from(words, (word) => word.toString(16).padStart(8, "0")).join("");
}

/** @template {Frame} [F=Frame] */
export class Connection {
  /** @type {F | null} */
  frame = null;
  /** @type {You} */
  you = { seats: [], active: false, host: false };
  /** @type {State} */
  state = "connecting";
  /** @type {Events<F>["preparing"] | null} */
  preparing = null;
  /** Why the server has closed the connection for good. */
  closeReason = "";

  #path;
  #socket;
  /** @type {Map<string, ((message: any) => void)[]>} */
  #listeners = new Map();
  /** @type {{type: "act", seq: number, action: string} | null} */
  #turn = null;
  /** @type {{seq: number, listeners: ((decision: Decision | null) => void)[]} | null} */
  #hint = null;
  /** @type {Map<number, Decision>} */
  #knownHints = new Map();
  /** @type {Map<string, {message: object, resolve: (done: boolean) => void}>} */
  #commands = new Map();
  /** @type {Map<object, number>} How often each open request has met a transient refusal. */
  #refused = new Map();
  #ackTimer = 0;
  #unacknowledged = 0;

  /** @param {string} path */
  constructor(path) {
    this.#path = path;
    this.#socket = this.#open();
  }

  /** Try a connection that is gone once more, with the cookie that the browser has now. */
  reopen() {
    if (this.state !== "gone") return;
    this.#socket = this.#open();
    this.#setState("connecting");
  }

  #open() {
    return new ReconnectingSocket(this.#path, {
      message: (message) => this.#receive(message),
      lost: () => this.#setState("lost"),
    });
  }

  /**
   * @template {keyof Events<F>} Type
   * @param {Type} type
   * @param {(message: Events<F>[Type]) => void} listener
   */
  on(type, listener) {
    this.#listeners.set(type, [...(this.#listeners.get(type) ?? []), listener]);
  }

  /** The visitor's seat, if they have exactly one. */
  get soleSeat() {
    return this.you.seats.length === 1 ? this.you.seats[0] : null;
  }

  /** Whether this tab holds a seat, in a game that is being played. */
  get plays() {
    return this.you.active && this.you.seats.length > 0 && this.frame?.status === "playing";
  }

  /** Whether this tab may take the turn of the latest frame, and has not done so yet. */
  get mayAct() {
    const { frame, you } = this;
    if (!frame || !this.plays || frame.actor === null || frame.paused || this.#turn) return false;
    return you.seats.includes(frame.actor) && !frame.players[frame.actor].stand_in;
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
   * What the strongest agent would do after `seq` steps.
   * @param {number} seq
   * @returns {Promise<Decision | null>} null if refused, or replaced by a question about another
   */
  async askHint(seq) {
    if (this.#hint?.seq !== seq) this.#finishHint(null);
    const known = this.#knownHints.get(seq);
    if (known) return known;
    if (!this.#hint) this.send({ type: "hint", seq });
    const { listeners } = (this.#hint ??= { seq, listeners: [] });
    return new Promise((resolve) => listeners.push(resolve));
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

  togglePause() {
    return this.command(this.frame?.paused ? "resume" : "pause");
  }

  /**
   * Send a message that is worthless once it is late, so it is never repeated.
   * @param {object} message
   */
  send(message) {
    return this.state === "open" && this.#socket.send(message);
  }

  /**
   * Reconnect unless the server says something in time.
   * @param {number} [milliseconds]
   */
  expect(milliseconds) {
    if (this.state === "open") this.#socket.expect(milliseconds);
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
        this.#knownHints.set(message.seq, message.decision);
        if (this.#hint?.seq === message.seq) this.#finishHint(message.decision);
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

  /** @param {F} frame */
  #takeFrame(frame) {
    // A crash can rewind a fast game, whose steps then lead to other positions.
    if (frame.seq < (this.frame?.seq ?? 0)) this.#knownHints.clear();
    this.frame = frame;
    this.preparing = null;
    if (frame.seq !== this.#turn?.seq || frame.status === "finished") this.#turn = null;
    this.#acknowledgeSoon();
    if (this.state === "open") return;
    this.#socket.settle();
    this.state = "open";
    for (const { message } of this.#commands.values()) this.#request(message);
    if (this.#turn) this.#request(this.#turn);
    if (this.#hint) this.send({ type: "hint", seq: this.#hint.seq });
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
    if (!TRANSIENT_CODES.includes(code)) return false;
    if (this.state !== "open") {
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
      this.closeReason = message;
      this.#socket.close();
      this.state = "gone";
    }
    if (key) {
      this.#finishCommand(key, code === "repeated");
      return;
    }
    if ((seq ?? this.#turn?.seq) === this.#turn?.seq) this.#turn = null;
    this.#finishHint(null);
  }

  /** @param {Decision | null} decision */
  #finishHint(decision) {
    for (const listener of this.#hint?.listeners ?? []) listener(decision);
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
      this.send({ type: "ack", frame: this.frame?.frame });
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
    if (this.send(message)) this.expect();
  }

  /** @param {State} state */
  #setState(state) {
    this.state = state;
    this.#emit("change", null);
  }

  /**
   * @param {string} type
   * @param {unknown} message
   */
  #emit(type, message) {
    for (const listener of this.#listeners.get(type) ?? []) listener(message);
  }
}

/** Plays a sandbox's bot on the bot socket, as the relay does a program. It reconnects by itself. */

import { gettext } from "../common/i18n.js";
import { ReconnectingSocket, TRANSIENT_CODES } from "../common/socket.js";

/** @import { Sandbox } from "./sandbox.js" */
/** @import { Bot, End, Reply, Start, Turn } from "./types.js" */

/**
 * @typedef {object} Listener
 * @property {() => void} welcome
 * @property {(start: Start) => void} start
 * @property {(turn: Turn) => void} turn
 * @property {(limit: number) => () => void} thinking gives what to call once the bot has answered
 * @property {(reason: string) => void} invalid
 * @property {(message: string) => void} notice
 * @property {(reply: Reply) => void} failure after the server has been told
 * @property {(end: End) => void} end
 * @property {() => void} lost
 * @property {(refusal?: string) => void} done
 * @property {number} [longest] seconds for a move once the sandbox is ready, if not the server's limit
 * @property {() => number} [pace] the least milliseconds for a move, at no cost below 1,000
 */

const TRANSIENT_ERRORS = ["rate", ...TRANSIENT_CODES];
const ERROR_CHARACTERS = 250;

/**
 * The error for the board of a game against the bot's own author.
 * @param {Reply} reply
 */
function told({ error }) {
  if (!error) return undefined;
  const text = [...error.message].slice(0, ERROR_CHARACTERS).join("").replace(/\p{Cs}/gu, "?");
  return error.line ? `${gettext("Line %(line)s", { line: error.line })}: ${text}` : text;
}

/**
 * @param {{game: string, protocol: number}} config
 * @param {string} token
 * @param {Bot} bot
 * @param {Sandbox} sandbox
 * @param {Listener} listener
 * @returns {() => void} stops it
 */
export function drive({ game, protocol }, token, bot, sandbox, listener) {
  const path = `/ws/bots/${token}/?version=${protocol}&game=${game}&source=${bot.version}&views=1`;
  let settings = {};
  const socket = new ReconnectingSocket(path, {
    message: (message) => handlers[message.type]?.(message),
    lost() {
      sandbox.reset();
      listener.lost();
    },
  });

  /** @param {Turn} turn */
  async function answer(turn) {
    const due = performance.now() + (listener.pace?.() ?? 0);
    const isLoaded = bot.language !== "python" || sandbox.isReady;
    const limit = Math.min(turn.limit, (isLoaded && listener.longest) || Infinity);
    const asked = sandbox.ask(bot, settings, turn.line, limit);
    listener.turn(turn);
    const isReady = await sandbox.prepare(bot.language); // Starting Python is no endless loop.
    const reply = await (isReady ? asked.finally(listener.thinking(limit)) : asked);
    if (!reply) return;
    const { action, seconds, failure } = reply;
    const wait = due - performance.now();
    if (wait > 0 && !failure) await new Promise((resolve) => setTimeout(resolve, wait));
    socket.send({ type: "answer", turn: turn.turn, action, seconds, failure, error: told(reply) });
    if (failure) listener.failure(reply);
  }

  /** @type {Record<string, (message: any) => void>} */
  const handlers = {
    turn: answer,
    welcome() {
      socket.settle();
      listener.welcome();
    },
    start(start) {
      settings = start.settings;
      sandbox.reset();
      sandbox.seed = start.luck ?? undefined;
      listener.start(start);
    },
    fault: ({ fault, message }) =>
      fault === "invalid" ? listener.invalid(message) : sandbox.reset(),
    notice: ({ message }) => listener.notice(message),
    end(end) {
      sandbox.reset();
      listener.end(end);
    },
    done: () => finish(),
    error: ({ code, message }) => TRANSIENT_ERRORS.includes(code) || finish(message),
  };

  function stop() {
    socket.close();
    sandbox.reset();
  }

  /** @param {string} [refusal] */
  function finish(refusal) {
    stop();
    listener.done(refusal);
  }

  return stop;
}

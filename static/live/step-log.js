import { fetchJson } from "../common/fetch-json.js";

/** @import { LogEntry, Step } from "./protocol.js" */

const LARGEST_PAGE = 2000;
const MOST_KEPT = 5000;

/**
 * A game's past: the steps that frames brought, and the others fetched when needed.
 * Methods that fetch wait while the server is away, and reject if it refuses.
 * @template [View=any]
 */
export class StepLog {
  #url;
  #chunk;
  /** @type {Map<number, Promise<View>>} By the step before the chunk. */
  #fetching = new Map();
  /** @type {Map<number, Step<View>>} */
  #steps = new Map();
  /** @type {View | undefined} */
  #start;
  /** @type {LogEntry[]} */
  #entries = [];

  /**
   * @param {string} url
   * @param {number} [chunk] how many steps to fetch at a time
   */
  constructor(url, chunk = 100) {
    this.#url = url;
    this.#chunk = chunk;
  }

  /** @param {Step<View>[]} steps */
  add(steps) {
    for (const seq of this.#steps.keys()) {
      if (this.#steps.size <= MOST_KEPT) break;
      this.#steps.delete(seq);
    }
    for (const step of steps) this.#steps.set(step.seq, { ...this.#steps.get(step.seq), ...step });
  }

  /**
   * Drop what came after step `seq`, for a fast game that a crash has rewound.
   * @param {number} seq
   */
  rewind(seq) {
    this.#steps.clear();
    this.#entries.splice(seq);
  }

  /**
   * Step `seq`, if it needs no fetching.
   * @param {number} seq
   */
  known(seq) {
    return this.#steps.get(seq);
  }

  /**
   * The state after `seq` steps, if it needs no fetching.
   * @param {number} seq
   */
  knownView(seq) {
    return seq ? this.#steps.get(seq)?.view : this.#start;
  }

  /** @param {number} seq from 1 */
  async step(seq) {
    if (!this.#steps.has(seq)) await this.#fetchChunk(seq - 1 - ((seq - 1) % this.#chunk));
    const step = this.#steps.get(seq);
    if (!step) throw new Error(`The game has no step ${seq}`);
    return step;
  }

  /**
   * The state after `seq` steps.
   * @param {number} seq
   * @returns {Promise<View>}
   */
  async view(seq) {
    if (seq > 0) return (await this.step(seq)).view;
    return this.#start ?? (await this.#fetchChunk(0));
  }

  /**
   * The first `count` steps, without their views.
   * @param {number} count
   */
  async entries(count) {
    const entries = this.#entries;
    while (entries.length < count) {
      const start = entries.length;
      const known = this.#steps.get(start + 1);
      /** @type {LogEntry[]} */
      const more = known ? [known] : (await this.#fetch({ start, count: LARGEST_PAGE })).steps;
      if (!more.length) break;
      for (const { seq, actor, action, label, milestone } of more) {
        entries[seq - 1] = { seq, actor, action, label, milestone };
      }
    }
    return entries.slice(0, count);
  }

  /**
   * @param {number} start
   * @returns {Promise<View>} the state at `start`
   */
  #fetchChunk(start) {
    const fetching =
      this.#fetching.get(start) ??
      this.#fetch({ start, count: this.#chunk, views: 1 })
        .then((/** @type {{ views?: View[], view?: View, steps?: any[] }} */ answer) => {
          // A game that goes by ticks has no actions to list, and answers with its views alone.
          const [view = /** @type {View} */ (answer.view), ...later] = answer.views ?? [];
          this.add(answer.steps ?? later.map((each, at) => ({ seq: start + at + 1, view: each })));
          if (start === 0) this.#start = view;
          return view;
        })
        .finally(() => this.#fetching.delete(start));
    this.#fetching.set(start, fetching);
    return fetching;
  }

  /** @param {Record<string, number>} query */
  async #fetch(query) {
    const pairs = Object.entries(query).map(([name, value]) => [name, String(value)]);
    return fetchJson(`${this.#url}?${new URLSearchParams(pairs)}`);
  }
}

/** The search that is too slow to wait for, and runs as a job. */

import { fill } from "../common/dom.js";
import { fetchJson, postForJson } from "../common/fetch-json.js";
import { followJob } from "../jobs/progress.js";
import { question } from "./api.js";

/** @import { Judged } from "./types.js" */

export class DeepEvaluation {
  /** @type {Promise<string> | null} the ID of the unfinished job */
  #job = null;
  #output;

  /** @param {HTMLElement} output for the progress bar */
  constructor(output) {
    this.#output = output;
  }

  /** A visitor may have only a few jobs, so one that nobody waits for is stopped. */
  async abandon() {
    const job = this.#job;
    this.#job = null;
    fill(this.#output);
    await job?.then((id) => postForJson(`/jobs/${id}/cancel`)).catch(console.warn);
  }

  /**
   * @param {Judged} judged by the usual search
   * @returns {Promise<Judged | null>} null if it was stopped or abandoned
   */
  async deepen(judged) {
    const action = judged.unplayed ? undefined : judged.decision.action;
    const job = this.abandon()
      .then(() => postForJson("/coach/evaluations", question(judged, { action })))
      .then((started) => String(started.job));
    this.#job = job;
    const id = await job;
    if (job !== this.#job || !(await followJob(this.#output, id))) return null;
    const { result } = await fetchJson(`/coach/evaluations/${id}`);
    if (job !== this.#job) return null;
    this.#job = null;
    fill(this.#output);
    return { ...judged, decision: result.decision, loss: result.loss };
  }
}

/** One check: fresh cases from the server, the code's answers, and the server's verdict on them. */

import { EditorError } from "../bots/store.js";
import { sleep } from "../common/motion.js";
import { endOutage, reportOutage, retryDelay } from "../common/outage.js";

/** @import { SourceStore } from "../bots/store.js" */
/** @import { Source } from "../bots/types.js" */
/** @import { Runner } from "./runner.js" */
/** @import { Report, Verdict } from "./types.js" */

/**
 * The server counts the same answers once, so they can be sent until they arrive.
 * @param {SourceStore} store
 * @param {object} body
 * @param {() => boolean} isWanted
 * @returns {Promise<Verdict | null>}
 */
async function handIn(store, body, isWanted) {
  try {
    for (let failures = 0; isWanted(); failures += 1) {
      try {
        return await store.request("check", body);
      } catch (error) {
        const isUnreachable = error instanceof EditorError && !error.cause;
        if (!isUnreachable) throw error;
      }
      reportOutage(body);
      await sleep(retryDelay(failures));
    }
    return null;
  } finally {
    endOutage(body);
  }
}

/**
 * Null once it is not wanted any more. Throws EditorError.
 * @param {SourceStore} store
 * @param {Runner} runner
 * @param {Source} source
 * @param {() => boolean} isWanted
 * @returns {Promise<{verdict: Verdict, report: Report} | null>}
 */
export async function checkSource(store, runner, source, isWanted) {
  const [{ ticket, request }] = await Promise.all([store.request("cases"), runner.reset()]);
  const report = isWanted() && (await runner.ask(source, request));
  const verdict = report && (await handIn(store, { ticket, ...source, report }, isWanted));
  return verdict ? { verdict, report } : null;
}

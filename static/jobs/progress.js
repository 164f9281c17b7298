/** A job's progress bar, with its place in the queue and a way to stop it. */

import { button, fill, html, setText } from "../common/dom.js";
import { fetchJson, messageOf, postForJson } from "../common/fetch-json.js";
import { percent } from "../common/figures.js";
import { gettext, ngettext } from "../common/i18n.js";

/**
 * @typedef {object} Status
 * @property {"queued" | "running" | "done" | "failed" | "cancelled"} state
 * @property {number} progress
 * @property {number} ahead
 * @property {string | null} error
 * @property {string | null} cancel the address that stops it, for its owner
 */

const POLL_MILLISECONDS = 500;
const QUEUED_POLL_MILLISECONDS = 3000;

/** @param {Status} status */
function statusText({ state, progress, ahead, error }) {
  if (state === "cancelled") return gettext("Stopped");
  // The first job of its kind compiles kernels before it can report.
  if (state === "running" && !progress) return gettext("Getting ready…");
  if (state !== "queued") return error ?? percent(progress);
  if (!ahead) return gettext("Waiting to start…");
  return ngettext("Waiting behind %(count)s job", "Waiting behind %(count)s jobs", ahead);
}

/**
 * Fills `element` until the job ends, or until it is emptied or leaves the page.
 * @param {HTMLElement} element
 * @param {string} job its ID
 * @returns {Promise<boolean>} whether the job is done
 */
export async function followJob(element, job) {
  /** @type {Status | null} */
  let status = null;
  const bar = html("progress", { "aria-label": gettext("Progress") });
  const text = html("span", { class: "muted small" });
  /** @param {unknown} error */
  const complain = (error) => setText(text, messageOf(error));
  const cancel = () => postForJson(status?.cancel ?? "").catch(complain);
  const stop = button(gettext("Stop"), cancel, "quiet small");
  stop.hidden = true;
  fill(element, html("div", { class: "job" }, bar, text, stop));
  while (bar.isConnected) {
    try {
      status = /** @type {Status} */ (await fetchJson(`/jobs/${encodeURIComponent(job)}/`));
      const ended = !["queued", "running"].includes(status.state);
      if (status.progress || ended) bar.value = status.progress;
      stop.hidden = !status.cancel;
      setText(text, statusText(status));
      if (ended) return status.state === "done";
    } catch (error) {
      // A job outlasts a restart of the server, so only a missing one ends the wait.
      complain(error);
      if (error instanceof Error && error.cause === 404) break;
    }
    const wait = status?.ahead ? QUEUED_POLL_MILLISECONDS : POLL_MILLISECONDS;
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
  return false;
}

/**
 * Requests to the site. A refusal becomes an Error with a sentence to show, and its status as the
 * cause. Reading waits for a server that is away; writing does not, since it might count twice.
 */

import { gettext } from "./i18n.js";
import { sleep } from "./motion.js";
import { endOutage, reportOutage, retryDelay } from "./outage.js";

const [SILENT_MILLISECONDS, PROBE_MILLISECONDS] = [15_000, 3000];
const GATEWAY_STATUSES = [502, 503, 504];
// A 500 may be a database that is restarting, but also a fault that stays.
const TRIES_AFTER_ERRORS = 8;

/** @typedef {{ok: boolean, status: number, text: string, json: any}} Answer */

/**
 * @param {string} url
 * @param {RequestInit} options
 * @returns {Promise<Answer | null>} null if none came
 */
async function request(url, options) {
  try {
    const response = await fetch(url, options);
    const { ok, status, headers } = response;
    const text = await response.text();
    const isJson = headers.get("Content-Type")?.includes("json");
    return { ok, status, text, json: isJson ? JSON.parse(text) : null };
  } catch {
    return null;
  }
}

/** @param {Answer | null} answer */
function isAway(answer) {
  return !answer || (GATEWAY_STATUSES.includes(answer.status) && !answer.json);
}

/** Tells a slow answer from a silent server. */
async function isAlive() {
  const answer = await request("/healthz", { signal: AbortSignal.timeout(PROBE_MILLISECONDS) });
  return !isAway(answer);
}

/** @param {string} url */
async function read(url) {
  const source = {};
  let [patience, errors] = [SILENT_MILLISECONDS, 0];
  for (let failures = 0; ; failures += 1) {
    const signal = AbortSignal.timeout(patience);
    const answer = await request(url, { signal });
    const mayPass = answer?.status === 500 && ++errors < TRIES_AFTER_ERRORS;
    if (answer && !isAway(answer) && !mayPass) {
      endOutage(source);
      return answer;
    }
    if (signal.aborted && (await isAlive())) patience *= 3;
    else reportOutage(source);
    await sleep(retryDelay(failures));
  }
}

/** @param {Answer | null} answer */
function refusal(answer) {
  if (!answer || isAway(answer)) return new Error(gettext("The server cannot be reached."));
  const { status, json } = answer;
  const other = gettext("The server refused that (%(status)s). Reload the page.", { status });
  return new Error(json?.error ?? other, { cause: status });
}

/**
 * @param {string} url
 * @param {RequestInit} [options] with any, it is sent only once
 */
export async function fetchJson(url, options) {
  const answer = await (options ? request(url, options) : read(url));
  if (answer?.ok && answer.json) return answer.json;
  throw refusal(answer);
}

/** @param {string} url */
export async function fetchPage(url) {
  const answer = await read(url);
  if (!answer.ok) throw refusal(answer);
  return new DOMParser().parseFromString(answer.text, "text/html");
}

/** This page as the server would send it now. */
export function fetchOwnPage() {
  return fetchPage(location.href);
}

/** Reloading while the server is away would end on an error page, which tries nothing again. */
export async function reloadWhenServed() {
  await read(location.href);
  location.reload();
}

/**
 * The page must hold a `{% csrf_token %}`.
 * @param {string} url
 * @param {BodyInit} [body]
 */
export function postForJson(url, body) {
  const token = document.querySelector("[name=csrfmiddlewaretoken]")?.getAttribute("value") ?? "";
  const headers = { "X-CSRFToken": token, Accept: "application/json" };
  return fetchJson(url, { method: "POST", body, headers });
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

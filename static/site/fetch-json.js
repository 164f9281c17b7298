/** Requests that the site answers in JSON. A refusal becomes an Error with a sentence to show. */

import { gettext } from "./i18n.js";

/**
 * @param {string} url
 * @param {RequestInit} [options]
 */
export async function fetchJson(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error(gettext("The server cannot be reached."));
  });
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  const { status } = response;
  const other = gettext("The server refused that (%(status)s). Reload the page.", { status });
  throw new Error(answer?.error ?? other, { cause: status });
}

/**
 * The page must hold a `{% csrf_token %}`.
 * @param {string} url
 * @param {FormData | URLSearchParams} [body]
 */
export function postForJson(url, body) {
  const token = document.querySelector("[name=csrfmiddlewaretoken]")?.getAttribute("value") ?? "";
  return fetchJson(url, { method: "POST", body, headers: { "X-CSRFToken": token } });
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

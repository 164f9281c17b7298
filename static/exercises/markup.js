import { html } from "../common/dom.js";

/** @param {string} markup which the server has made from Markdown, escaping all else */
export function fromServer(markup) {
  const element = html("div", { class: "exercise-text" });
  element.append(...new DOMParser().parseFromString(markup, "text/html").body.childNodes);
  return element;
}

/** The hints, which the server hands out one at a time. */

import { byId, fill, html, setText } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { fromServer } from "./markup.js";

/** @import { Config, Workbench } from "./types.js" */

/**
 * Gives the function that draws them in the editor's language.
 * @param {Config} config
 * @param {Workbench} workbench
 */
export function mountHints(config, { code, store, attempt }) {
  const [list, more] = [byId("hint-list"), byId("next-hint")];
  let { hints } = config;
  const shown = () => hints[code.source.language];

  /**
   * @param {string} markup
   * @param {number} at
   */
  function drawHint(markup, at) {
    const title = html("p", { class: "eyebrow" }, gettext("Hint %(number)s", { number: at + 1 }));
    return html("li", { class: "exercise-note", tabindex: -1 }, title, fromServer(markup));
  }

  function draw() {
    const [number, total] = [shown().length + 1, config.hint_count];
    fill(list, ...shown().map(drawHint));
    setText(more, gettext("Show hint %(number)s of %(total)s", { number, total }));
    more.hidden = number > total;
  }

  more.addEventListener("click", () =>
    attempt(async () => {
      hints = await store.request("hint", { count: shown().length + 1 });
      draw();
      /** @type {HTMLElement | null} */ (list.lastElementChild)?.focus();
    }),
  );
  return draw;
}

/** One of Samuel's searches in the stepper. At its last step it follows the newest coefficients. */

import { fill, html, setText } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";
import { Controls } from "../../stepper/controls.js";
import { mountStepper } from "../../stepper/stepper.js";
import { traceOf } from "./trace.js";

/** @import { Log } from "./trace.js" */

export function makeSearch() {
  const [stage, counts, controls] = [html("div"), html("p"), new Controls()];
  const legend = gettext(
    "Every value is Red’s lead in men, as the polynomial guesses it. Past three plies, only captures are followed.",
  );
  const element = html(
    "section",
    { class: "samuel-search stack" },
    html("h3", {}, gettext("One search, step by step")),
    stage,
    controls.element,
    html("div", { class: "muted small" }, counts, html("p", {}, legend)),
  );
  let shown = "";

  return {
    element,
    /** @param {Log} log */
    async show(log) {
      const key = JSON.stringify(log);
      if (key === shown || !controls.isAtEnd) return;
      shown = key;
      const place = html("div");
      const stepper = await mountStepper(place, traceOf(log));
      if (key !== shown) return stepper.close();
      fill(stage, place);
      controls.attach(stepper, Infinity);
      const text = gettext(
        "The search looked at %(positions)s positions; without cut-offs it needs %(whole)s for the same score.",
        { positions: log.positions, whole: log.without_cut_offs },
      );
      setText(counts, text);
    },
    close: () => controls.attach(null, 0),
  };
}

/** Shows a network's decision in the thinking panel, and on the board as the switch says. */

import { byId, fill } from "../../common/dom.js";
import { Preferences } from "../../common/preferences.js";
import { drawLegend } from "./legend.js";
import { drawWeighing, movesOf } from "./weighing.js";

/** @import { Analysis } from "./analysis.js" */
/** @import { GridBoard, Page } from "./types.js" */

/**
 * @param {Page} page
 * @returns {import("./thoughts.js").Painter}
 */
export function mountOpinion(page) {
  const { presenter, board } = page;
  const { overlay } = /** @type {GridBoard} */ (board);
  const preferences = new Preferences("boards", { overlay: "policy" });
  const buttons = [...byId("overlay").querySelectorAll("button")];
  /** @type {Analysis | null} */
  let shown = null;

  function chosenMode() {
    const mode = preferences.values.overlay;
    return mode === "policy" || mode === "q" ? mode : null;
  }

  function paint() {
    const mode = chosenMode();
    // An agent's decision stays for one more position, or it would be gone before it was seen.
    const lingers =
      shown && !shown.advice && !presenter.view?.ending && presenter.restsAt(shown.seq + 1);
    if (mode && shown && (lingers || presenter.restsAt(shown.seq))) {
      overlay(movesOf(shown.decision), mode, shown.view.turn ?? 0);
    } else overlay(null, "policy");
  }

  function drawSwitch() {
    const mode = chosenMode();
    for (const each of buttons)
      each.setAttribute("aria-pressed", String(each.value === (mode ?? "off")));
    fill(byId("legend"), mode && drawLegend(mode));
    paint();
  }

  for (const each of buttons)
    each.addEventListener("click", () => preferences.set("overlay", each.value));
  preferences.addEventListener("change", drawSwitch);
  presenter.onChange(paint);
  drawSwitch();
  return (analysis) => {
    shown = analysis;
    paint();
    return analysis && drawWeighing(analysis, page);
  };
}

/** Draws an agent's decision on the board, as the switch between policy, Q and values says. */

import { byId, fill } from "../../common/dom.js";
import { Preferences } from "../../common/preferences.js";
import { drawLegend } from "./grid/overlay.js";

/** @import { Analysis, Decision } from "../../live/protocol.js" */
/** @import { GridBoard, Mode, Page, RatedMove } from "./types.js" */

/**
 * Every move, with those that the server has packed to keep frames small.
 * @param {Decision<{others?: [string, number, number][]}>} decision
 * @returns {RatedMove[]}
 */
export function movesOf({ candidates, details }) {
  const others = (details.others ?? []).map(([action, policy, q]) => ({
    action,
    details: { policy: policy / 1000, q: q / 100 },
  }));
  return [...candidates, ...others];
}

/**
 * @param {Page} page
 * @param {() => Analysis | undefined} currentAnalysis
 * @returns {(() => void) | null} draws it anew; null if the board has no overlay
 */
export function mountOverlaySwitch({ playback, board }, currentAnalysis) {
  const { overlay } = /** @type {GridBoard} */ (board);
  const buttons = [...document.querySelectorAll("#overlay button")].filter(
    (each) => each instanceof HTMLButtonElement,
  );
  if (!overlay || !buttons.length) return null;
  const preferences = new Preferences("boards", { overlay: "policy" });
  const modes = /** @type {Mode[]} */ (buttons.slice(1).map(({ value }) => value));

  /** @returns {Mode | null} */
  function chosenMode() {
    const mode = preferences.values.overlay;
    return mode === "off" ? null : (modes.find((each) => each === mode) ?? modes[0]);
  }

  function drawOverlay() {
    const [mode, shown] = [chosenMode(), currentAnalysis()];
    // An agent's decision stays for one more position, or it would be gone before it was seen.
    const lingers =
      shown && !shown.advice && !playback.view?.ending && playback.restsAt(shown.seq + 1);
    if (mode && shown && (lingers || playback.restsAt(shown.seq))) {
      overlay(movesOf(shown.decision), mode, shown.view);
    } else overlay(null, "policy");
  }

  function drawSwitch() {
    const mode = chosenMode();
    for (const each of buttons)
      each.setAttribute("aria-pressed", String(each.value === (mode ?? "off")));
    fill(byId("legend"), mode && drawLegend(mode));
    drawOverlay();
  }

  for (const each of buttons)
    each.addEventListener("click", () => preferences.set("overlay", each.value));
  preferences.addEventListener("change", drawSwitch);
  playback.onChange(drawOverlay);
  drawSwitch();
  return drawOverlay;
}

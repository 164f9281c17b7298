/** The board of every game on a grid; see ../types.d.ts. A Design says how each looks. */

import { fill, html } from "../../../common/dom.js";
import { gettext } from "../../../common/i18n.js";
import { pause } from "../../../common/motion.js";
import { drawSketch } from "./art.js";
import { pathOf } from "./layout.js";
import { drawOverlay } from "./overlay.js";
import { Player } from "./player.js";
import { Scene } from "./scene.js";
import { unseenMoveText } from "./wording.js";

/** @import { GridBoard, Mode, Weighed } from "../types.js" */
/** @import { Design, View } from "./types.js" */

const MOVE_MILLISECONDS = 280;

/**
 * @template {View} Own
 * @param {Design<Own>} design
 * @param {HTMLElement} element
 * @param {(action: string) => void} [send]
 * @returns {GridBoard<Own>}
 */
export function mountGrid(design, element, send) {
  const scene = new Scene(design);
  const player = send && new Player(design, scene, { redraw: drawMarks, play });
  /** @type {Own | null} */
  let view = null;
  /** @type {{candidates: Weighed[], mode: Mode, seat: number} | null} */
  let overlay = null;
  let [sketched, sent, offered] = ["", "", ""];

  /** @param {Own} shown */
  function drawOpinion({ plies }) {
    const { layout } = scene;
    const [seat, from] = [plies % 2, player?.lifted ?? null];
    if (!layout || sent || player?.isAiming) return { marks: [], notes: [] };
    const drawn = overlay ? drawOverlay(overlay, layout, scene, from) : { marks: [], notes: [] };
    const path = from ? [] : pathOf(sketched, seat).map(layout.at);
    // The opponent's moves must not be taken for advice.
    const isPast = overlay && overlay.seat !== seat && !from;
    const caption = isPast && html("span", {}, gettext("What the agent weighed"));
    return { marks: [drawSketch(path), ...drawn.marks], notes: [caption, ...drawn.notes] };
  }

  function drawMarks() {
    if (!view) return;
    const [{ marks, notes }, unseen] = [drawOpinion(view), !sent && unseenMoveText(view)];
    fill(scene.marks, ...(player?.drawChoices() ?? []), ...marks, ...(player?.drawAim() ?? []));
    fill(scene.notes, unseen && html("span", {}, unseen), ...notes);
    element.toggleAttribute("data-offer", Boolean(offered));
  }

  /** @param {string} action */
  function play(action) {
    [sent, offered] = [action, ""];
    if (view) scene.draw(view, action);
    player?.withdraw();
    send?.(action);
  }

  /** @param {Own} next */
  function arrive(next) {
    [view, overlay, sketched, sent, offered] = [next, null, "", "", ""];
    player?.withdraw();
    drawMarks();
  }

  /** @param {Own} next */
  function show(next) {
    scene.draw(next);
    arrive(next);
  }

  element.classList.add("grid-board", `grid-${design.name}`);
  fill(element, scene.element, player?.bar);

  return {
    show,
    async animate(next, { haste }) {
      if (!view || next.plies !== view.plies + 1) return show(next);
      scene.play(next, MOVE_MILLISECONDS / haste);
      arrive(next);
      return pause(MOVE_MILLISECONDS / haste);
    },
    offer(legal) {
      const actions = legal?.actions.join() ?? "";
      if (actions === offered || !view) return;
      offered = actions;
      if (!legal) return player?.withdraw();
      // A move that was refused is taken back.
      if (sent) scene.draw(view);
      sent = "";
      player?.offer(view, legal.actions);
    },
    sketch([action = ""]) {
      sketched = action;
      drawMarks();
    },
    overlay(candidates, mode, seat = (view?.plies ?? 0) % 2) {
      overlay = candidates && { candidates, mode, seat };
      drawMarks();
    },
    face(seat) {
      if (design.stones || seat === scene.bottom) return;
      scene.bottom = seat;
      if (view) scene.draw(view, sent || null);
      drawMarks();
    },
    press: (key) => player?.press(key) ?? false,
  };
}

/** What stands under a cube verdict: its window, and drawers with the expert's figures. */

import { fill, html } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { BAR, holdsLiveCube } from "../play/backgammon/position.js";
import { PLIES, ask } from "./api.js";
import { drawFigures, drawWindow } from "./cube-window.js";
import { Drawer, loadInto } from "./load-into.js";
import { drawRace } from "./race-counts.js";
import { drawScoreGrid } from "./score-grid.js";

/** @import { CubeFigures, Judged, ScoreGrid } from "./types.js" */

export class CubeExplained {
  #window = html("div", { class: "cube-window" });
  #figures = new Drawer(gettext("Take point and gammon value"), "cube-figures");
  #scores = new Drawer(gettext("At other scores"), "cube-scores");
  #race = new Drawer(gettext("Counting the race"), "cube-race");
  /** @type {{grid: ScoreGrid, picked: string} | null} Kept while the reader goes through it. */
  #browsed = null;
  /** @type {ScoreGrid | null} */
  #grid = null;

  /** @param {(id: string) => void} [setScore] without it, a score opens an analysis board */
  constructor(setScore) {
    this.#scores.room.addEventListener("click", (event) => {
      const link = event.target instanceof Element && event.target.closest("a");
      if (!link || !setScore || !this.#grid || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      const picked = new URL(link.href).searchParams.get("id") ?? "";
      this.#browsed = { grid: this.#grid, picked };
      setScore(picked);
    });
  }

  /**
   * @param {Judged} judged
   * @param {string[]} seated the players' names
   * @returns {[HTMLElement | false, HTMLElement]} the window, and the drawers
   */
  draw(judged, seated) {
    const { view, decision } = judged;
    const names = [view.turn, 1 - view.turn].map((seat) => seated[seat]);
    /** @type {Promise<CubeFigures> | undefined} */
    let asked;
    const figures = () => (asked ??= ask("window", judged, decision.details.chances));
    const mayDouble = holdsLiveCube(view);
    if (mayDouble) {
      loadInto(this.#window, async () => {
        const { window: found } = await figures();
        return found ? drawWindow(found, decision.details, view) : [];
      });
    }
    const [own, other] = view.sides.map((side) => side.findLastIndex(Boolean));
    const race = async () => drawRace((await ask("race", judged)).race, judged, names);
    const drawers = [
      this.#figures.offer(async () => drawFigures(await figures(), names)),
      view.cube !== null && view.cube_owner !== 1 - view.turn && this.#offerScores(judged, names),
      own + other < BAR && this.#race.offer(race),
    ];
    const explained = { class: "cube-explained" };
    return [mayDouble && html("div", explained, this.#window), html("div", explained, ...drawers)];
  }

  /**
   * @param {Judged} judged
   * @param {string[]} names
   */
  #offerScores(judged, names) {
    const [plies, browsed] = [Math.min(judged.decision.depth, PLIES), this.#browsed];
    const { element, room } = this.#scores;
    if (browsed?.picked === judged.id && browsed.grid.ply === plies && element.open) {
      fill(room, html("div", {}, ...drawScoreGrid(browsed.grid, judged, names)));
      // Once the verdict is on the page.
      queueMicrotask(() => {
        const current = room.querySelector("[aria-current]");
        if (current instanceof HTMLElement) current.focus();
      });
      return element;
    }
    return this.#scores.offer(async () => {
      const grid = (this.#grid = await ask("scores", judged, { plies }));
      return drawScoreGrid(grid, judged, names);
    });
  }
}

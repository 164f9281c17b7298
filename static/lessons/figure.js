/** What a step or a task shows beside its text: a picture, a game's board or an exhibit. */

import { button, fill, html } from "../common/dom.js";
import { reloadWhenServed } from "../common/fetch-json.js";
import { gettext } from "../common/i18n.js";
import { loadBoard } from "../live/load-board.js";

/** @import { Exhibit, ExhibitSetting, Figure, Moment } from "./types.js" */

/**
 * @param {HTMLElement} element
 * @param {NonNullable<Figure["board"]>} board
 */
async function showBoard(element, { folder, view }) {
  const game = await loadBoard(folder);
  const board = html("div", { class: "lesson-board", "data-picture": true });
  board.style.setProperty("--shape", String(game.shape));
  fill(element, board);
  game.mountTile(board, { large: true }).show(view);
}

/**
 * A browser never asks again for a module that it failed to fetch.
 * @param {HTMLElement} element
 * @param {unknown} error
 */
function offerReload(element, error) {
  const text = html("p", {}, gettext("This part of the step could not be loaded."));
  fill(element, html("div", { class: "stack" }, text, button(gettext("Reload"), reloadWhenServed)));
  throw error;
}

/**
 * Null if there is nothing to show.
 * @param {Figure} figure
 * @param {Omit<ExhibitSetting, "options">} setting
 */
export function createFigure({ picture, board, exhibit }, setting) {
  if (!(picture || board || exhibit)) return null;
  const shows = picture ? "picture" : board ? "board" : "exhibit";
  const element = html("div", { class: "lesson-figure", "data-shows": shows, "aria-busy": "true" });
  /** @type {Exhibit | null} */
  let mounted = null;
  let [latest, isClosed] = [{ beat: 0, state: /** @type {unknown} */ (null) }, false];

  async function load() {
    if (picture) fill(element, html("img", { src: picture.url, alt: picture.description }));
    if (board) await showBoard(element, board);
    if (exhibit) {
      const { mount } = await import(exhibit.script);
      if (isClosed) return;
      mounted = await mount(element, { ...setting, options: exhibit.options });
      if (isClosed) mounted?.close();
      else mounted?.show(latest);
    }
    element.removeAttribute("aria-busy");
  }

  load().catch((error) => offerReload(element, error));
  return {
    element,
    /** @param {Moment} moment */
    draw({ beat, state = null }) {
      latest = { beat, state };
      mounted?.show(latest);
    },
    close() {
      isClosed = true;
      mounted?.close();
    },
  };
}

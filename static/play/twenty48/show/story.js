/** The story of a game: its next milestone, its danger, and the moments that can be replayed. */

import { byId, html, redrawer, setText } from "../../../common/dom.js";
import { percent } from "../../../common/figures.js";
import { gettext } from "../../../common/i18n.js";
import { paintTile, tileText } from "../art.js";
import { mountDanger } from "../danger.js";

/** @import { Moment, Outlook, Shown, Story } from "./types.js" */

const [TENSE, CRITICAL] = [0.05, 0.25];

/** @param {number} tile */
export const chip = (tile) => paintTile(html("b", { class: "t48-chip" }), tile);

/**
 * An estimate never claims to be certain.
 * @param {number} chance
 */
function chanceText(chance) {
  if (chance > 0.99) return `>\u00a0${percent(0.99)}`;
  return chance < 0.01 ? `<\u00a0${percent(0.01)}` : percent(chance);
}

/** @param {Moment} moment */
export function momentTitle({ kind, value }) {
  if (kind === "merge") return gettext("Making %(tile)s", { tile: tileText(value) });
  if (kind === "end") return gettext("The end");
  return gettext("Escape from %(danger)s", { danger: percent(value) });
}

/** @param {number} danger */
function moodOf(danger) {
  if (danger >= CRITICAL) return ["critical", gettext("Critical")];
  return danger >= TENSE ? ["tense", gettext("Tense")] : ["calm", gettext("Calm")];
}

/** @param {number[]} tiles */
const sumOf = (tiles) => tiles.reduce((sum, each) => sum + each, 0);

/**
 * @param {Shown} view
 * @param {Outlook | null} outlook
 */
export function drawOutlook(view, outlook) {
  const best = Math.max(...view.cells);
  const tile = outlook?.milestone ?? 2 * best;
  const total = sumOf(view.cells) - sumOf(outlook?.beside ?? []);
  setText(byId("goal-label"), view.over ? gettext("Largest tile") : gettext("Next milestone"));
  paintTile(byId("goal"), view.over ? best : tile);
  /** @type {HTMLProgressElement} */ (byId("way")).value = total / tile;
  byId("odds").hidden = !outlook;
  byId("mood").hidden = !outlook;
  if (!outlook) return;
  const [mood, word] = moodOf(outlook.danger);
  setText(byId("chance"), chanceText(outlook.chance));
  setText(byId("mood"), `${word} · ${chanceText(outlook.danger)}`);
  byId("mood").dataset.mood = mood;
  byId("danger-card").hidden = false;
}

/**
 * @param {(moment: Moment) => void} replay
 * @returns {(story: Story, cursor: number | null) => void} draws; the cursor is a replayed move
 */
export function mountStory(replay) {
  const drawDanger = mountDanger(byId("danger"));
  const redraw = redrawer(byId("moments"));

  /**
   * @param {Moment} moment
   * @param {string} [title]
   */
  function offer(moment, title = momentTitle(moment)) {
    const isMerge = moment.kind === "merge";
    const attributes = { type: "button", class: "button small", "data-kind": moment.kind };
    const named = isMerge ? { "aria-label": title, title } : {};
    const control = html("button", { ...attributes, ...named }, isMerge ? chip(moment.value) : title);
    control.addEventListener("click", () => replay(moment));
    return control;
  }

  return (story, cursor) => {
    const { moments, earlier_end: earlier } = story;
    const merges = moments.filter(({ kind }) => kind === "merge").sort((a, b) => b.value - a.value);
    const marks = merges.map(({ move, value }) => ({ move, label: chip(value) }));
    if (story.dangers.length) byId("danger-card").hidden = false;
    drawDanger({ ...story, marks, cursor });
    const none = html("p", { class: "muted small" }, gettext("Large merges and close calls will appear here."));
    redraw([moments, earlier], () => [
      ...moments.map((moment) => offer(moment)),
      earlier && offer(earlier, gettext("The last game’s end")),
      !moments.length && !earlier && none,
    ]);
  };
}

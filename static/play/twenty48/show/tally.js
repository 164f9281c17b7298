/** The table of results over a show's games. */

import { button, fill, html, redrawer } from "../../../common/dom.js";
import { percent } from "../../../common/figures.js";
import { formatNumber, gettext } from "../../../common/i18n.js";
import { row } from "../../../common/widgets.js";
import { markedName } from "./lane.js";
import { chip } from "./story.js";

/** @import { Tally } from "./types.js" */

const MOST_TILES = 12;

/** @param {Tally} tally */
function meanScore({ games, mean, margin }) {
  if (!games) return "–";
  const title = gettext("95% confidence interval");
  const interval = margin !== null && html("small", { title }, ` ±\u00a0${formatNumber(margin)}`);
  return html("span", {}, formatNumber(mean), interval);
}

/**
 * @param {Tally} tally
 * @param {number} tile
 * @param {number} index
 */
function shareReaching({ games, largest_tiles: counts }, tile, index) {
  if (!games) return "–";
  const share = counts.reduce((sum, [top, count]) => sum + (top >= tile ? count : 0), 0) / games;
  const rounds = (share > 0 && share < 0.01) || (share > 0.99 && share < 1);
  const text = percent(share, rounds ? 1 : 0);
  const cell = html("span", { class: "t48-share", "data-series": index }, text);
  cell.style.setProperty("--share", String(share));
  return cell;
}

/**
 * From the largest tile that any game reached down to the one that all did.
 * @param {Tally[]} tallies
 */
function tilesWorthListing(tallies) {
  const reached = tallies.flatMap((tally) => tally.largest_tiles.map(([tile]) => tile));
  const halvings = Array.from({ length: MOST_TILES }, (_, n) => Math.max(...reached) / 2 ** n);
  return halvings.filter((tile) => tile >= Math.min(...reached));
}

/** @param {Tally[]} tallies */
function figureRows(tallies) {
  /** @param {"games" | "wins" | "hurried" | "skipped"} name */
  const counts = (name) => tallies.map((tally) => formatNumber(tally[name]));
  const hurried = tallies.some((tally) => tally.hurried);
  const tiles = tilesWorthListing(tallies).map((tile) =>
    row(
      html("span", {}, gettext("Reached"), " ", chip(tile)),
      tallies.map((tally, index) => shareReaching(tally, tile, index)),
    ),
  );
  return [
    row(gettext("Games"), counts("games")),
    tallies.some((tally) => tally.skipped) && row(gettext("Skipped or practice"), counts("skipped")),
    hurried && row(gettext("With hurried moves"), counts("hurried")),
    tallies.length > 1 && row(gettext("Races won"), counts("wins")),
    row(gettext("Mean score"), tallies.map(meanScore)),
    ...tiles,
  ];
}

/**
 * @param {HTMLElement} element
 * @param {string[]} names
 * @param {(lane: number, round: number) => void} replay
 * @returns {(tallies: Tally[]) => void} draws
 */
export function mountTally(element, names, replay) {
  const headings = names.map((name, n) => html("th", { scope: "col" }, markedName(name, n)));
  const head = names.length > 1 && html("thead", {}, html("tr", {}, html("td"), ...headings));
  const [figures, best] = [html("tbody"), html("tbody", { class: "t48-best" })];
  const [redrawFigures, redrawBest] = [redrawer(figures), redrawer(best)];
  fill(element, html("table", { class: "data-table t48-tally" }, head, figures, best));

  /**
   * @param {Tally} tally
   * @param {number} lane
   */
  function bestGames(tally, lane) {
    const games = tally.best.map(({ score, round, kept }) => {
      const control = button(formatNumber(score), () => replay(lane, round), "small");
      control.disabled = !kept;
      if (!kept) control.title = gettext("This game was too long to keep.");
      return control;
    });
    return html("div", { class: "row" }, ...games);
  }

  return (tallies) => {
    redrawFigures(tallies, () => figureRows(tallies));
    const games = tallies.map((tally) => tally.best);
    const any = games.flat().length > 0;
    redrawBest(games, () => [any && row(gettext("Replay the best"), tallies.map(bestGames))]);
  };
}

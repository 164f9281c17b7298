/** The page that walks through a finished game of 2048, from its costliest move on. */

import { byId, fill, html, readJson, setText } from "../../../common/dom.js";
import { messageOf } from "../../../common/fetch-json.js";
import { formatNumber, gettext } from "../../../common/i18n.js";
import { listenForShortcuts } from "../../../common/input.js";
import { mountDanger } from "../danger.js";
import { mountComparison } from "./comparison.js";
import { costOf, costliest, fetchMoves } from "./moves.js";
import { dangerText, gradeBadge, summaryText } from "./wording.js";

/** @import { Move } from "./moves.js" */

const CURVE_POINTS = 400;
const ADDRESS_MILLISECONDS = 200;
const KEYS = { ArrowLeft: "previous", ArrowRight: "next", p: "previous-error", n: "next-error" };

/**
 * The highest danger in each stretch of moves, so that no close call is smoothed away.
 * @param {Move[]} moves
 */
function curveOf(moves) {
  const start = moves[0].number - 1;
  const stride = Math.ceil((moves[moves.length - 1].number - start) / CURVE_POINTS);
  /** @type {number[]} */
  const highest = [];
  for (const { number, dangers, played } of moves) {
    const at = Math.floor((number - 1 - start) / stride);
    highest[at] = Math.max(highest[at] ?? 0, dangers[played]);
  }
  return { start, stride, dangers: Array.from(highest, (danger) => danger ?? 0) };
}

/**
 * @param {Move} move
 * @param {number} rank from 0
 */
function drawEntry(move, rank) {
  return html(
    "button",
    { type: "button" },
    html("span", { class: "t48-rank" }, String(rank + 1)),
    html("span", {}, gettext("Move %(number)s", { number: formatNumber(move.number) })),
    gradeBadge(move),
    html("b", {}, `+${dangerText(costOf(move))}`),
  );
}

/** @param {Move} move */
function prepareRetry({ cells, score, number }) {
  const form = /** @type {HTMLFormElement} */ (byId("retry"));
  const size = Math.sqrt(cells.length);
  const rows = Array.from({ length: size }, (_, row) => cells.slice(row * size, (row + 1) * size));
  [form.board.value, form.score.value, form.moves.value] = [JSON.stringify(rows), score, number - 1];
}

/** @param {Move[]} moves at least one */
function present(moves) {
  const [costly, curve, compare] = [costliest(moves), curveOf(moves), mountComparison()];
  const entries = costly.map(drawEntry);
  const marks = costly.map(({ number }, rank) => ({
    move: number - 0.5,
    label: html("span", { class: "t48-rank" }, String(rank + 1)),
  }));
  const drawCurve = mountDanger(byId("curve"), (number) => show(nearest(number), false));
  let [current, timer] = [costly[0] ?? moves[moves.length - 1], 0];
  /** @type {Record<string, () => Move | undefined>} */
  const targets = {
    previous: () => moves[moves.indexOf(current) - 1],
    next: () => moves[moves.indexOf(current) + 1],
    "previous-error": () => moves.findLast((move) => move.grade && move.number < current.number),
    "next-error": () => moves.find((move) => move.grade && move.number > current.number),
  };

  /** @param {number} number */
  function nearest(number) {
    return moves.find((move) => move.number >= number) ?? moves[moves.length - 1];
  }

  /**
   * @param {Move} move
   * @param {boolean} slides
   */
  function show(move, slides) {
    current = move;
    compare(move, slides);
    drawCurve({ ...curve, marks, cursor: move.number - 0.5 });
    prepareRetry(move);
    entries.forEach((entry, rank) => (entry.ariaCurrent = costly[rank] === move ? "true" : null));
    for (const [id, target] of Object.entries(targets)) byId(id).toggleAttribute("disabled", !target());
    // Safari refuses to change the address as often as a drag along the curve would.
    clearTimeout(timer);
    timer = setTimeout(() => history.replaceState(null, "", `#${move.number}`), ADDRESS_MILLISECONDS);
  }

  entries.forEach((entry, rank) =>
    entry.addEventListener("click", () => {
      show(costly[rank], true);
      byId("before").scrollIntoView({ block: "nearest" });
    }),
  );
  for (const [id, target] of Object.entries(targets)) {
    byId(id).addEventListener("click", () => show(target() ?? current, true));
  }
  listenForShortcuts((key) => {
    const id = Reflect.get(KEYS, key);
    if (id) byId(id).click();
    return Boolean(id);
  });
  const followLink = () => show(/^#\d+$/.test(location.hash) ? nearest(Number(location.hash.slice(1))) : current, false);
  addEventListener("hashchange", followLink);
  fill(byId("costly"), ...entries.map((entry) => html("li", {}, entry)));
  setText(byId("summary"), summaryText(moves));
  byId("review").classList.add("ready");
  followLink();
}

/** @param {string} text */
function stopWith(text) {
  setText(byId("progress-text"), text);
  byId("progress").hidden = true;
}

/** @param {number} share */
const showProgress = (share) => byId("progress").setAttribute("value", String(share));

fetchMoves(byId("review").dataset.moves ?? "", readJson("extent"), showProgress).then(
  (moves) => (moves.length ? present(moves) : stopWith(gettext("This game has no moves to review."))),
  (error) => stopWith(messageOf(error)),
);

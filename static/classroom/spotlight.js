/** One game, enlarged, with the agent's opinion and what the host can do about it. */

import { ask } from "../common/dialog.js";
import { button, html, redrawer } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { absentees, clockFace, nameLines, placeBadge, scoresOf, stateOf } from "./players.js";
import { optionTable } from "./question.js";

/** @import { BoardDescriptor } from "../live/board.js" */
/** @import { Command, HostActivity, HostFrame, Option, Spotlight, WallTile } from "./types.js" */

/**
 * @param {WallTile} tile
 * @param {Command} command
 */
async function award({ bout, players }, command) {
  const answers = players.map(({ name, entrant }) => ({ label: name, value: entrant }));
  const text = gettext("The other player forfeits this match.");
  const entrant = await ask(gettext("Who wins?"), text, answers);
  if (entrant !== null) command("award", { bout, entrant });
}

/**
 * @param {HostActivity} activity
 * @param {WallTile} tile
 * @param {Command} command
 */
function hostButtons({ may_ask: mayAsk }, tile, command) {
  const { bout, voided, players } = tile;
  const take = button(
    gettext("Keep this position"),
    async () => {
      if (await command("take", bout)) take.textContent = gettext("Kept for “Your move”");
      setTimeout(() => (take.textContent = gettext("Keep this position")), 2500);
    },
    "small",
  );
  async function toggle() {
    const warning = gettext("A match or a heat’s game stops for good when it is voided.");
    const answers = [{ label: gettext("Void it"), value: true }];
    if (voided || tile.done || (await ask(gettext("Void this game?"), warning, answers))) {
      command("void", { bout, voided: !voided });
    }
  }
  return [
    mayAsk && !tile.done && take,
    players.length > 1 && button(gettext("Award the match…"), () => award(tile, command), "small"),
    button(
      voided ? gettext("Count it again") : gettext("Void this result"),
      toggle,
      "small danger",
    ),
  ];
}

/**
 * @param {BoardDescriptor} game
 * @param {WallTile} tile
 * @param {Set<number | null>} absent
 */
function playerLines(game, tile, absent) {
  const [lines, scores] = [nameLines(game, tile, absent), scoresOf(game, tile)];
  lines.forEach((line, seat) => {
    line.prepend(placeBadge(tile) ?? "");
    const score = html("strong", {}, lines.length > 1 ? scores[seat] : scores.join(":"));
    line.append(tile.clocks ? clockFace(tile.clocks[seat]) : "", score);
  });
  return lines;
}

/**
 * @param {BoardDescriptor} game
 * @param {HostActivity} first
 * @param {Command} command
 */
export function spotlightScene(game, { scenery }, command) {
  const board = html("div", { class: "cls-board" });
  const [heading, opinion, tools] = ["cls-heading", "stack", "row"].map((name) =>
    html("div", { class: name }),
  );
  tools.dataset.forHost = "";
  const aside = html("div", { class: "cls-aside stack" }, heading, opinion, tools);
  const [redrawHeading, redrawOpinion, redrawTools] = [heading, opinion, tools].map(redrawer);
  const mounted = game.mountTile(board, { scenery, large: true });
  let [drawn, picked, marked] = ["", "", ""];
  /** @type {HostFrame} */
  let latest;

  /** @param {Option} option */
  function pick({ action }) {
    picked = action;
    draw(latest);
  }

  /**
   * @param {HostActivity} activity
   * @param {Spotlight} spotlight
   * @param {string} shown
   */
  function opinionOf({ values }, { bout, advises, opinion: held }, shown) {
    if (!advises) {
      const show = () => command("enlarge", { bout, advises: true });
      const warning = gettext("This activity is ranked, and its players can see the wall.");
      const way = button(gettext("Show the agent’s opinion"), show);
      return [html("div", { class: "stack", "data-for-host": true }, html("p", {}, warning), way)];
    }
    if (held?.options.length) {
      const earlier = Boolean(held.view) && html("p", {}, gettext("The latest decision:"));
      return [earlier, optionTable(held.options, values, { shown, pick })];
    }
    const waiting = held ? gettext("There is no choice to make right now.") : gettext("Thinking…");
    return [html("p", { class: "muted" }, waiting)];
  }

  /**
   * @param {WallTile} tile
   * @param {Spotlight["opinion"]} held
   */
  function drawBoard(tile, held) {
    const current = held?.seq === tile.seq ? held : null;
    const { options = [], view: earlier } = current ?? {};
    if (drawn !== `${tile.seq} ${Boolean(earlier)}`) {
      mounted.show(earlier || tile.view);
      [drawn, picked, marked] = [`${tile.seq} ${Boolean(earlier)}`, "", "?"];
    }
    const shown = options.find(({ action }) => action === picked) ?? options.at(0);
    if (marked !== (shown?.action ?? "")) mounted.mark(shown?.mark ?? null);
    marked = shown?.action ?? "";
    opinion.classList.toggle("outdated", held !== current);
  }

  /** @param {HostFrame} frame */
  function draw(frame) {
    latest = frame;
    const { activity } = frame;
    const spotlight = activity?.spotlight;
    const tile = activity?.tiles?.find(({ bout }) => bout === spotlight?.bout);
    if (!activity || !spotlight || !tile?.view) return;
    drawBoard(tile, spotlight.opinion);
    const state = [tile.progress, stateOf(tile)].filter(Boolean).join(" · ");
    redrawHeading([tile.players, tile.scores, tile.winner, tile.place, tile.clocks, state], () => [
      ...playerLines(game, tile, absentees(frame)),
      html("p", { class: "muted" }, state),
    ]);
    redrawOpinion([spotlight, marked], () => opinionOf(activity, spotlight, marked));
    redrawTools([tile.done, tile.voided], () => hostButtons(activity, tile, command));
  }

  return { element: html("div", { class: "cls-split" }, board, aside), draw };
}

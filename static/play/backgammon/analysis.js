/** An agent's decision as tables: plays with their equities and chances, or the cube's three. */

import { html } from "../../common/dom.js";
import { percent, signed } from "../../common/figures.js";
import { formatNumber, gettext, ngettext } from "../../common/i18n.js";
import { row, table } from "../../common/widgets.js";
import { decider, moved } from "./position.js";
import { actionText, diceText } from "./wording.js";

/** @import { Candidate, Decision } from "../../live/protocol.js" */
/** @import { Analysis, Chances, CubeDetails, PlayDetails, View } from "./types.js" */

export const ERROR = 0.02;
export const BLUNDER = 0.08;

/** @param {number} value */
export const equity = (value) => signed(value, 3);
/** @param {number} share */
export const percentage = (share) => formatNumber(100 * share, 1);

/**
 * Both players' chances: a bar that darkens towards gammons, and the figures.
 * @param {Chances} chances for `seat`
 * @param {number} seat
 * @param {string[]} names
 * @param {string} [title]
 */
export function drawChances(chances, seat, names, title = gettext("Chances")) {
  // Rounded first, so that both sides add up to 100.
  const wins = Math.round(1000 * chances.win) / 1000;
  const sides = [
    { seat, shares: [wins, chances.win_gammon, chances.win_backgammon] },
    { seat: 1 - seat, shares: [1 - wins, chances.lose_gammon, chances.lose_backgammon] },
  ];
  const parts = sides.map((side) => {
    const [win, gammon] = side.shares;
    const part = html("span", { class: `seat-${side.seat}` });
    part.style.width = `${100 * win}%`;
    part.style.setProperty("--gammon", `${(100 * gammon) / (win || 1)}%`);
    return part;
  });
  const rows = sides.map((side) =>
    row(
      html("bdi", { class: `swatch seat-${side.seat}` }, names[side.seat]),
      side.shares.map((share) => percent(share, 1)),
    ),
  );
  return html(
    "div",
    { class: "chances" },
    html("div", { class: "chances-bar", "aria-hidden": "true" }, ...parts),
    table([title, gettext("Win"), gettext("Gammon"), gettext("Backgammon")], rows),
  );
}

/**
 * The index of the candidate that was played, or -1.
 * @param {Omit<Analysis, "seq">} analysis
 */
export function playedIndex({ view, decision, advice, next }) {
  if (!advice) return decision.candidates.findIndex(({ action }) => action === decision.action);
  const result = String(next?.view.sides);
  return decision.candidates.findIndex(
    ({ details }) => String(moved(view.sides, view.turn, details.steps ?? [])) === result,
  );
}

/** @param {number} loss */
export function drawLoss(loss) {
  const [grade, mark, title] =
    loss >= BLUNDER
      ? ["blunder", "??", gettext("Blunder")]
      : loss >= ERROR
        ? ["error", "?", gettext("Error")]
        : ["", "", null];
  return html("span", { class: `loss ${grade}`, title }, equity(-loss), html("i", {}, mark));
}

/**
 * The best comes first. A play that a shallow search ruled out can have a higher figure than that,
 * and comes last.
 * @template {{value: number}} Play
 * @param {Play[]} candidates
 */
export function byEquity(candidates) {
  const isAbove = (/** @type {Play} */ { value }) => Number(value > candidates[0].value);
  return [...candidates].sort((a, b) => isAbove(a) - isAbove(b) || b.value - a.value);
}

/** @param {Chances} chances */
function drawGammons({ win_gammon: won, lose_gammon: lost }) {
  const parts = [won, lost].map((share) => html("span", {}, percentage(share)));
  return html("span", { class: "gammons" }, parts[0], html("i", {}, " / "), parts[1]);
}

/**
 * `rows` are in the order of the candidates, and the table's in that of their equities.
 * @param {Omit<Analysis, "seq">} analysis of a play
 * @param {((index: number) => void) | null} choose hears of a click on a row
 * @param {string} [mark] of the play that was chosen
 */
export function drawPlays(analysis, choose, mark = gettext("played")) {
  /** @type {Candidate<PlayDetails>[]} */
  const candidates = analysis.decision.candidates;
  const played = playedIndex(analysis);
  const rows = candidates.map(({ value, depth, details: { play, chances } }, index) => {
    const badge = index === played && html("span", { class: "badge accent" }, mark);
    const name = html("button", { type: "button" }, play || gettext("No move"), " ", badge);
    const loss = candidates[0].value - value;
    const figures = [
      loss < 0 ? `(${equity(value)})` : equity(value),
      index && loss >= 0 ? drawLoss(loss) : "",
      percentage(chances.win),
      drawGammons(chances),
      String(depth),
    ];
    const line = row(name, figures);
    line.addEventListener("click", () => choose?.(index));
    return line;
  });
  const headings = [
    gettext("Play"),
    gettext("Equity"),
    gettext("Loss"),
    gettext("Win %"),
    gettext("Gammon won/lost"),
    gettext("Ply"),
  ];
  const listed = byEquity(candidates).map((each) => rows[candidates.indexOf(each)]);
  const element = table(headings, listed, "candidates with-gammons");
  if (candidates.some(({ value }) => value > candidates[0].value)) {
    const note = gettext(
      "In brackets: ruled out at a lower depth, whose equities run higher here.",
    );
    element.prepend(html("caption", { class: "effort" }, note));
  }
  return { element, rows };
}

/** @param {Omit<Analysis, "seq">} analysis whose candidates have only a value */
export function drawValues(analysis) {
  const { candidates } = analysis.decision;
  const played = playedIndex(analysis);
  const digits = candidates.every(({ value }) => Number.isInteger(value)) ? 0 : 3;
  const rows = candidates.map(({ action, value }, index) => {
    const badge = index === played && html("span", { class: "badge accent" }, gettext("played"));
    const text = actionText({ action, label: action.replace(/^move ?/, "") });
    return row(html("button", { type: "button" }, text, " ", badge), [formatNumber(value, digits)]);
  });
  return { element: table([gettext("Play"), gettext("Value")], rows, "candidates"), rows };
}

/**
 * @param {CubeDetails} details
 * @param {View} view
 */
export function drawCube(details, view) {
  if (view.phase === "beavered") return drawAnswersToBeaver(details);
  return view.phase === "doubled" ? drawAnswers(details) : drawDoubles(details, view);
}

/** @param {View} view */
export function cubeVerdicts(view) {
  const verdicts = {
    no_double: gettext("No double, take"),
    double_take: gettext("Double, take"),
    double_pass: gettext("Double, pass"),
    too_good: gettext("Too good to double, pass"),
    no_double_beaver: gettext("No double, beaver"),
    double_beaver: gettext("Double, beaver"),
  };
  if (view.cube_owner === null) return verdicts;
  return {
    ...verdicts,
    no_double: gettext("No redouble, take"),
    double_take: gettext("Redouble, take"),
    double_pass: gettext("Redouble, pass"),
    too_good: gettext("Too good to redouble, pass"),
  };
}

/** @param {View} view */
export function waitingText(view) {
  return view.cube_owner === null ? gettext("No double") : gettext("No redouble");
}

/** @param {CubeDetails} details */
function drawAnswersToBeaver({ double_take: taken, double_pass: passed }) {
  const takes = taken >= -passed;
  const rows = [
    row(gettext("Take"), [equity(2 * taken)], takes),
    row(gettext("Pass"), [equity(-2 * passed)], !takes),
  ];
  return [
    html("p", { class: "verdict" }, takes ? gettext("Take") : gettext("Pass")),
    table([gettext("Answer"), gettext("The doubler’s equity")], rows, "cube-equities"),
  ];
}

/** @param {CubeDetails} details */
function drawAnswers({ verdict, double_take: taken, double_pass: passed }) {
  const beavers = verdict.endsWith("beaver");
  /** @type {[string, number][]} */
  const answers = [
    [gettext("Take"), -taken],
    [gettext("Pass"), -passed],
  ];
  if (beavers) answers.push([gettext("Beaver"), Math.min(-2 * taken, 2 * passed)]);
  const best = beavers ? 2 : Number(taken > passed);
  const rows = answers.map(([name, value], index) => row(name, [equity(value)], index === best));
  return [
    html("p", { class: "verdict" }, answers[best][0]),
    table([gettext("Answer"), gettext("The taker’s equity")], rows, "cube-equities"),
  ];
}

/**
 * @param {CubeDetails} details
 * @param {View} view
 */
function drawDoubles(details, view) {
  const { verdict } = details;
  const verdicts = cubeVerdicts(view);
  const waiting = waitingText(view);
  const rows = [
    row(waiting, [equity(details.no_double)], !verdict.startsWith("double")),
    row(verdicts.double_take, [equity(details.double_take)], verdict === "double_take"),
    row(verdicts.double_pass, [equity(details.double_pass)], verdict === "double_pass"),
  ];
  if (verdict.endsWith("beaver")) {
    const beavered = equity(2 * Math.max(details.double_take, -details.double_pass));
    rows.push(row(verdicts.double_beaver, [beavered], verdict === "double_beaver"));
  }
  return [
    html("p", { class: "verdict" }, verdicts[verdict]),
    table([gettext("Cube action"), gettext("The doubler’s equity")], rows, "cube-equities"),
  ];
}

/**
 * @param {Analysis} analysis
 * @param {string[]} names
 */
export function titleText({ view, decision, advice, next }, names) {
  const name = names[decider(view) ?? 0];
  const dice = view.phase === "move" && view.dice ? diceText(view.dice) : "";
  if (dice && advice) return gettext("Best plays of %(dice)s", { dice });
  if (dice) return gettext("%(name)s weighed %(dice)s", { name, dice });
  if (advice && !next) {
    const answers = {
      accept: gettext("Accept"),
      reject: gettext("Reject"),
      take: gettext("Take"),
      pass: gettext("Pass"),
      beaver: gettext("Beaver"),
      double: gettext("Double"),
      roll: gettext("Roll"),
    };
    return gettext("Hint: %(action)s", {
      action: Reflect.get(answers, decision.action) ?? gettext("Resign"),
    });
  }
  if ((next ?? decision).action === "roll") return gettext("%(name)s: No double", { name });
  return `${name}: ${actionText(next ?? { action: decision.action, label: "" })}`;
}

/** @param {Decision} decision */
export function effortText({ depth, positions, seconds, details }) {
  return [
    ...(details.simulated
      ? [ngettext("%(count)s simulation", "%(count)s simulations", positions)]
      : [
          gettext("%(depth)s-ply", { depth }),
          ngettext("%(count)s position", "%(count)s positions", positions),
        ]),
    ...(details.simulated === "race" ? [gettext("a race home, which knows no gammons")] : []),
    gettext("%(time)s ms", { time: formatNumber(Math.max(1000 * seconds, 1)) }),
    ...(details.hurried ? [gettext("thinking less, as the server is busy")] : []),
  ].join(" · ");
}

/** The page of matrix games: any change to the game, α, β or the start redraws it all. */

import { mountChart } from "../../common/chart.js";
import { byId, setText } from "../../common/dom.js";
import { formatNumber, gettext, ngettext } from "../../common/i18n.js";
import { orbit, settlingStep, threshold } from "./dynamics.js";
import { mountMap } from "./map.js";
import { mountPayoffs } from "./payoffs.js";
import { mountPortrait } from "./portrait.js";

/** @import { Setting } from "./dynamics.js" */

const STEPS = { judged: 2000, drawn: 400, charted: 100 };
const EXAMPLES_START = [
  [0.6, 0.4],
  [0.45, 0.55],
];
const GAMES = {
  pennies: {
    moves: [gettext("Heads"), gettext("Tails")],
    payoffs: [
      [1, -1],
      [-1, 1],
    ],
    start: [
      [0.9, 0.1],
      [0.3, 0.7],
    ],
  },
  rock: {
    moves: [gettext("Rock"), gettext("Paper"), gettext("Scissors")],
    payoffs: [
      [0, -1, 1],
      [1, 0, -1],
      [-1, 1, 0],
    ],
    start: [
      [0.6, 0.2, 0.2],
      [0.2, 0.3, 0.5],
    ],
  },
};

const [alphaSlider, betaSlider] = /** @type {HTMLInputElement[]} */ (["alpha", "beta"].map(byId));
const [gameButtons, examples] = ["[data-game-name]", "[data-alpha]"].map((selector) => [
  .../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector)),
]);
const drawMap = mountMap(byId("map"), weigh);
const drawChart = mountChart(byId("chart"), {
  title: gettext("Step by step"),
  across: gettext("steps"),
  share: true,
  fractions: true,
  fits: true,
  reaches: 1,
});
/** @type {Setting} */
const setting = { ...GAMES.pennies, alpha: 0, beta: 0 };
/** @type {(path: number[][][]) => void} */
let drawPortrait;
let frame = 0;

/**
 * A drag sends more events than there are frames.
 * @param {Partial<Setting>} changes
 */
function change(changes) {
  Object.assign(setting, changes);
  frame ||= requestAnimationFrame(draw);
}

/**
 * The sliders round the weights to their steps.
 * @param {number} alpha
 * @param {number} beta
 */
function weigh(alpha, beta) {
  [alphaSlider.valueAsNumber, betaSlider.valueAsNumber] = [alpha, beta];
  change({ alpha: alphaSlider.valueAsNumber, beta: betaSlider.valueAsNumber });
}

/** @param {keyof GAMES} name */
function load(name) {
  const { moves, payoffs, start } = GAMES[name];
  drawPortrait = mountPortrait(byId("portrait"), moves, (moved) => change({ start: moved }));
  mountPayoffs(byId("payoffs"), moves, payoffs, (edited) => change({ payoffs: edited }));
  const legend = gettext("How often Row (x) and Column (y) play %(move)s.", { move: moves[0] });
  setText(byId("chart-legend"), legend);
  change({ payoffs, start });
}

/** @param {number[][][]} path */
function fateOf(path) {
  if (path.length === 1) return gettext("With α and β both 0 there is no update. Raise one.");
  const step = settlingStep(path);
  if (step === null) {
    return gettext("They still move after %(count)s steps.", {
      count: formatNumber(STEPS.judged / 2),
    });
  }
  return ngettext("They settle after %(count)s step.", "They settle after %(count)s steps.", step);
}

function drawCondition() {
  const { alpha, beta, payoffs } = setting;
  const [pull, needed] = [alpha * (alpha + 2 * beta), threshold(payoffs)];
  // On the border itself, rounding must not decide.
  const holds = pull > needed + 1e-9;
  const [left, right] = [pull, needed].map((value) =>
    formatNumber(value, 0, { maximumSignificantDigits: 4 }),
  );
  drawMap(alpha, beta, needed);
  setText(byId("condition"), `α(α + 2β) = ${left} ${holds ? ">" : "≤"} ${right} = ‖R‖²/4`);
  setText(byId("guarantee"), holds ? gettext("Guaranteed") : gettext("No guarantee"));
  byId("guarantee").className = `badge ${holds ? "accent" : "warm"}`;
}

function drawControls() {
  const { alpha, beta, payoffs } = setting;
  const plays = (/** @type {string | undefined} */ name) =>
    String(GAMES[/** @type {keyof GAMES} */ (name)].payoffs) === String(payoffs);
  setText(byId("alpha-value"), formatNumber(alpha, 2));
  setText(byId("beta-value"), formatNumber(beta, 2));
  for (const each of gameButtons) {
    each.setAttribute("aria-pressed", String(plays(each.dataset.gameName)));
  }
  for (const each of examples) {
    const isSet = Number(each.dataset.alpha) === alpha && Number(each.dataset.beta) === beta;
    each.setAttribute("aria-pressed", String(isSet && plays("pennies")));
  }
}

function draw() {
  frame = 0;
  const path = orbit(setting, setting.alpha + setting.beta ? STEPS.judged : 0);
  const last = Math.min(STEPS.drawn, settlingStep(path) ?? Infinity);
  const charted = path.slice(0, STEPS.charted + 1);
  drawControls();
  drawCondition();
  setText(byId("fate"), fateOf(path));
  drawPortrait(path.slice(0, last + 1));
  drawChart(
    ["x", "y"].map((label, player) => ({
      label,
      points: charted.map((policies, step) => [step, policies[player][0]]),
    })),
  );
}

const readSliders = () => weigh(alphaSlider.valueAsNumber, betaSlider.valueAsNumber);
for (const slider of [alphaSlider, betaSlider]) slider.addEventListener("input", readSliders);
for (const each of gameButtons) {
  each.addEventListener("click", () => load(/** @type {keyof GAMES} */ (each.dataset.gameName)));
}
for (const each of examples) {
  each.addEventListener("click", () => {
    load("pennies");
    change({ start: EXAMPLES_START });
    weigh(Number(each.dataset.alpha), Number(each.dataset.beta));
  });
}
load("pennies");
readSliders();

/** Setting how hard the bot thinks, and what each setting buys. */

import { button, byId, fill, html, redrawer, setText } from "../../../common/dom.js";
import { percent } from "../../../common/figures.js";
import { formatNumber, gettext, ngettext } from "../../../common/i18n.js";
import { row, table } from "../../../common/widgets.js";

/** @import { Config, Connection, Effort, Strength } from "./types.js" */

const RARE_TILE = 32768;

/** @param {number} value */
const rounded = (value) => formatNumber(value, 0, { maximumSignificantDigits: 3 });

/** @param {string} setting such as 2ms or 3ply */
const isTime = (setting) => setting.endsWith("ms");

/** @param {string} setting */
function nameOf(setting) {
  const amount = parseFloat(setting);
  if (isTime(setting)) return `${rounded(amount)}\u00a0ms`;
  return ngettext("%(count)s ply", "%(count)s plies", amount);
}

/** @type {[string, (effort: Effort) => string][]} */
const FIGURES = [
  [gettext("Mean depth"), ({ plies, moves }) => formatNumber(plies / moves, 1)],
  [gettext("Positions a move"), ({ positions, moves }) => rounded(Math.round(positions / moves))],
  [gettext("Top speed"), ({ moves, seconds }) => `${rounded(moves / seconds)}/s`],
  [gettext("First glance overruled"), ({ overruled, moves }) => percent(overruled / moves)],
];

/** @param {Effort | undefined} effort */
const figuresOf = (effort) => FIGURES.map(([, text]) => (effort?.moves ? text(effort) : "–"));

/** @param {Strength | undefined} strength */
function strengthText(strength) {
  if (!strength) return gettext("Its strength at this setting has not been measured.");
  return gettext("Measured over %(games)s games: %(score)s points on average, and 32768 in %(share)s.", {
    games: formatNumber(strength.games),
    score: rounded(strength.mean),
    share: percent(strength.reached[RARE_TILE]),
  });
}

/**
 * @param {Config} config
 * @param {Record<string, Effort>} efforts
 * @param {string} chosen
 */
function comparison({ settings, strength }, efforts, chosen) {
  const isMeasured = Object.keys(strength).length > 0;
  const rows = settings.map((setting) => {
    const [effort, known] = [efforts[setting], strength[setting]];
    const here = effort?.games ? `${rounded(effort.points / effort.games)} (${formatNumber(effort.games)})` : "–";
    const measured = known
      ? [
          `${rounded(known.mean)} ±\u00a0${rounded(known.margin)} (${formatNumber(known.games)})`,
          percent(known.reached[RARE_TILE]),
        ]
      : ["–", "–"];
    const deepest = effort?.moves ? formatNumber(effort.deepest) : "–";
    const cells = [deepest, ...figuresOf(effort), here, ...(isMeasured ? measured : [])];
    return row(nameOf(setting), cells, setting === chosen);
  });
  const headings = [
    gettext("Setting"),
    gettext("Greatest depth"),
    ...FIGURES.map(([label]) => label),
    gettext("Mean score here (games)"),
    ...(isMeasured ? [gettext("Measured mean score (games)"), String(RARE_TILE)] : []),
  ];
  return table(headings, rows);
}

/**
 * @param {Config} config
 * @param {Connection} connection
 * @returns {(efforts: Record<string, Effort>, chosen: string) => void} draws
 */
export function mountSettings(config, connection) {
  const choices = config.settings.map((setting) => {
    const label = isTime(setting) ? nameOf(setting) : String(parseFloat(setting));
    const control = button(label, () => connection.command("thinking", setting), "small");
    if (!isTime(setting)) control.setAttribute("aria-label", nameOf(setting));
    byId(isTime(setting) ? "times" : "depths").append(control);
    return control;
  });
  const values = FIGURES.map(() => html("span", {}, "–"));
  const greatest = html("small");
  const figures = values.map((value, n) => html("dd", {}, value, n === 0 && greatest));
  fill(byId("bought"), ...FIGURES.map(([label], n) => html("div", {}, html("dt", {}, label), figures[n])));
  const redrawTable = redrawer(byId("comparison"));
  const numbers = /** @type {HTMLDetailsElement} */ (byId("numbers"));
  byId("strength").hidden = !Object.keys(config.strength).length;

  return (efforts, chosen) => {
    choices.forEach((control, n) => {
      control.setAttribute("aria-pressed", String(config.settings[n] === chosen));
      control.disabled = !connection.you.host;
    });
    figuresOf(efforts[chosen]).forEach((text, n) => setText(values[n], text));
    const { plies, moves, deepest } = efforts[chosen] ?? {};
    const most = gettext("max. %(depth)s", { depth: deepest });
    setText(greatest, deepest * moves > plies ? ` ${most}` : "");
    byId("sparing").hidden = !(config.spares_time && isTime(chosen));
    setText(byId("strength"), strengthText(config.strength[chosen]));
    if (numbers.open) redrawTable([efforts, chosen], () => [comparison(config, efforts, chosen)]);
  };
}

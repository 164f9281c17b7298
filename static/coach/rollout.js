/** Starts a rollout of the position on the analysis board, and shows how it came out. */

import { cubeVerdicts, equity, percentage, waitingText } from "../play/backgammon/analysis.js";
import { followJob } from "../jobs/progress.js";
import { byId, fill, html } from "../common/dom.js";
import { fetchJson, postForJson } from "../common/fetch-json.js";
import { formatNumber, gettext } from "../common/i18n.js";
import { row, table } from "../common/widgets.js";
import { boardAddress, question } from "./api.js";
import { choiceText } from "./grades.js";
import { complain } from "./study.js";

/** @import { View } from "../play/backgammon/types.js" */
/** @import { Estimate, Judged, Rollout } from "./types.js" */

const TICKED = 2;
const LEAST_MARGIN = 0.0005;
const OUTCOMES = /** @type {const} */ (["win", "win_gammon", "lose_gammon"]);

/** @param {Estimate} estimate */
function drawEstimate({ mean, margin }) {
  const interval = margin >= LEAST_MARGIN && html("small", {}, ` ±${formatNumber(margin, 3)}`);
  return html("span", {}, equity(mean), interval);
}

/** @param {Rollout["rows"]} rows */
function playVerdict([best, second]) {
  if (!second) return "";
  return second.behind.mean > second.behind.margin
    ? gettext("%(play)s is best, by more than the margin.", { play: best.name })
    : gettext("Too close to call with this many games.");
}

/** @param {View} view */
function cubeTitles(view) {
  const answers = { take: gettext("Take"), pass: gettext("Pass"), beaver: gettext("Beaver") };
  return { ...cubeVerdicts(view), ...answers };
}

/**
 * @param {NonNullable<Rollout["cube"]>} cube
 * @param {View} view
 */
function cubeVerdict({ verdict: name, is_sure: isSure }, view) {
  const verdict = Reflect.get(cubeTitles(view), name);
  return isSure ? verdict : gettext("%(verdict)s, but within the margin", { verdict });
}

/**
 * @param {Rollout} rollout
 * @param {View} view
 */
function drawRollout({ trials, plies = 1, turns, rows, cube }, view) {
  const titles = { ...cubeTitles(view), no_double: waitingText(view) };
  const titleOf = (/** @type {string} */ name) =>
    Reflect.get(titles, name) ?? (name || gettext("No move"));
  const ranked = cube ? rows : [...rows].sort((a, b) => a.behind.mean - b.behind.mean);
  const choices = cube?.choices ?? ranked;
  const best = choices.find(({ name }) => name === cube?.verdict) ?? choices[0];
  const lines = choices.map(({ name, equity: value, behind }) => {
    const loss = behind?.mean ? drawEstimate({ ...behind, mean: -behind.mean }) : "";
    return row(titleOf(name), [drawEstimate(value), loss], name === best.name);
  });
  const whose = view.phase === "doubled" ? gettext("The taker’s equity") : gettext("Equity");
  const headings = ["", whose, gettext("Loss")];
  const outcomes = ranked.map(({ name, chances }) =>
    row(
      titleOf(name),
      OUTCOMES.map((outcome) => percentage(chances[outcome])),
    ),
  );
  const kinds = [gettext("Win %"), gettext("Gammon"), gettext("Gammoned")];
  const note = gettext(
    "%(trials)s games each, played at %(depth)s-ply, with 95% confidence intervals.",
    { trials: formatNumber(trials), depth: plies },
  );
  const cutShort = gettext(
    "Each stopped after %(turns)s turns on the network’s estimate, whose error the intervals leave out.",
    { turns: turns ?? 0 },
  );
  return [
    html("p", { class: "verdict" }, cube ? cubeVerdict(cube, view) : playVerdict(ranked)),
    table(headings, lines, "rolled-out"),
    table(["", ...kinds], outcomes),
    html("p", { class: "effort" }, note, " ", turns ? cutShort : null),
  ];
}

/**
 * @param {HTMLFormElement} form
 * @param {() => void} started hears when the page's address has come to name a rollout
 * @returns {(judged: Judged) => void} offers a position's candidates
 */
export function mountRollout(form, started) {
  const output = byId("rolled-out");
  /** @type {Judged | null} */
  let offered = null;
  let followed = "";

  /** @param {string} job */
  async function follow(job) {
    if (job === followed) return;
    followed = job;
    fill(output);
    if (!job || !(await followJob(output, job))) return;
    const { position, result } = await fetchJson(`/coach/rollouts/${encodeURIComponent(job)}`);
    if (job !== followed) return;
    fill(output, ...(offered && position === offered.id ? drawRollout(result, offered.view) : []));
  }

  async function start() {
    const position = offered;
    if (!position) return;
    const fields = question(position);
    for (const [name, value] of new FormData(form)) fields.append(name, String(value));
    const { job } = await postForJson("/coach/rollouts", fields);
    if (offered?.id !== position.id) return;
    complain();
    history.replaceState(null, "", boardAddress(position, { rollout: job }));
    started();
    await follow(job);
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    start().catch(complain);
  });

  return (judged) => {
    const { view, decision } = (offered = judged);
    const boxes = (view.dice ? decision.candidates : []).map(({ action }, index) => {
      const checked = index < TICKED || action === decision.action;
      const box = html("input", { type: "checkbox", name: "plays", value: action, checked });
      return html("label", { class: "check" }, box, choiceText(action));
    });
    fill(byId("plays"), ...boxes);
    follow(new URLSearchParams(location.search).get("rollout") ?? "").catch(complain);
  };
}

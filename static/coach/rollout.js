/** Starts a rollout of the position on the analysis board, and shows how it came out. */

import { equity, percentage } from "../backgammon/analysis.js";
import { followJob } from "../jobs/progress.js";
import { byId, fill, html } from "../site/dom.js";
import { fetchJson, postForJson } from "../site/fetch-json.js";
import { formatNumber, gettext } from "../site/i18n.js";
import { row, table } from "../site/table.js";
import { boardAddress, question } from "./api.js";
import { choiceText } from "./grades.js";
import { complain } from "./study.js";

/** @import { Estimate, Judged, Rollout } from "./types.js" */

const TICKED = 2;
const OUTCOMES = /** @type {const} */ (["win", "win_gammon", "lose_gammon"]);

/** @param {Estimate} estimate */
function drawEstimate({ mean, margin }) {
  return html("span", {}, equity(mean), html("small", {}, ` ±${formatNumber(margin, 3)}`));
}

/** @param {Rollout["rows"]} rows */
function playVerdict([best, second]) {
  if (!second) return "";
  return second.behind.mean > second.behind.margin
    ? gettext("%(play)s is best, by more than the margin.", { play: best.name })
    : gettext("Too close to call with this many games.");
}

/** @param {Rollout["rows"]} rows */
function cubeVerdict([rolled, taken]) {
  if (!taken) return "";
  const [noDouble, take] = [rolled.equity.mean, taken.equity.mean];
  const margin = Math.max(rolled.behind.margin, taken.behind.margin);
  const doubles = Math.min(take, 1) >= noDouble;
  const [takes, passes] = doubles
    ? [gettext("Double, take"), gettext("Double, pass")]
    : [gettext("No double, take"), gettext("Too good to double, pass")];
  const verdict = take > 1 ? passes : takes;
  const [lead, doubt] = take > 1 ? [1 - noDouble, rolled.equity.margin] : [take - noDouble, margin];
  const unsure = Math.abs(lead) < doubt || Math.abs(take - 1) < taken.equity.margin;
  return unsure ? gettext("%(verdict)s, but within the margin", { verdict }) : verdict;
}

/** @param {Rollout} rollout */
function drawRollout({ trials, rows }) {
  const names = { no_double: gettext("No double"), double_take: gettext("Double, take") };
  const titleOf = (/** @type {string} */ name) =>
    Reflect.get(names, name) ?? (name || gettext("No move"));
  const ofCube = rows[0].name in names;
  const ranked = ofCube ? rows : [...rows].sort((a, b) => a.behind.mean - b.behind.mean);
  const lines = ranked.map(({ name, equity: value, behind }) =>
    row(titleOf(name), [
      drawEstimate(value),
      behind.mean > 0 ? drawEstimate({ ...behind, mean: -behind.mean }) : "",
    ]),
  );
  const headings = ["", gettext("Equity"), gettext("Loss")];
  const outcomes = ranked.map(({ name, chances }) =>
    row(
      titleOf(name),
      OUTCOMES.map((outcome) => percentage(chances[outcome])),
    ),
  );
  const kinds = [gettext("Win %"), gettext("Gammon"), gettext("Gammoned")];
  const note = gettext("%(trials)s games each, played at 1-ply, with 95% confidence intervals.", {
    trials: formatNumber(trials),
  });
  return [
    html("p", { class: "verdict" }, ofCube ? cubeVerdict(ranked) : playVerdict(ranked)),
    table(headings, lines, "rolled-out"),
    table(["", ...kinds], outcomes),
    html("p", { class: "effort" }, note),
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
    if (job === followed) fill(output, ...(position === offered?.id ? drawRollout(result) : []));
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

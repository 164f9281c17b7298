/** The page that walks through a reviewed match. */

import { byId, fill } from "../common/dom.js";
import { fetchJson } from "../common/fetch-json.js";
import { gettext } from "../common/i18n.js";
import { linkField, mountTabs } from "../common/widgets.js";
import { equity } from "../play/backgammon/analysis.js";
import { distinctNames } from "../play/backgammon/wording.js";
import { boardAddress } from "./api.js";
import { CubeExplained } from "./cube-explained.js";
import { mountGraph } from "./graph.js";
import { drawKeeping } from "./keeping.js";
import { MomentList } from "./moment-list.js";
import { drawResignation, isResignation } from "./resignation.js";
import { complain, mountStudy, revealPanel } from "./study.js";
import { drawSummary } from "./summary.js";
import { VerdictPanel } from "./verdict.js";

/** @import { Moment, Report } from "./types.js" */

const KEYS = { ArrowLeft: "previous", ArrowRight: "next", p: "previous-error", n: "next-error" };

/** @param {string} key */
function press(key) {
  const id = Reflect.get(KEYS, key);
  if (id) byId(id).click();
  return Boolean(id);
}

const selectTab = mountTabs(byId("tabs"));
const study = mountStudy(() => {}, press);
const verdict = new VerdictPanel(byId("verdict"), study.board, new CubeExplained());

/**
 * The decisions and the resignations in their order, each with the end of a link to it.
 * @param {Report} report
 * @returns {(Moment & {hash: string})[]}
 */
function inOrder({ moments, resignations = [] }) {
  const all = moments.map((moment, index) => ({ ...moment, hash: `#${index}` }));
  resignations.forEach((each, index) =>
    all.splice(each.after + index, 0, { ...each, hash: `#r${index}` }),
  );
  return all;
}

/** @param {{report: Report, seat: number | null}} review */
function present({ report, seat }) {
  const moments = inOrder(report);
  const near = seat ?? 0;
  const seating = { names: distinctNames(report.players), you: null };
  const list = new MomentList(byId("moments"), moments, open);
  const player = { seat: near, name: seating.names[near] };
  const point = mountGraph(byId("graph"), { ...report, moments }, player, open);
  let current = 0;
  /** @type {Record<string, () => number | undefined>} */
  const targets = {
    previous: () => current - 1,
    next: () => current + 1,
    "previous-error": () => list.errors.findLast((index) => index < current),
    "next-error": () => list.errors.find((index) => index > current),
  };

  /** @param {number} index */
  function show(index) {
    current = Math.min(Math.max(index, 0), moments.length - 1);
    const moment = moments[current];
    study.show(moment.view, seating.names, near);
    if (isResignation(moment)) fill(byId("verdict"), drawResignation(moment, seating.names));
    else verdict.show(moment, seating);
    fill(byId("keeping"), !isResignation(moment) && drawKeeping(moment));
    list.mark(current);
    point(current);
    byId("status").textContent = gettext("Game %(game)s, move %(move)s", {
      game: moment.game,
      move: moment.move,
    });
    byId("luck").textContent =
      moment.luck === null
        ? ""
        : gettext("Luck of the roll %(luck)s", { luck: equity(moment.luck) });
    byId("analyse").setAttribute("href", boardAddress(moment));
    enableButtons();
  }

  /** @param {number} index */
  function open(index) {
    show(index);
    selectTab("decision");
    byId("decision").scrollTop = 0;
    revealPanel();
    history.replaceState(null, "", moments[current].hash);
  }

  function enableButtons() {
    for (const [id, target] of Object.entries(targets)) {
      byId(id).toggleAttribute("disabled", !moments[target() ?? -1]);
    }
  }

  /** @param {number} game */
  const openGame = (game) => open(moments.findIndex((moment) => moment.game >= game));
  fill(byId("figures"), ...drawSummary(report, seating, near, openGame));
  if (!moments.length) return;
  for (const [id, target] of Object.entries(targets)) {
    byId(id).addEventListener("click", () => open(target() ?? current));
  }
  byId("filters").addEventListener("change", enableButtons);
  const followLink = () => {
    const linked = moments.findIndex(({ hash }) => hash === location.hash);
    if (linked >= 0) open(linked);
  };
  addEventListener("hashchange", followLink);
  show(0);
  followLink();
}

byId("share").append(linkField(gettext("Link to this review")));
fetchJson("report").then(present, complain);

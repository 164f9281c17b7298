/** Chooses what the thinking panel shows: an agent's last move, a hint, or a review of the past. */

import { Adviser } from "../../live/adviser.js";
import { fill } from "../../common/dom.js";
import { pause } from "../../common/motion.js";

/** @import { Analysis } from "./analysis.js" */
/** @import { Page } from "./types.js" */

/** @typedef {(analysis: Analysis | null) => HTMLElement | null} Painter */

/** Whoever skims through a replay should not set the server thinking at every step. */
const REVIEW_DELAY = 250;

/**
 * @param {HTMLElement} element
 * @param {Page} page
 * @param {Painter} draw
 * @returns {() => Promise<void>} gives a hint for the position on show
 */
export function mountThoughts(element, page, draw) {
  const { connection, presenter, log } = page;
  const adviser = new Adviser(connection);
  /** @type {Analysis | null} */
  let shown = null;
  let [followed, reviewed] = [-1, -1];

  /** @param {Analysis | null} analysis */
  function show(analysis) {
    shown = analysis;
    element.setAttribute("aria-busy", "false");
    fill(element, draw(analysis));
    offerPlay();
  }

  function offerPlay() {
    const mayPlay = presenter.current && connection.mayAct && presenter.seq === shown?.seq;
    element.querySelector("[data-play]")?.toggleAttribute("hidden", !mayPlay);
  }

  async function hint() {
    const { seq, view, reviewing } = presenter;
    if (!view || view.turn === null) return;
    element.setAttribute("aria-busy", "true");
    const decision = await adviser.ask(seq);
    element.setAttribute("aria-busy", "false");
    if (!decision || !presenter.restsAt(seq)) return;
    const played = reviewing ? log.known(seq + 1)?.action : undefined;
    show({ seq, view, decision, advice: true, played });
  }

  /** @param {number} seq */
  async function review(seq) {
    if (shown?.seq === seq) return;
    show(null);
    await pause(REVIEW_DELAY);
    if (seq === reviewed && connection.frame?.hints) await hint();
  }

  function followGame() {
    if (!presenter.current || followed === presenter.seq) return;
    followed = presenter.seq;
    const thoughts = connection.frame?.thoughts.flatMap((thought) => thought ?? []) ?? [];
    const latest = thoughts.sort((a, b) => a.seq - b.seq).at(-1);
    show(latest ? { ...latest, advice: false, played: latest.decision.action } : null);
  }

  presenter.onChange(() => {
    const before = reviewed;
    reviewed = presenter.reviewing ? presenter.seq : -1;
    if (presenter.reviewing) followed = -1;
    if (presenter.reviewing && reviewed !== before) review(reviewed);
    followGame();
    offerPlay();
  });
  return hint;
}

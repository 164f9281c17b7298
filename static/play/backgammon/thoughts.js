/** Chooses what the thinking panel shows: an agent's last turn, a hint, or a review of the past. */

import { pause } from "../../common/motion.js";
import { Adviser } from "../../live/adviser.js";
import { decider, holdsLiveCube } from "./position.js";

/** @import { MountedBoard } from "./board.js" */
/** @import { Presenter } from "./presenter.js" */
/** @import { ThinkingPanel } from "./thinking-panel.js" */
/** @import { Analysis, Connection, Step, StepLog, View } from "./types.js" */

/** Whoever skims through a replay should not set the server thinking at every step. */
const REVIEW_DELAY = 250;
/** A decision not to double comes this many steps before the play: the roll and the dice. */
const CUBE_LEAD = 2;

export class Thoughts {
  /** @type {Analysis | null} An agent's choice to roll, kept to be shown beside its play. */
  #noDouble = null;
  /** @type {View | null} */
  #reviewed = null;
  /** @type {number} The latest step whose thoughts have been shown. */
  #followed = -1;
  #panel;
  #page;
  #adviser;

  /**
   * @param {ThinkingPanel} panel
   * @param {{connection: Connection, presenter: Presenter, board: MountedBoard, log: StepLog}} page
   */
  constructor(panel, page) {
    this.#panel = panel;
    this.#page = page;
    this.#adviser = new Adviser(page.connection);
    page.presenter.onStep((step, before) => this.#follow(step, before));
    page.presenter.onChange(() => this.#update());
  }

  /** Ask what the strongest agent would do in the position on show. */
  async hint() {
    const { seq, view, reviewing } = this.#page.presenter;
    if (!view || decider(view) === null) return;
    this.#panel.setBusy(true);
    const next = reviewing ? this.#page.log.known(seq + 1) : undefined;
    const decision = await this.#adviser.ask(seq);
    this.#panel.setBusy(false);
    if (decision && this.#page.presenter.restsAt(seq)) {
      this.#panel.show([{ seq, view, decision, advice: true, next }]);
    }
  }

  /**
   * @param {Step} step
   * @param {View} before
   */
  #follow({ seq, thought, action }, before) {
    this.#followed = seq;
    if (!thought?.details.kind) return;
    const analysis = { seq: seq - 1, view: before, decision: thought, advice: false };
    const cube = this.#noDouble?.seq === analysis.seq - CUBE_LEAD ? [this.#noDouble] : [];
    if (action === "roll") this.#noDouble = analysis;
    else if (action !== "move") this.#panel.show([analysis, ...cube]);
  }

  #update() {
    const { presenter, connection } = this.#page;
    const reviewed = presenter.reviewing ? presenter.view : null;
    if (reviewed && reviewed !== this.#reviewed) {
      // The page's notice already says so if the server cannot be reached.
      this.#review(presenter.seq, reviewed).catch((error) => console.warn(error));
    }
    if (!reviewed && this.#reviewed) {
      this.#followed = -1;
      this.#panel.show([]);
    }
    this.#reviewed = reviewed;
    if (!presenter.current || this.#followed === presenter.seq) return;
    // The page has jumped here, so only the frame knows what was thought on the way.
    this.#followed = presenter.seq;
    const thoughts = connection.frame?.thoughts.flatMap((thought) => thought ?? []) ?? [];
    const latest = thoughts.sort((a, b) => a.seq - b.seq).at(-1);
    if (latest) this.#panel.show([{ ...latest, advice: false }]);
  }

  /**
   * @param {number} seq
   * @param {View} view
   */
  async #review(seq, view) {
    const { connection, log, board } = this.#page;
    if (this.#panel.analyses[0]?.seq === seq) return;
    this.#panel.setBusy(true);
    const next = seq < (connection.frame?.seq ?? 0) ? await log.step(seq + 1) : undefined;
    if (this.#left(seq)) return;
    board.sketch(next?.view.last_play ?? []);
    const decision = await this.#analyse(seq, view, next);
    if (this.#left(seq)) return;
    this.#panel.show(decision ? [decision] : []);
    if (decision && view.phase === "move") await this.#addCubeReview(decision);
  }

  /** @param {Analysis} play whose player may have had the choice to double instead of rolling */
  async #addCubeReview(play) {
    const { log } = this.#page;
    const seq = play.seq - CUBE_LEAD;
    const roll = log.known(seq + 1);
    if (roll?.action !== "roll") return;
    const cube = await this.#analyse(seq, await log.view(seq), roll, play.seq);
    if (cube && !this.#left(play.seq)) this.#panel.show([play, cube]);
  }

  /**
   * The agent's own thought if it made this decision, and otherwise advice.
   * @param {number} seq
   * @param {View} view
   * @param {Step | undefined} next
   * @param {number} [shown] the step on show, which must not change meanwhile
   * @returns {Promise<Analysis | null>}
   */
  async #analyse(seq, view, next, shown = seq) {
    if (!next || decider(view) === null || (view.phase === "roll" && !holdsLiveCube(view)))
      return null;
    if (next.thought?.details.kind)
      return { seq, view, decision: next.thought, advice: false, next };
    await pause(shown === seq ? REVIEW_DELAY : 0);
    if (!this.#page.connection.frame?.hints || this.#left(shown)) return null;
    const decision = await this.#adviser.ask(seq);
    return decision && { seq, view, decision, advice: true, next };
  }

  /** @param {number} seq */
  #left(seq) {
    const { presenter } = this.#page;
    return !presenter.reviewing || !presenter.restsAt(seq);
  }
}

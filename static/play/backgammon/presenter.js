/** The pace at which backgammon is shown. */

import { Presenter as LivePresenter } from "../../live/presenter.js";

/** @import { Step } from "../../live/protocol.js" */
/** @import { MountedBoard } from "./board.js" */
/** @import { Connection, Legal, StepLog, View } from "./types.js" */

const RESULT_TEMPOS = 3;

/** @extends {LivePresenter<View, Legal>} */
export class Presenter extends LivePresenter {
  tempo = 0;

  /**
   * @param {Connection} connection
   * @param {StepLog} log
   * @param {MountedBoard} board
   * @param {HTMLElement} controls takes the replay's buttons
   */
  constructor(connection, log, board, controls) {
    super(connection, log, board, controls);
    // One click for each turn: a roll is worth a stop only if something else was done instead.
    this.stopsAt = (/** @type {Step<View>} */ { view, seq }) =>
      view.phase !== "dice" && log.known(seq + 1)?.action !== "roll";
    this.restAfter = (/** @type {Step<View>} */ { view }) =>
      view.result ? RESULT_TEMPOS * this.tempo : 0;
  }
}

/** The table's status line and result card, which screen readers hear too. */

import { announce } from "../common/announce.js";
import { byId, redrawer } from "../common/dom.js";
import { gettext } from "../common/i18n.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Presenter } from "./presenter.js" */
/** @import { Frame } from "./protocol.js" */

/**
 * @template View, Legal
 * @param {Connection<View, Legal>} connection
 * @param {Presenter<View, Legal>} presenter
 * @param {object} words
 * @param {(view: View) => string} words.status
 * @param {(finished: Frame<View, Legal>) => string} words.outcome
 * @param {(finished: Frame<View, Legal>) => Child[]} words.result
 */
export function mountStatus(connection, presenter, words) {
  const [status, result] = ["status", "result"].map(byId);
  const redrawResult = redrawer(byId("result-text"));
  const { title } = document;
  let spoken = "";

  presenter.onChange(() => {
    const { frame } = connection;
    const { view, current, seq } = presenter;
    if (!frame || !view) return;
    const over = current && frame.status === "finished";
    const yours = current && connection.mayAct;
    // A replay of a forfeit would otherwise end on somebody's turn.
    const isLast = frame.status === "finished" && seq === frame.seq;
    const text = over || isLast ? words.outcome(frame) : words.status(view);
    status.textContent = frame.status === "waiting" ? gettext("Waiting for a second player") : text;
    status.classList.toggle("yours", yours);
    document.title = yours ? `● ${title}` : title;
    if ((yours || over) && spoken !== `${seq} ${text}`) {
      spoken = `${seq} ${text}`;
      announce(text);
    }
    result.hidden = !over;
    if (over) redrawResult(text, () => words.result(frame));
  });
}

/** The bot's opinion in a person's game: a hint, or why it made its last move. */

import { announce } from "../../common/announce.js";
import { byId, setText } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";
import { directionName } from "./directions.js";
import { isDirection } from "./slide.js";
import { mountThinking } from "./thinking.js";

/** @import { Decision } from "../../live/protocol.js" */
/** @import { mount } from "./board.js" */
/** @import { Presenter } from "./presenter.js" */
/** @import { Connection } from "./types.js" */

/**
 * @param {Connection} connection
 * @param {Presenter} presenter
 * @param {ReturnType<typeof mount>} board
 * @returns {() => void} asks for a hint about the board on show
 */
export function mountOpinion(connection, presenter, board) {
  const drawThinking = mountThinking(byId("thinking"));
  /** @type {{seq: number, decision: Decision | null} | null} */
  let hint = null;

  function current() {
    const { frame } = connection;
    if (hint?.seq === presenter.seq) {
      const { decision } = hint;
      const title = decision ? gettext("Hint") : gettext("Thinking…");
      return { title, decision, arrow: decision?.action };
    }
    if (frame?.players[0].stand_in && !presenter.reviewing) {
      return { title: gettext("The bot’s last move"), decision: frame.thoughts[0]?.decision };
    }
    return null;
  }

  function draw() {
    const opinion = current();
    byId("thinking").hidden = !opinion;
    byId("help").hidden = Boolean(opinion);
    setText(byId("opinion-title"), opinion?.title ?? gettext("How to play"));
    drawThinking(opinion?.decision ?? null);
    board.point(opinion?.arrow);
  }

  presenter.addEventListener("change", draw);
  connection.on("change", draw);
  connection.on("error", () => (hint = hint?.decision ? hint : null));
  connection.on("hint", (answer) => {
    hint = answer;
    const { action } = answer.decision;
    if (isDirection(action)) announce(gettext("Hint: %(move)s", { move: directionName(action) }));
  });

  return () => {
    hint = { seq: presenter.seq, decision: null };
    connection.askHint(presenter.seq);
    draw();
  };
}

/** The bot's view of a person's game: a hint, or why it made its last move. */

import { announce, byId, setText } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";
import { directionName } from "./art.js";
import { mountThinking } from "./panels.js";
import { isDirection } from "./slide.js";

/** @import { Playback } from "../../live/playback.js" */
/** @import { Decision } from "../../live/protocol.js" */
/** @import { mount } from "./board.js" */
/** @import { Connection } from "./types.js" */

/**
 * @param {Connection} connection
 * @param {Playback} playback
 * @param {ReturnType<typeof mount>} board
 * @returns {() => void} asks for a hint about the board on show
 */
export function mountHints(connection, playback, board) {
  const drawThinking = mountThinking(byId("thinking"));
  /** @type {{seq: number, decision: Decision | null} | null} */
  let hint = null;

  function current() {
    const { frame } = connection;
    if (hint?.seq === playback.seq) {
      const { decision } = hint;
      const title = decision ? gettext("Hint") : gettext("Thinking…");
      return { title, decision, arrow: decision?.action };
    }
    if (frame && (frame.players[0].stand_in || frame.bot) && !playback.replaying) {
      return { title: gettext("The bot’s last move"), decision: frame.thoughts[0]?.decision };
    }
    return null;
  }

  function draw() {
    const shown = current();
    byId("thinking").hidden = !shown;
    byId("help").hidden = Boolean(shown);
    setText(byId("thinking-title"), shown?.title ?? gettext("How to play"));
    drawThinking(shown?.decision ?? null);
    board.point(shown?.arrow);
  }

  playback.onChange(draw);
  return async () => {
    const asked = (hint = { seq: playback.seq, decision: null });
    draw();
    const decision = await connection.askHint(asked.seq);
    if (hint !== asked) return;
    hint = decision && { ...asked, decision };
    draw();
    const action = decision?.action;
    if (isDirection(action)) announce(gettext("Hint: %(move)s", { move: directionName(action) }));
  };
}

/** Works the controls of templates/live/table.html. */

import { byId, isTaken, keepKeysAfterClicks } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { mountTabs } from "../common/tabs.js";
import { mountConsent } from "./consent.js";
import { mountInvite } from "./invite.js";
import { mountNotices } from "./notices.js";
import { mountPreparing } from "./preparing.js";
import { mountRematch } from "./rematch.js";
import { linkField } from "./share.js";
import { mountWatchControls } from "./watch-controls.js";

/** @import { Connection } from "./connection.js" */
/** @import { Presenter } from "./presenter.js" */

/**
 * @param {HTMLElement[]} plates by seat
 * @param {number} seat the one at the bottom
 */
export function seatPlates(plates, seat) {
  if (plates[seat].parentElement === byId("near")) return;
  byId("near").replaceChildren(plates[seat]);
  byId("far").replaceChildren(plates[1 - seat]);
}

/**
 * @template View, Legal
 * @param {object} page
 * @param {Connection<View, Legal>} page.connection
 * @param {Presenter<View, Legal>} page.presenter
 * @param {{press: (key: string) => boolean}} page.board
 * @param {object} game
 * @param {(view: View) => boolean} game.offersChoice
 * @param {() => Promise<void>} game.hint
 * @param {() => void} game.resign
 * @param {(key: string) => boolean} [game.pressFirst] gets each key before the table does
 */
export function mountTable({ connection, presenter, board }, game) {
  const selectTab = mountTabs(byId("tabs"));
  const hintButton = byId("hint");

  function arrangeControls() {
    const { frame, you, mayAct } = connection;
    const { view, reviewing, current, seq } = presenter;
    const finished = frame?.status === "finished";
    const plays = you.seats.length > 0 && frame?.status === "playing";
    const decides = reviewing ? view !== null && game.offersChoice(view) : current && mayAct;
    hintButton.hidden = !plays && !(reviewing && frame?.hints);
    hintButton.toggleAttribute("disabled", !decides);
    byId("resign").hidden = !plays || reviewing;
    byId("replay").hidden = !reviewing && !finished;
    byId("back").hidden = !reviewing;
    byId("back").textContent = finished ? gettext("Show the result") : gettext("Back to the game");
    Object.assign(byId("table").dataset, {
      seq,
      showing: reviewing ? "past" : current ? "present" : "motion",
    });
  }

  async function askForHint() {
    selectTab("thinking");
    if (connection.frame?.hints) await game.hint();
    revealThinking();
  }

  function revealThinking() {
    selectTab("thinking");
    // On a phone the panel is below the board, which stays in view.
    const panel = byId("tabs").getBoundingClientRect().top + scrollY;
    if (document.documentElement.scrollHeight > innerHeight) {
      scrollTo({ top: panel - byId("board").offsetHeight });
    }
    byId("thinking").scrollTop = 0;
  }

  /**
   * @param {string} key
   * @returns {boolean} whether the key did something
   */
  function press(key) {
    if (game.pressFirst?.(key)) return true;
    if (key === "h") hintButton.click();
    else if (key === "Escape") presenter.backToGame();
    else return byId("replay").hidden ? board.press(key) : presenter.replay.press(key);
    return true;
  }

  presenter.onChange(arrangeControls);
  mountConsent(byId("consent"), connection);
  mountNotices(connection);
  mountPreparing(byId("preparing"), connection);
  mountInvite(byId("invite"), connection, byId("terms").textContent ?? "");
  mountRematch(byId("rematch"), connection);
  mountWatchControls(byId("watch"), connection);
  byId("share").append(linkField(gettext("Link to this game")));

  hintButton.addEventListener("click", askForHint);
  byId("resign").addEventListener("click", game.resign);
  byId("back").addEventListener("click", () => presenter.backToGame());
  byId("review").addEventListener("click", () => presenter.replay.goTo(Math.min(1, presenter.seq)));
  keepKeysAfterClicks();
  document.addEventListener("keydown", (event) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    // A held space bar must not roll, move and confirm in one go.
    if (isTaken(event) || (event.repeat && !key.startsWith("Arrow"))) return;
    if (press(key)) event.preventDefault();
  });
  return { revealThinking };
}

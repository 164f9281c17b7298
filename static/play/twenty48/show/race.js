/** A show of several bots, side by side. */

import { button, byId, fill, html } from "../../../common/dom.js";
import { gettext } from "../../../common/i18n.js";
import { makeLane, markedName } from "./lane.js";
import { practise } from "./practice.js";

/** @import { Connection, ShowFrame } from "./types.js" */

export class Race {
  #takeOvers;

  /**
   * @param {Connection} connection
   * @param {string[]} names
   */
  constructor(connection, names) {
    this.lanes = names.map(() => makeLane());
    this.#takeOvers = this.lanes.map((lane, n) => {
      const takeOver = () => connection.frame && practise(connection.frame, n, lane.shown());
      return button(gettext("Take over"), takeOver, "small");
    });
    const sections = this.lanes.map(({ scores, stage, thinking }, n) => {
      const heading = html("h2", {}, markedName(names[n], n));
      const attributes = { class: "t48-lane", "aria-label": names[n] };
      return html("section", attributes, heading, scores, stage, thinking, this.#takeOvers[n]);
    });
    fill(byId("lanes"), ...sections);
  }

  /** @param {ShowFrame} frame */
  draw(frame) {
    frame.players.forEach((player, n) => {
      this.lanes[n].drawLive(player, frame);
      this.#takeOvers[n].disabled = player.view.over;
    });
  }

  press() {
    return false;
  }
}

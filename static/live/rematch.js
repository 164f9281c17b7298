import { button, html, redrawer } from "../common/dom.js";
import { gettext } from "../common/i18n.js";

/** @import { Connection } from "./connection.js" */

/**
 * Once a game is finished: ask for another, and go there when everyone has agreed.
 * @param {HTMLElement} element
 * @param {Connection} connection
 * @param {string} [label]
 */
export function mountRematch(element, connection, label = gettext("Rematch")) {
  const redraw = redrawer(element);
  // Whoever opens an old game to replay it must not be sent on to its rematch.
  let expecting = false;
  element.classList.add("rematch");

  function ask() {
    expecting = true;
    connection.command("rematch");
  }

  /** @param {"none" | "link" | "waiting" | "invited" | "open"} state */
  function draw(state) {
    if (state === "none") return null;
    if (state === "link") {
      const href = connection.frame?.rematch;
      return html("a", { class: "button primary", href }, gettext("Go to the next game"));
    }
    const text = { waiting: gettext("Rematch offered…"), invited: gettext("Accept the rematch") };
    const control = button(state === "open" ? label : text[state], ask, "primary");
    control.disabled = state === "waiting";
    return control;
  }

  /** @returns {Parameters<typeof draw>[0]} */
  function currentState() {
    const { frame, you } = connection;
    if (frame?.status !== "finished") return "none";
    if (frame.rematch) return "link";
    const hostsAgents = you.host && frame.players.every((player) => player.agent);
    if (!you.seats.length && !hostsAgents) return "none";
    if (you.seats.some((seat) => frame.players[seat].wants_rematch)) return "waiting";
    const asked = frame.players.some((player) => player.wants_rematch && !player.agent);
    return asked ? "invited" : "open";
  }

  connection.on("change", () => {
    const state = currentState();
    if (state === "waiting") expecting = true;
    if (expecting && connection.frame?.rematch) {
      expecting = false;
      location.assign(connection.frame.rematch);
    }
    redraw(state, () => [draw(state)]);
  });
}

import { fill, html } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { soleSeat } from "./cast.js";

/** @import { Connection } from "./connection.js" */

/**
 * In a game between two devices, each player's consent to hints.
 * @param {HTMLElement} element
 * @param {Connection} connection
 */
export function mountConsent(element, connection) {
  const box = html("input", { type: "checkbox" });
  const state = html("p", { class: "muted small" });
  let sending = 0;
  fill(element, html("label", { class: "check" }, box, gettext("Allow hints")), state);

  function draw() {
    const { frame } = connection;
    const you = soleSeat(connection);
    element.hidden =
      you === null || frame?.status === "finished" || Boolean(frame?.players[1 - you].agent);
    if (!frame || you === null) return;
    const { name, allows_hints: agreed } = frame.players[1 - you];
    if (!sending) box.checked = frame.players[you].allows_hints;
    if (frame.hints) state.textContent = gettext("Hints are on for both of you.");
    else if (agreed)
      state.textContent = gettext("%(name)s would like hints for both of you.", { name });
    else state.textContent = gettext("Hints work once both players allow them.");
  }

  box.addEventListener("change", async () => {
    sending += 1;
    await connection.command("allow_hints", box.checked);
    sending -= 1;
  });
  connection.on("change", draw);
}

import { ask } from "../../common/dialog.js";
import { gettext } from "../../common/i18n.js";
import { pointsText, sizeText } from "./wording.js";

/** @import { Connection } from "./types.js" */

const RESIGNATIONS = ["resign single", "resign gammon", "resign backgammon"];

/** @param {Connection} connection */
function allowedActions({ frame, mayAct }) {
  return (mayAct && frame?.legal?.actions) || [];
}

/**
 * Ask what the player means to give up, and do it.
 * @param {Connection} connection
 */
export async function offerResignation(connection) {
  const view = connection.frame?.view;
  if (!view) return;
  const offers = RESIGNATIONS.map((value, index) => ({
    label: `${sizeText(index + 1)}: ${pointsText((index + 1) * (view.cube ?? 1))}`,
    value,
  })).filter(({ value }) => allowedActions(connection).includes(value));
  const text = offers.length
    ? gettext("Offer to lose this game. Your opponent may reject the offer and play on.")
    : gettext("You can offer to resign one game only on your turn.");
  const label = view.length
    ? gettext("Forfeit the whole match")
    : gettext("Forfeit the whole session");
  const answer = await ask(gettext("Resign"), text, [...offers, { label, value: "leave" }]);
  if (answer === "leave") connection.command("leave");
  else if (answer && allowedActions(connection).includes(answer)) connection.act(answer);
}

import { html, icon, redrawer } from "../common/dom.js";
import { gettext } from "../common/i18n.js";

/** @import { Connection } from "./connection.js" */

/**
 * @param {string} label
 * @param {string} value
 */
function fact(label, value) {
  return [html("dt", {}, label), html("dd", {}, html("code", {}, value))];
}

/**
 * The seed's hash, the seed once it is revealed, and the export that lets anyone check them.
 * @param {HTMLElement} element
 * @param {Connection} connection
 * @param {string} exportUrl
 */
export function mountFairness(element, connection, exportUrl) {
  const redraw = redrawer(element);
  element.classList.add("fairness", "stack");
  connection.on("frame", ({ seed_hash: hash, seed, practice, sealed }) => {
    const explanation = seed
      ? gettext("Export the game and run “playground verify” on it to check every draw.")
      : practice
        ? gettext("A seed fixed all chance, but a player has had help or may know what is to come.")
        : gettext("A sealed seed fixed all chance before the game. It is revealed at the end.");
    const download = { class: "button small", href: exportUrl, download: true };
    redraw([hash, seed, practice, sealed], () => [
      html("h3", {}, practice ? gettext("Practice game") : gettext("Provably fair")),
      html("p", { class: "muted small" }, explanation),
      html(
        "dl",
        {},
        ...fact(gettext("SHA-256 of the seed"), hash),
        ...(seed ? fact(gettext("Seed"), seed) : []),
      ),
      !sealed && html("a", download, icon("download"), gettext("Export the game")),
    ]);
  });
}

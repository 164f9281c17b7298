/** Shows the seed's hash during a game, and afterwards the seed and this browser's check of it. */

import { fill, html, icon, redrawer } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { Preferences } from "../common/preferences.js";

/** @import { Page } from "./page.js" */

const REMEMBERED_GAMES = 50;

/**
 * The hash that this browser first saw while the game's seed was secret, if it did.
 * @param {string} game
 * @param {string | null} sealedHash the one on show, or null once the seed is known
 */
function firstHash(game, sealedHash) {
  const seen = new Preferences("seed-hashes", { games: "" });
  const lines = seen.values.games.split("\n");
  const known = lines.find((line) => line.startsWith(`${game} `))?.split(" ")[1];
  if (!known && sealedHash) {
    seen.set("games", [`${game} ${sealedHash}`, ...lines].slice(0, REMEMBERED_GAMES).join("\n"));
  }
  return known ?? sealedHash;
}

/**
 * @param {string} label
 * @param {string} value
 */
function fact(label, value) {
  return [html("dt", {}, label), html("dd", {}, html("code", {}, value))];
}

/**
 * @param {HTMLElement} element may name, as `data-draws`, a module that checks the game's draws
 * @param {Page} page
 */
export function mountFairness(element, page) {
  const { connection, config } = page;
  const redraw = redrawer(element);
  const check = html("div", { class: "stack seed-check" });
  /** @type {string | null} */
  let first = null;
  let isChecked = false;
  element.classList.add("fairness", "stack");

  connection.on("frame", async ({ seed_hash: hash, seed, practice, sealed, seq }) => {
    first ??= firstHash(config.id, seed ? null : hash);
    const explanation = practice
      ? gettext("A seed fixed all chance, but a player has had help or may know what is to come.")
      : gettext("A sealed seed fixed all chance before the game. It is revealed at the end.");
    const download = { class: "button small", href: config.export, download: true };
    redraw([hash, seed, practice, sealed], () => [
      html("h3", {}, practice ? gettext("Practice game") : gettext("Provably fair")),
      (practice || !seed) && html("p", { class: "muted small" }, explanation),
      seed && check,
      html(
        "dl",
        {},
        ...fact(gettext("SHA-256 of the seed"), first ?? hash),
        ...(seed ? fact(gettext("Seed"), seed) : []),
      ),
      !sealed && html("a", download, icon("download"), gettext("Export the game")),
    ]);
    if (!seed || isChecked) return;
    isChecked = true;
    const claim = { seed, hash: first ?? hash, isWitnessed: first !== null, seq };
    try {
      const { showCheck } = await import("./seed-check.js");
      await showCheck(check, page, claim, element.dataset.draws);
    } catch {
      fill(check, html("p", {}, gettext("The check could not be made. Reload the page to try again.")));
    }
  });
}

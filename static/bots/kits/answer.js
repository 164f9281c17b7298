// The end of every kit: asks the bot, and writes what it returns as the protocol wants it.

"use strict";
{
  const [MAX_CANDIDATES, MAX_CHARACTERS, MAX_VALUE] = [32, 1900, 1e9];
  const { kit } = /** @type {any} */ (globalThis);

  /** @param {any} pair */
  const isCandidate = (pair) =>
    pair instanceof Array && pair.length === 2 && typeof pair[1] === "number" && !isNaN(pair[1]);

  /** @param {number} value */
  const limited = (value) => Number(Math.max(-MAX_VALUE, Math.min(value, MAX_VALUE)).toPrecision(7));

  /** @param {string} character */
  const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

  /**
   * Candidates are values by action, or pairs. The first best is played. All else stays as it is.
   * @param {any} chosen
   */
  function written(chosen) {
    if (typeof chosen !== "object" || chosen === null) return chosen;
    /** @type {[unknown, number][]} */
    const pairs = Symbol.iterator in chosen ? [...chosen] : Object.entries(chosen);
    if (!pairs.length || !pairs.every(isCandidate)) return chosen;
    pairs.sort(([, one], [, other]) => Number(one < other) - Number(one > other));
    const shown = pairs.slice(0, MAX_CANDIDATES).map(([action, value]) => [action, limited(value)]);
    for (; ; shown.pop()) {
      const answer = { action: String(pairs[0][0]), candidates: Object.fromEntries(shown) };
      const line = JSON.stringify(answer).replace(/[^ -~]/g, escaped);
      if (line.length <= MAX_CHARACTERS || !shown.length) return line;
    }
  }

  /**
   * @param {(...given: unknown[]) => unknown} choose
   * @param {string} line
   */
  kit.answer = async (choose, line) =>
    written(await choose(kit.read(line), ...(kit.game && choose.length > 1 ? [kit.game] : [])));
}

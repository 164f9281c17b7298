// The kit for any game of turns. choose(state, game) gets a state and the rules.
// They reach one action ahead, unless the game's own rules stand before this.

"use strict";
{
  /** @param {any} state */
  function asked(state) {
    if (state.actions) return state;
    throw new RangeError("in this game, the kit sees only one action ahead");
  }

  /**
   * Answers as the rules would, from what the line says. A state is the line or a result.
   * @type {Record<string, (state: any, action: string) => any>}
   */
  const oneActionAhead = {
    actor: (state) => state.actor,
    view: (state) => state.view,
    scores: (state) => state.scores,
    outcome: ({ actor, scores, winner }) => (actor === null ? { scores, winner } : null),
    legalActions: (state) => (state.actor === null ? [] : [...asked(state).actions]),
    apply(state, action) {
      const number = asked(state).actions.indexOf(String(action));
      if (number < 0) throw new RangeError(`${JSON.stringify(action)} is not one of the actions`);
      if (state.results.length) return state.results[number];
      throw new RangeError("this turn has no results, as with very many actions");
    },
  };

  const { rules } = /** @type {any} */ (globalThis).kit ?? {};
  const settings = {};
  /** The fields of the latest line, with the whole `history`. */
  const turn = { history: /** @type {string[]} */ ([]) };

  /**
   * The state that the line describes.
   * @param {string} line
   */
  function read(line) {
    const news = JSON.parse(line);
    const history = [...turn.history.slice(0, news.since), ...news.history];
    Object.assign(turn, news, { history, actor: news.seat });
    if (!rules) return { ...turn, history: [...history] };
    return history.reduce((state, action) => rules.apply(state, action), rules.start(settings));
  }

  const game = rules ?? oneActionAhead;
  const kit = { CHANCE: -1, settings, turn, game, hasRules: Boolean(rules), read };
  Object.assign(globalThis, { kit });
}

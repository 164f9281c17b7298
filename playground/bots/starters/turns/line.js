const choose = (state, game) => game.legalActions(state)[0];

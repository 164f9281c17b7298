choose = lambda state, game: game.legal_actions(state)[0]

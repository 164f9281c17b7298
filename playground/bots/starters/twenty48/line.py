import kit

choose = lambda board: kit.moves(board)[0].direction

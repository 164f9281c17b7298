const choose = (board) => kit.moves(board)[0].direction;

"""Everything that runs millions of times a second. Boards are those of games.backgammon.kernels."""

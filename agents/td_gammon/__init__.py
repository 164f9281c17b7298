"""The programs that made backgammon history, rebuilt as opponents: TD-Gammon and McGammon."""

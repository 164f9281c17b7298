"""Backgammon agents: a network taught by TD(λ) self-play, search and cube handling."""

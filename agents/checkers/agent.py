"""Plays checkers by the polynomial, and gives every move its exact score."""

import random
import time

from agents.checkers.alpha_beta import Line, Search
from agents.checkers.levels import Level
from agents.checkers.polynomial import MAN, TERMS, Coefficients, terms_at_end
from agents.core import Budget, Candidate, Decision
from games.boards.checkers import State
from games.boards.checkers.game import list_moves, notation
from games.core import InputError, Json

# Without this, two agents would play the same game every time.
_OPENING_PLIES = 6
_OPENING_NOISE = 0.06
_GROWTH_A_PLY = 4
_WON = 24.0
"""In men. A certain win is worth this much, less a hundredth for each ply that it takes."""


class CheckersAgent:
    def __init__(self, level: Level, coefficients: Coefficients, seed: int = 0) -> None:
        self._level, self._coefficients = level, coefficients
        self._random, self._search = random.Random(seed), Search()

    def decide(self, state: State, budget: Budget) -> Decision:
        if state.ending:
            raise InputError("the game is over")
        started = time.perf_counter()
        deepest = self._level.plies if budget.plies is None else budget.plies
        depth, positions = deepest if budget.seconds is None else min(1, deepest), 0
        while True:
            lines = self._lines(state, depth)
            positions += sum(line.positions for line in lines)
            spent = time.perf_counter() - started
            if depth == deepest or spent * _GROWTH_A_PLY > (budget.seconds or 0):
                break
            depth += 1
        noise = max(self._level.noise, _OPENING_NOISE * (state.plies < _OPENING_PLIES))
        chosen = max(lines, key=lambda line: line.score / MAN + self._random.gauss(0, noise))
        return Decision(
            notation(chosen.moves[0], state.plies % 2),
            tuple(self._candidate(state, line, depth) for line in lines),
            depth,
            positions,
            time.perf_counter() - started,
        )

    def _lines(self, state: State, depth: int) -> list[Line]:
        """For each move, best first, and equal ones in a random order."""
        moves = list_moves(state.board)
        self._random.shuffle(moves)
        lines = [self._search.best(state, self._coefficients, depth, only=move) for move in moves]
        return sorted(lines, key=lambda line: -line.score)

    def _candidate(self, state: State, line: Line, depth: int) -> Candidate:
        first, *replies = (
            notation(move, ply % 2) for ply, move in enumerate(line.moves, start=state.plies)
        )
        details: Json = {"line": replies}
        value = line.score / MAN
        if line.is_decided:
            details["ends_in"] = len(line.moves)
            value = (_WON - len(line.moves) / 100) * (1 if line.score > 0 else -1)
        elif line.score:  # A draw by repetition scores 0, whatever the terms say.
            shares = self._coefficients * terms_at_end(state.board, line.moves) / MAN
            details["terms"] = {
                name: round(share, 3)
                for name, share in zip(TERMS, shares.tolist(), strict=True)
                if share
            }
        return Candidate(first, value + 0.0, depth, details)

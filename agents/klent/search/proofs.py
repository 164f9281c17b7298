"""Chooses what to ask the solver about the root's moves, and notes its answers in the tree."""

import time
from dataclasses import dataclass

import numpy as np

from agents.klent.grid_simulator import GridSimulator
from agents.klent.search.tree import DRAWN, LOST, OPEN, WON, Tree, back_up
from agents.search import grid_solver
from agents.search.grid_solver import DEEPEST, PROVEN, REFUTED, TOO_DEEP
from games.boards.grid.game import GridGame
from games.boards.grid.position import Positions

_ENDGAME_CELLS = 18
# How many moves the solver may try for each simulation.
_ENDGAME_WORK, _MATING_WORK = 100, 30
_LEAST_WORK, _MOST_WORK = 2000, 20_000  # of one attempt
_SHORTENING_WORK = 200_000
_LEAST_SHARE = 0.02


@dataclass
class _Question:
    node: int
    if_proven: int  # WON asks whether the move wins, and LOST whether it loses
    depth: int
    work: int = 0


class Prover:
    """Where pieces move it looks for ever longer forced wins. Where the board fills, it solves the
    endgame. A move gets work in proportion to its visits, so the favourite is checked deepest.
    """

    def __init__(self, simulator: GridSimulator, tree: Tree, after_moves: Positions) -> None:
        self._tree, self._after_moves, self._work = tree, after_moves, 0
        self._play, self._mover = simulator.play_pointer, 1 - int(after_moves[0]["plies"]) % 2
        is_endgame = simulator.rules.kinds == 1
        self._work_a_visit = _ENDGAME_WORK if is_endgame else _MATING_WORK
        self._questions = [
            _Question(node, result, DEEPEST if is_endgame else depth)
            for node in range(1, len(after_moves) + 1)
            for result, depth in ((LOST, 1), (WON, 2))
        ]
        self._refuted: set[int] = set()
        self._solver = grid_solver.new_solver()

    @staticmethod
    def helps(rules: GridGame, root: Positions) -> bool:
        empty = root["rows"][0] * int(root["columns"][0]) - np.count_nonzero(root["cells"])
        return rules.kinds > 1 or ("repetition" not in rules.endings and empty <= _ENDGAME_CELLS)

    def ask(self) -> bool:
        """One attempt of a few milliseconds, unless it has had its share or has no question."""
        if self._work >= self._work_a_visit * self._tree.nodes["visits"][0]:
            return False
        nodes = self._tree.nodes[: len(self._after_moves) + 1]
        results, visits = nodes["result"].tolist(), nodes["visits"].tolist()
        questions = [each for each in self._questions if results[each.node] == OPEN]
        if questions:
            least = _LEAST_SHARE * visits[0]
            self._settle(min(questions, key=lambda each: each.work / (visits[each.node] + least)))
        return bool(questions)

    def shorten(self, simulations: int, deadline: float) -> None:
        """The first proof of a win is seldom the quickest, and a winner who followed it would
        often put off a mate that it has announced. A loser needs the true lengths to hold out.
        """
        nodes = self._tree.nodes[: len(self._after_moves) + 1]
        result = -nodes["result"][0]
        most = self._work + min(self._work_a_visit * simulations, _SHORTENING_WORK)
        while self._work < most and time.perf_counter() < deadline:
            plies = nodes["plies"].tolist()
            if result == WON:
                plies = [nodes["plies"][1:][nodes["result"][1:] == WON].min()] * len(plies)
            questions = [
                each
                for each in self._questions
                if each.if_proven == result and each.depth + 1 < plies[each.node]
            ]
            if not questions:
                return
            self._settle(min(questions, key=lambda each: each.depth), deepens=False)

    def _settle(self, question: _Question, *, deepens: bool = True) -> None:
        answer = self._attempt(question, DEEPEST if deepens else question.depth)
        if answer == PROVEN:
            note_result(self._tree, question.node, question.if_proven, question.depth + 1)
        elif answer == REFUTED and question.node in self._refuted:
            note_result(self._tree, question.node, DRAWN, DEEPEST + 1)
        elif answer == REFUTED:
            self._refuted.add(question.node)
        if answer == REFUTED or question.depth > DEEPEST:
            self._questions.remove(question)

    def _attempt(self, question: _Question, deepest: int) -> int:
        self._solver.line[0] = self._after_moves[question.node - 1]
        attacker = self._mover if question.if_proven == WON else 1 - self._mover
        left, answer = min(max(question.work, _LEAST_WORK), _MOST_WORK), TOO_DEEP
        while answer == TOO_DEEP and question.depth <= deepest:
            answer, work = grid_solver.solve(
                self._play, self._solver, attacker, question.depth, left
            )
            left, question.work, self._work = left - work, question.work + work, self._work + work
            question.depth += 2 * (answer == TOO_DEEP)
        return answer


def note_result(tree: Tree, index: int, result: int, plies: int) -> None:
    node = tree.nodes[index]
    node["result"], node["value"], node["plies"] = result, result, plies
    back_up(tree, index, 0)


def warm_up_solver(simulator: GridSimulator) -> None:
    solver = grid_solver.new_solver()
    solver.line[:1] = simulator.start(1, np.random.default_rng(0))
    grid_solver.solve(simulator.play_pointer, solver, 0, 1, 1)

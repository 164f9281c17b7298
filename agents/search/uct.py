"""UCT (Kocsis and Szepesvári, 2006): tree search by random playouts, which needs no evaluation.

Each simulation walks down the tree, taking the move with the highest upper confidence bound

    mean result + c·√(ln(visits of the parent) / visits)

until it meets a new position. From there it plays random moves to the end, and credits the result
to each move on its way. The most visited move is played. Chance is drawn wherever it acts.
"""

import math
import random
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from agents.core import Budget, Candidate, Decision
from agents.search.observer import Observer
from agents.search.values import WIN, final_value, guessed_value
from games.core import CHANCE, InputError, TurnGame

SIMULATIONS, MAX_SIMULATIONS = 1000, 100_000
EXPLORATION = 1.0  # c, for results from 0 to 1
_LONGEST_PLAYOUT = 1000
_USUAL_MOVES = 30_000  # Unless told otherwise, a long game gets fewer simulations.


@dataclass(slots=True)
class Node:
    state: Any
    actor: int | None
    path: tuple[str, ...] = ()
    visits: int = 0
    total: float = 0.0  # of the results, for the seat that acts at the root
    children: dict[str, "Node"] = field(default_factory=dict)
    untried: list[str] | None = None

    @property
    def mean(self) -> float:
        return self.total / self.visits


class Uct:
    def __init__(
        self,
        game: TurnGame[Any],
        seed: int = 0,
        *,
        simulations: int | None = None,
        exploration: float = EXPLORATION,
        observe: Observer | None = None,
    ) -> None:
        self.game, self.observe = game, observe
        self.simulations, self.exploration = simulations, exploration
        self.most_moves = math.inf
        """In all the playouts of one decision."""
        self._random = random.Random(seed)

    def decide(self, state: Any, budget: Budget, among: Sequence[str] = ()) -> Decision:
        """`among` limits the choice to those actions."""
        if (seat := self.game.actor(state)) is None or seat == CHANCE:
            raise InputError("there is no move to make")
        started, root = time.perf_counter(), Node(state, seat)
        if among:
            root.untried = self._random.sample(among, len(among))
        self._seat, self._moves = seat, 0
        # The range of results. In a game for one, only the playouts can tell it.
        self._low, self._high = (-WIN, WIN) if self.game.seats == 2 else (math.inf, -math.inf)
        wanted = budget.simulations or self.simulations
        most_moves = _USUAL_MOVES if wanted is None and budget.seconds is None else self.most_moves
        for _ in range(min(wanted or SIMULATIONS, MAX_SIMULATIONS)):
            line = self._descend(root)
            self._back_up(line, self._play_out(line[-1]))
            is_late = budget.seconds is not None and time.perf_counter() - started > budget.seconds
            if is_late or self._moves > most_moves:
                break
        tried = [(action, node.visits, node.mean) for action, node in root.children.items()]
        return decision(tried, time.perf_counter() - started)

    def _descend(self, root: Node) -> list[Node]:
        """The nodes down to a new one, or to the end of the game."""
        line = [root]
        while (node := line[-1]).actor is not None and (node is root or node.visits):
            action = self._draw(node.state) if node.actor == CHANCE else self._select(node)
            if action not in node.children:
                after = self.game.apply(node.state, action)
                node.children[action] = Node(after, self.game.actor(after), (*node.path, action))
                if self.observe:
                    self.observe("expand", (*node.path, action), after)
            line.append(node.children[action])
        return line

    def _select(self, node: Node) -> str:
        """By UCB1, after trying every move once."""
        if node.untried is None:
            node.untried = list(self.game.legal_actions(node.state))
            self._random.shuffle(node.untried)
        if node.untried:
            bounds = {node.untried.pop(): math.inf}
        else:
            sign, log_visits = 1 if node.actor == self._seat else -1, math.log(node.visits)
            weight = self.exploration * (self._high - self._low or 1)
            bounds = {
                action: sign * child.mean + weight * math.sqrt(log_visits / child.visits)
                for action, child in node.children.items()
            }
        if self.observe:
            self.observe("select", node.path, node.state, bounds=bounds)
        return max(bounds, key=bounds.__getitem__)

    def _play_out(self, node: Node) -> float:
        game, state, actor = self.game, node.state, node.actor
        actions: list[str] = []
        while actor is not None and len(actions) < _LONGEST_PLAYOUT:
            if actor == CHANCE:
                actions.append(self._draw(state))
            else:
                actions.append(self._random.choice(game.legal_actions(state)))
            state = game.apply(state, actions[-1])
            actor = game.actor(state)
        self._moves += len(actions)
        if actor is None:
            value = final_value(game, state, self._seat)
        else:
            value = guessed_value(game, None, state, self._seat)
        if self.observe:
            self.observe("simulate", node.path, state, actions=actions, value=value)
        return value

    def _back_up(self, line: list[Node], value: float) -> None:
        self._low, self._high = min(self._low, value), max(self._high, value)
        for node in reversed(line):
            node.visits += 1
            node.total += value
            if self.observe:
                self.observe("back_up", node.path, node.state, visits=node.visits, value=node.mean)

    def _draw(self, state: Any) -> str:
        actions, weights = zip(*self.game.chance_outcomes(state), strict=True)
        drawn: str = self._random.choices(actions, weights)[0]
        return drawn


def decision(tried: list[tuple[str, int, float]], seconds: float) -> Decision:
    """From each move's visits and mean result."""
    ranked = sorted(tried, key=lambda each: each[1:], reverse=True)
    candidates = tuple(Candidate(move, mean, 1, {"visits": n}) for move, n, mean in ranked)
    simulations = sum(visits for _, visits, _ in tried)
    details = {"simulations": simulations}
    return Decision(candidates[0].action, candidates, 0, simulations, seconds, details)

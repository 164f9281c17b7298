"""Q-learning (Watkins, 1989) and SARSA (Rummery and Niranjan, 1994), in a grid world.

A table holds, for each move from each square, the points that are still to come after it. After
each move, the learner corrects that move's number by what it has just seen:

    Q(s, a) ← Q(s, a) + α·(r + γ·Q(s′, a′) − Q(s, a))

For Q-learning, a′ is the best move from the next square. For SARSA, it is the move that the
learner will really make there, which may be a random one.

static/lab/maze/learner.js repeats this file for the page, and a test holds the two together.
"""

from collections.abc import Callable
from dataclasses import dataclass

from agents.tabular.grid_world import GridWorld

LONGEST_WALK = 100


@dataclass
class QLearner:
    world: GridWorld
    random: Callable[[], float]
    """Gives numbers from 0 up to 1."""
    sarsa: bool = False
    rate: float = 1  # α
    exploration: float = 0.3  # ε
    discount: float = 1  # γ

    def __post_init__(self) -> None:
        world = self.world
        self.q = {square: dict.fromkeys(world.moves(square), 0.0) for square in world.states()}

    def value(self, square: int) -> float:
        return max(self.q[square].values(), default=0.0)

    def best_moves(self, square: int) -> list[str]:
        return [move for move, points in self.q[square].items() if points == self.value(square)]

    def choose(self, square: int) -> str:
        explores = self.random() < self.exploration
        moves = list(self.q[square]) if explores else self.best_moves(square)
        return moves[int(self.random() * len(moves))]

    def walk(self) -> float:
        """Learn from one walk, and return the sum of its rewards."""
        square, planned, total = self.world.start, None, 0.0
        for _ in range(LONGEST_WALK):
            if not self.q[square]:
                break
            move = planned or self.choose(square)
            after, reward = self.world.take(square, move)
            planned = self.choose(after) if self.sarsa and self.q[after] else None
            to_come = self.q[after][planned] if planned else self.value(after)
            error = reward + self.discount * to_come - self.q[square][move]
            self.q[square][move] += self.rate * error
            square, total = after, total + reward
        return total

    def policy(self) -> dict[int, str]:
        return {square: self.best_moves(square)[0] for square, moves in self.q.items() if moves}

    def route(self) -> list[int]:
        """The squares along its best moves, to an end or until one comes up again."""
        squares, policy = [self.world.start], self.policy()
        while squares[-1] in policy and squares[-1] not in squares[:-1]:
            squares.append(self.world.take(squares[-1], policy[squares[-1]])[0])
        return squares

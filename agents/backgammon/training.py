"""What backgammon's three learners share: rounds of self-play, schedules and varied starts."""

import math
from abc import abstractmethod
from typing import Any, TypeVar

import numpy as np

from agents.core.learner import Arrays, BaseLearner, BaseRecipe
from agents.core.weights import WeightFile
from games.backgammon import Position
from games.backgammon.kernels import BAR, HOME_POINTS, Board


class RoundRecipe(BaseRecipe, frozen=True):
    games: int


Recipe = TypeVar("Recipe", bound=RoundRecipe)


class RoundLearner(BaseLearner[Recipe]):
    """Trains in rounds of self-play. `steps` counts the updates of the weights, or the rounds."""

    counters = {"totals": ("games", "steps", "seconds")}

    def __init__(self, recipe: Recipe, seed: int) -> None:
        super().__init__(recipe, seed)
        self.games = self.steps = 0

    @abstractmethod
    def train_round(self) -> tuple[int, float]:
        """Play some games and learn from them. Returns their turns and squared errors."""

    def _train(self) -> tuple[int, int, float]:
        before = self.games
        turns, squared_errors = self.train_round()
        return self.games - before, turns, squared_errors

    def _metrics(self, results: list[Any], seconds: float) -> dict[str, float]:
        games, turns, squared_errors = map(sum, zip(*results, strict=True))
        return {
            "games_per_second": games / seconds,
            "turns_per_game": turns / max(games, 1),
            "td_error": math.sqrt(squared_errors / turns),
        }

    def _work_done(self) -> tuple[int, float]:
        return self.games, self.games / self.recipe.games

    def _random(self) -> np.random.Generator:
        """Seeding each round by the games played makes a resumed run equal an unbroken one."""
        return np.random.default_rng([self.seed, self.games + 1])

    def _network_file(self, kind: str, arrays: Arrays) -> WeightFile:
        return self._weight_file(kind, arrays, games=self.games, seconds=round(self.seconds))


def between(ends: tuple[float, float], share_of_first: float) -> float:
    """The first end at a share of 1, and the second at 0."""
    return ends[1] + (ends[0] - ends[1]) * share_of_first


def odd_start(random: np.random.Generator) -> Board:
    """The opening position with extra checkers sent back.

    Self-play seldom reaches back games and long primes, but people steer into them.
    """
    board = Position().board()
    behind = random.integers(2)
    for side, most in ((behind, 8), (1 - behind, 2)):
        for _ in range(random.integers(most // 4, most + 1)):
            origin = random.choice(np.flatnonzero(board[side, : BAR - HOME_POINTS]))
            open_points = [p for p in range(BAR - HOME_POINTS, BAR) if not board[1 - side, BAR - p]]
            board[side, origin] -= 1
            board[side, random.choice(open_points)] += 1
    return board

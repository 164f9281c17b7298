"""What a show remembers of a bot: its results over games, and its score over moves."""

from collections.abc import Sequence

import msgspec

from agents.core.estimates import margin_of_mean
from games.core import Json
from games.twenty48 import State

KEPT_GAMES = 3
MAX_KEPT_MOVES = 100_000
_MAX_CURVE_POINTS = 80


class Result(msgspec.Struct, frozen=True):
    round: int
    score: int
    tile: int
    moves: int

    @property
    def has_log(self) -> bool:
        return self.moves <= MAX_KEPT_MOVES


class Tally(msgspec.Struct):
    """`spread` is Welford's sum of squared deviations. The other counts are of games."""

    games: int = 0
    mean: float = 0.0
    spread: float = 0.0
    wins: int = 0
    hurried: int = 0
    skipped: int = 0
    largest_tiles: dict[int, int] = {}
    best: list[Result] = []

    def add(self, round_number: int, state: State, *, hurried: bool) -> None:
        result = Result(round_number, state.score, max(state.cells), state.moves)
        self.games += 1
        self.hurried += hurried
        deviation = result.score - self.mean
        self.mean += deviation / self.games
        self.spread += deviation * (result.score - self.mean)
        self.largest_tiles[result.tile] = self.largest_tiles.get(result.tile, 0) + 1
        self.best = sorted([*self.best, result], key=lambda each: -each.score)[:KEPT_GAMES]

    def view(self) -> Json:
        variance = self.spread / (self.games - 1) if self.games > 1 else None
        return {
            "games": self.games,
            "mean": self.mean,
            "margin": None if variance is None else margin_of_mean(variance, self.games),
            "wins": self.wins,
            "hurried": self.hurried,
            "skipped": self.skipped,
            "largest_tiles": sorted(self.largest_tiles.items()),
            "best": [{**msgspec.structs.asdict(each), "kept": each.has_log} for each in self.best],
        }


class Curve(msgspec.Struct):
    """The score after every `stride` moves from move `start` on, thinned as the game grows."""

    stride: int = 1
    scores: list[int] = msgspec.field(default_factory=lambda: [0])
    start: int = 0

    def note(self, after: int, scores: Sequence[int]) -> None:
        """`scores` are those of the moves that follow move number `after`."""
        while (index := self.start + len(self.scores) * self.stride - after - 1) < len(scores):
            self.scores.append(scores[index])
            if len(self.scores) > _MAX_CURVE_POINTS:
                self.scores, self.stride = self.scores[::2], 2 * self.stride

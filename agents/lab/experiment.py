"""One run of a learner, and the ways to look into it."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import NamedTuple

from agents.core import Agent, Learner
from games.core import Json

_GROWTH = 5


class Board(NamedTuple):
    """One of the site's games with its settings, such as a size."""

    game: str
    settings: Json


class Experiment(ABC):
    """Each report of `learner` becomes a point on the curves.

    The other methods are called before the first report and between reports, and must leave the
    learner as it is. Curves repeat exactly from a seed if reports follow fixed amounts of work.
    A learner that diverges raises InputError, or reports a metric that is huge or not a number.
    """

    learner: Learner

    @abstractmethod
    def __init__(self, values: Json, seed: int) -> None:
        """`values` holds every parameter, checked. Raises InputError for a bad combination."""

    def measure(self) -> dict[str, float]:
        """Metrics beyond the learner's own, such as its score against a fixed opponent."""
        return {}

    @abstractmethod
    def scene(self, seconds: float) -> Json:
        """What the panel draws for the next `seconds`. Every viewer gets it, so keep it small."""

    @abstractmethod
    def step(self) -> Json:
        """The numbers of one real update, for the lesson. Empty while there is none to show."""

    def notes(self) -> Json:
        """A few facts kept with each snapshot, from which the panel can show a history."""
        return {}

    @classmethod
    @abstractmethod
    def check_weights(cls, path: Path) -> None:
        """Raise InputError unless the file holds sound weights of this learner."""

    @classmethod
    def board_of(cls, path: Path) -> Board:
        """What these weights play, if the subject has `boards`."""
        raise NotImplementedError

    @classmethod
    def replay(cls, path: Path) -> Json:
        """A scene in which the panel plays these weights, if the subject `replays`."""
        raise NotImplementedError

    @classmethod
    def make_agent(cls, path: Path, seed: int) -> Agent:
        """The player with these weights, if the subject names a game."""
        raise NotImplementedError


def work_until_report(done: int, in_a_second: int) -> int:
    """By work, so that curves repeat from their seed. Less at first, where most is learned."""
    return min(in_a_second, done // _GROWTH + 1)

"""A learner is an iterator over progress reports that can checkpoint and resume."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Protocol

from agents.core.weights import WeightFile


@dataclass(frozen=True, slots=True)
class Progress:
    """Totals since the run began, across resumes, and the latest measurements by name."""

    games: int
    seconds: float
    fraction: float
    metrics: dict[str, float] = field(default_factory=dict)
    unit: str = "games"  # what `games` counts


class Learner(Protocol):
    def __iter__(self) -> Iterator[Progress]:
        """Train, reporting about once a second, until the planned run is complete."""

    def checkpoint(self) -> WeightFile:
        """Everything needed to go on from the last report."""

    def resume(self, checkpoint: WeightFile) -> None:
        """Go on from a checkpoint. Raises InputError if it belongs to another recipe or seed."""

    def weights(self) -> WeightFile:
        """What an agent needs to play as well as the learner does now."""


def fraction_done(work: float, planned: float, seconds: float, minutes: float | None) -> float:
    """A run lasts for its `minutes` if it has any, and otherwise for its `planned` work."""
    return min(1.0, seconds / (60 * minutes) if minutes else work / planned)

"""Describes a learner to the lab. Pages import subjects, so these load no kernels."""

import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from agents.lab.experiment import Board, Experiment
from agents.lab.parameters import Parameter
from games.core import InputError, Json
from games.core.errors import quoted


def gettext_noop(text: str) -> str:
    """Marks a text that pages translate when they show it."""
    return text


@dataclass(frozen=True)
class Preset:
    """Values that differ from the parameters' defaults."""

    title: str
    explanation: str
    changes: Json = field(default_factory=dict)


@dataclass(frozen=True)
class Curve:
    """A chart of one metric. A metric named `<metric>_margin` is half its 95% interval."""

    metric: str
    title: str
    explanation: str
    is_share: bool = False  # from 0 to 1, shown as a percentage
    is_logarithmic: bool = False
    is_sparse: bool = False  # measured at few points, so that overlays must keep them all
    is_for_experts: bool = False  # folded away
    applies: Callable[[Json], bool] | None = None  # whether a run with these values measures it


@dataclass(frozen=True)
class Goal:
    """A run ends once `metric` reaches the value of `parameter`. The sooner, the better."""

    metric: str
    parameter: str
    title: str  # of the metric
    reached: str  # says so, with %(count)s for the games or trials that it took


@dataclass(frozen=True, kw_only=True)
class Subject:
    name: str  # as `playground train` knows the learner
    title: str
    summary: str
    experiment: str  # "module:Class"
    parameters: tuple[Parameter, ...]
    length: str  # the whole-numbered parameter that says how long a run is
    short_length: int  # its value in a student's run: about ten seconds of work
    task: tuple[str, ...] = ()  # parameters that set the problem, which students cannot change
    goal: Goal | None = None
    question: str = gettext_noop("How should it learn?")  # which the presets answer
    presets: tuple[Preset, ...]  # two or three, in plain words; the first changes nothing
    expert_presets: tuple[Preset, ...] = ()  # folded away, with the parameters
    suggestions: tuple[Preset, ...]  # experiments that the lesson proposes
    variants: tuple[Preset, ...] = ()  # changes to a run, each one click from its page
    curves: tuple[Curve, ...]  # the first is the strength, and more is better
    unit: str = gettext_noop("games")  # what `Progress.games` counts
    pace: float = 0.0  # least seconds between reports, for a learner too quick to watch
    game: str | None = None  # the site's game that snapshots play
    game_settings: Json = field(default_factory=dict)
    boards: Mapping[str, Board] = field(default_factory=dict)  # or one for each value of `board`
    replays: bool = False  # whether its panel can play a snapshot, from `Experiment.replay`
    picture: str = ""  # under static/
    styles: tuple[str, ...] = ()  # what the panel needs from static/
    check: Callable[[Json], object] | None = None  # raises InputError for a bad combination
    missing_extra: Callable[[], str | None] | None = None  # says what training lacks, if anything
    has_threads: bool = False  # whether it computes on a library's threads too

    @property
    def plays(self) -> bool:
        """Whether its snapshots play one of the site's games."""
        return bool(self.game or self.boards)

    @property
    def obstacle(self) -> str | None:
        """Why it cannot train on this machine."""
        return self.missing_extra() if self.missing_extra else None

    def values(self, changes: Mapping[str, object]) -> Json:
        """Every parameter's value, checked. Raises InputError."""
        names = [parameter.name for parameter in self.parameters]
        if unknown := next((name for name in changes if name not in names), None):
            known = ", ".join(names)
            raise InputError(
                "%(name)s has no parameter %(unknown)s; it has %(known)s",
                name=self.name,
                unknown=quoted(unknown),
                known=known,
            )
        return {
            each.name: each.read(changes.get(each.name, each.default)) for each in self.parameters
        }

    def checked(self, changes: Mapping[str, object]) -> Json:
        """As `values`, and checked in combination too."""
        values = self.values(changes)
        if self.check:
            self.check(values)
        return values

    def varied(self, values: Json, variant: Preset) -> Json | None:
        """None if the variant changes nothing, or makes a bad combination."""
        try:
            changed = self.checked(values | variant.changes)
        except InputError:
            return None
        return None if changed == values else changed

    def board_for(self, values: Json) -> Board | None:
        """What a run with these values plays."""
        if self.boards:
            return self.boards[values["board"]]
        return Board(self.game, self.game_settings) if self.game else None

    def board_of(self, weights: Path) -> Board | None:
        """What these weights play. Raises InputError."""
        return self.experiment_class().board_of(weights) if self.boards else self.board_for({})

    def strength_curve(self, values: Json) -> Curve:
        """The first that a run with these values has. Imported weights have no values."""
        return next(c for c in self.curves if not (c.applies and values) or c.applies(values))

    def shares_charts_with(self, other: "Subject") -> bool:
        return (self.curves, self.unit) == (other.curves, other.unit)

    def experiment_class(self) -> type[Experiment]:
        found: type[Experiment] = pkgutil.resolve_name(self.experiment)
        return found

    def start(self, changes: Mapping[str, object], seed: int = 0) -> Experiment:
        """Raises InputError."""
        return self.experiment_class()(self.checked(changes), seed)

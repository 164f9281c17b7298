"""Describes a learner to the lab. Pages import subjects, so these load no kernels."""

import pkgutil
from collections.abc import Mapping
from dataclasses import dataclass, field

from agents.lab.experiment import Experiment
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
    presets: tuple[Preset, ...]  # the first changes nothing
    suggestions: tuple[Preset, ...]  # experiments that the lesson proposes
    curves: tuple[Curve, ...]  # the first is the strength, and more is better
    unit: str = gettext_noop("games")  # what `Progress.games` counts
    pace: float = 0.0  # least seconds between reports, for a learner too quick to watch
    game: str | None = None  # the site's game that snapshots play
    game_settings: Json = field(default_factory=dict)
    replays: bool = False  # whether its panel can play a snapshot, from `Experiment.replay`
    styles: tuple[str, ...] = ()  # what the panel needs from static/

    def values(self, changes: Mapping[str, object]) -> Json:
        """Every parameter's value, checked. Raises InputError."""
        names = [parameter.name for parameter in self.parameters]
        if unknown := next((name for name in changes if name not in names), None):
            known = ", ".join(names)
            raise InputError(f"{self.name} has no parameter {quoted(unknown)}; it has {known}")
        return {
            each.name: each.read(changes.get(each.name, each.default)) for each in self.parameters
        }

    def shares_charts_with(self, other: "Subject") -> bool:
        return (self.curves, self.unit) == (other.curves, other.unit)

    def experiment_class(self) -> type[Experiment]:
        found: type[Experiment] = pkgutil.resolve_name(self.experiment)
        return found

    def start(self, changes: Mapping[str, object], seed: int = 0) -> Experiment:
        """Raises InputError."""
        return self.experiment_class()(self.values(changes), seed)

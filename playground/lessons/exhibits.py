"""The learners and steppers that a step can show. docs/extending.md says how to add one."""

from dataclasses import dataclass
from importlib import import_module
from types import ModuleType
from typing import Any

from msgspec import Struct

from games.core import Json
from games.core.shapes import read_value


@dataclass(frozen=True)
class Exhibit:
    script: str
    """Under static/."""
    module: str = ""
    """With `check`, and perhaps `beats`, `start` and `act`. Without it, there are no options."""
    fixed_beats: int = 0

    @property
    def _functions(self) -> ModuleType | None:
        return import_module(self.module) if self.module else None

    @property
    def can_be_shared(self) -> bool:
        return hasattr(self._functions, "act")

    def check(self, options: Json) -> Json:
        """With the defaults filled in. Raises InputError."""
        if self._functions is None:
            read_value(options, _NoOptions, "exhibit")
            return {}
        checked: Json = self._functions.check(options)
        return checked

    def beats(self, options: Json) -> int:
        """How often Next moves the exhibit on, before it leaves the step."""
        count = getattr(self._functions, "beats", None)
        return int(count(options)) if count else self.fixed_beats

    def start(self, options: Json) -> Json:
        """The state that a class shares."""
        state: Json = import_module(self.module).start(options)
        return state

    def act(self, state: Json, options: Json, value: Any, name: str | None) -> Json:
        """That state after a page has sent `value`. Raises InputError."""
        changed: Json = import_module(self.module).act(state, options, value, name)
        return changed


class _NoOptions(Struct, forbid_unknown_fields=True):
    pass


EXHIBITS = {
    "matchbox": Exhibit("lab/matchbox/exhibit.js", "playground.lab.matchbox"),
    "maze": Exhibit("lab/maze/exhibit.js", "playground.lab.maze"),
    "stepper": Exhibit("stepper/exhibit.js", "playground.stepper.exhibit"),
    "pole-by-hand": Exhibit("lessons/exhibits/pole-by-hand.js"),
    "pole-learning": Exhibit("lessons/exhibits/pole-learning.js", fixed_beats=3),
    "pacman-search": Exhibit("lessons/exhibits/pacman-search.js"),
}

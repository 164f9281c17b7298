"""Ms. Pac-Man as a tick game."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from games.core import IllegalAction, Json, MalformedAction, Outcome
from games.core.errors import quoted
from games.core.settings import read_settings
from games.pacman.kernels.levels import restart
from games.pacman.kernels.tick import tick
from games.pacman.layout import INPUTS
from games.pacman.records import CLEARED, DIED, TICKS_A_SECOND, WORLD, World, array_of, new_record
from games.pacman.settings import TEAMS, Settings
from games.pacman.state import State
from games.pacman.tables import tables_of
from games.pacman.view import view_of

_DIRECTIONS = {letter: direction for direction, letter in enumerate(INPUTS)}
_LIVES = 3
_PINCER_RANDOMNESS = 0.2


class Pacman:
    name = "pacman"
    rules_version = 1
    seats = 1
    ticks_per_second = TICKS_A_SECOND
    inputs = INPUTS

    def settings(self, given: Mapping[str, Any]) -> Json:
        settings = read_settings(given, Settings)
        assert settings.layouts  # Reading them checks them.
        return msgspec.structs.asdict(settings) | {"mazes": list(settings.mazes)}

    def start(self, settings: Mapping[str, Any]) -> State:
        chosen, world = read_settings(settings, Settings), new_record(WORLD)
        world["arcade"] = chosen.rules == "arcade"
        world["reverses_at_random"] = chosen.rules == "competition"
        world["team"], world["ghost_randomness"] = TEAMS.index(chosen.ghosts), _PINCER_RANDOMNESS
        world["lives"] = _LIVES
        return _restarted(chosen, world)

    def step(self, state: State, inputs: Sequence[str], random_word: int) -> State:
        """An input is the direction that Pac-Man takes as soon as she can, or "-" for none."""
        if len(inputs) != 1 or inputs[0] not in _DIRECTIONS:
            given = quoted(" ".join(inputs))
            raise MalformedAction(
                "an input is one of %(inputs)s, not %(given)s", inputs=" ".join(INPUTS), given=given
            )
        if state.is_over:
            raise IllegalAction("the game is over")
        world = state.record()
        world["random"] = random_word
        tick(array_of(world), array_of(tables_of(state.layout)), _DIRECTIONS[inputs[0]])
        world["random"] = 0  # It would tell an agent about the seed.
        after = State.of(state.settings, world)
        if after.is_over or not after.events & (DIED | CLEARED):
            return after
        restarted = _restarted(state.settings, world)
        world = after.record()
        world["level"] = state.level
        return restarted._replace(ending=State.of(state.settings, world))

    def view(self, state: State) -> Json:
        return view_of(state)

    def scores(self, state: State) -> tuple[int, ...]:
        return (state.score,)

    def outcome(self, state: State) -> Outcome | None:
        return Outcome((state.score,)) if state.is_over else None


def _restarted(settings: Settings, world: World) -> State:
    restart(world, tables_of(settings.layouts[settings.maze_number(int(world["level"]))]))
    return State.of(settings, world)


PACMAN = Pacman()

"""Reads and writes games of Pac-Man. `seq` counts ticks, and the log holds packed inputs."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from agents.pacman.parameters import Parameters
from games.core import Entry
from games.core.ticks import pack_inputs
from playground.common.errors import Refusal
from playground.live.models import Game, Status
from playground.live.state import GameState
from playground.live.store import game_statements, read_game, state_fields, write_game
from playground.play.pacman.agent import Search
from playground.play.pacman.models import Tuning
from playground.play.pacman.scores import enter_score

if TYPE_CHECKING:
    from games.pacman.state import State


class PacmanState(GameState, frozen=True, kw_only=True):
    """The ticks themselves are in the session's Timeline."""

    is_finished: bool = False
    search: Search = Search()


class Stored(NamedTuple):
    row: Game
    game: PacmanState
    log: list[Entry]


def read(game_id: str) -> Stored:
    row, log = read_game(game_id)
    if row.kind != "pacman":
        raise Refusal("unknown_game")
    tuning, search = Tuning.objects.filter(game=row).first(), Search()
    if tuning:
        search = Search(tuning.milliseconds, Parameters().changed(tuning.parameters))
    is_finished = row.status == Status.FINISHED
    return Stored(
        row, PacmanState(**state_fields(row), is_finished=is_finished, search=search), log
    )


def write(old: PacmanState, new: PacmanState, inputs: Sequence[str], state: "State") -> None:
    """Store a change, and the inputs that led to `state`. Call it inside a transaction."""
    status = Status.FINISHED if new.is_finished else Status.PLAYING
    columns = {"seq": state.tick, "scores": [state.score], "status": status.value}
    after = state.tick - len(inputs)
    write_game(old, new, game_statements(old, new, after, pack_inputs(inputs), columns))
    if new.search is not old.search:
        milliseconds, parameters = new.search
        values = {"milliseconds": milliseconds, "parameters": msgspec.structs.asdict(parameters)}
        Tuning.objects.update_or_create(game_id=new.id, defaults=values)
    if new.is_finished and not old.is_finished:
        enter_score(new.id)

"""What players and hosts may do besides taking turns. Each checks, then returns the new sitting."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, Any, NamedTuple

import msgspec

from games.core.errors import quoted
from games.core.record import Forfeit
from games.core.shapes import ShapeError, read_value
from playground.common.errors import Refusal
from playground.live.clock import Clock
from playground.live.creation import create_game
from playground.live.models import Status
from playground.live.state import MAX_AGENT_STEPS, GameState
from playground.visitors.identity import clean_name

REMEMBERED_COMMANDS = 256

Pace = Annotated[float, msgspec.Meta(ge=0, le=10)]


def run_command(sitting: GameState, visitor: str, name: str, value: Any) -> GameState:
    if name not in _COMMANDS:
        raise unknown_command(name)
    command = _COMMANDS[name]
    if sitting.room_id and name in ("rematch", "join"):
        raise Refusal("forbidden", "In a class, the host starts the games.")
    if sitting.sealed and name in ("stand_in", "pace", "pause", "step", "allow_hints"):
        raise Refusal("ranked")
    arguments = [] if command.value is None else [command_value(name, value, command.value)]
    return command.run(sitting, visitor, *arguments)


def unknown_command(name: str) -> Refusal:
    return Refusal("malformed", "There is no command %s.", quoted(name))


def command_value(name: str, value: Any, shape: Any) -> Any:
    try:
        return read_value(value, shape, name)
    except ShapeError as error:
        raise Refusal("malformed", error.phrase) from None


def open_rematch_if_agreed(sitting: GameState) -> GameState:
    """Runs inside the transaction that stores the last player's wish."""
    if sitting.rematch_id or not all(each.agent or each.wants_rematch for each in sitting.players):
        return sitting
    players = [replace(player, wants_rematch=False, stand_in="") for player in sitting.players]
    if sitting.kind.rematch_changes_seats:
        players.reverse()
    clock = sitting.clock and Clock.new(sitting.clock.bank, sitting.clock.delay, len(players))
    game = create_game(
        sitting.kind.name, sitting.settings, sitting.host, players, clock=clock, pace=sitting.pace
    )
    return replace(sitting, rematch_id=game.id)


def _join(sitting: GameState, visitor: str, name: str | None) -> GameState:
    if sitting.seats_of(visitor):
        raise Refusal("forbidden", "You already have a seat. Send the link to your friend.")
    if sitting.status != Status.WAITING:
        raise Refusal("forbidden", "All seats are taken, but you can watch.")
    seat = [player.is_open for player in sitting.players].index(True)
    return sitting.with_players([seat], visitor_id=visitor, name=clean_name(name or ""))


def _claim(sitting: GameState, visitor: str) -> GameState:
    _seats(sitting, visitor)
    return sitting


def _allow_hints(sitting: GameState, visitor: str, allowed: bool) -> GameState:
    return sitting.with_players(_seats(sitting, visitor), allows_hints=allowed)


def _leave(sitting: GameState, visitor: str) -> GameState:
    seats = _seats(sitting, visitor)
    _require_unfinished(sitting)
    seat = sitting.actor if sitting.actor in seats else seats[0]
    return replace(sitting, forfeit=Forfeit(seat, "left"), paused="")


def _rematch(sitting: GameState, visitor: str) -> GameState:
    _require_host_or_player(sitting, visitor)
    if sitting.status != Status.FINISHED:
        raise Refusal("forbidden", "This game is not over yet.")
    if any(player.is_open for player in sitting.players):
        raise Refusal("forbidden", "Nobody joined this game. Start a new one instead.")
    return sitting.with_players(sitting.seats_of(visitor), wants_rematch=True)


def _stand_in(sitting: GameState, visitor: str, agent: str | None) -> GameState:
    seats = _seats(sitting, visitor)
    _require_unfinished(sitting)
    if sitting.has_rivals or len(seats) > 1:
        raise Refusal("forbidden", "An agent cannot stand in against another person.")
    if agent is not None and agent not in sitting.kind.agent_titles():
        raise Refusal("malformed", "There is no agent %s.", quoted(agent))
    if agent is not None and sitting.seq >= MAX_AGENT_STEPS:
        raise Refusal("forbidden", "This game has grown too long for an agent to play on.")
    handed = sitting.with_players(seats, stand_in=agent or "")
    return replace(handed, paused="", practice=sitting.practice or agent is not None)


def _pause(sitting: GameState, visitor: str) -> GameState:
    _require_host_of_agents(sitting, visitor)
    return replace(sitting, paused="host")


def _pace(sitting: GameState, visitor: str, seconds: float) -> GameState:
    _require_host_or_player(sitting, visitor)
    _require_unfinished(sitting)
    if sitting.has_rivals:
        raise Refusal("forbidden", "Only agents keep a pace.")
    return replace(sitting, pace=seconds)


def _resume(sitting: GameState, visitor: str) -> GameState:
    _require_host_or_player(sitting, visitor)
    return replace(sitting, paused="")


def _seats(sitting: GameState, visitor: str) -> list[int]:
    if seats := sitting.seats_of(visitor):
        return seats
    raise Refusal("spectator")


def _require_host_or_player(sitting: GameState, visitor: str) -> None:
    if visitor != sitting.host:
        _seats(sitting, visitor)


def _require_host_of_agents(sitting: GameState, visitor: str) -> None:
    _require_host_or_player(sitting, visitor)
    _require_unfinished(sitting)
    if not sitting.agents_only:
        raise Refusal("forbidden", "Only a game between agents can be paused.")


def _require_unfinished(sitting: GameState) -> None:
    if sitting.status == Status.FINISHED:
        raise Refusal("finished")


class _Command(NamedTuple):
    run: Callable[..., GameState]
    value: Any = None


_COMMANDS = {
    "join": _Command(_join, str | None),
    "claim": _Command(_claim),
    "allow_hints": _Command(_allow_hints, bool),
    "leave": _Command(_leave),
    "rematch": _Command(_rematch),
    "stand_in": _Command(_stand_in, str | None),
    "pause": _Command(_pause),
    "step": _Command(_pause),
    "pace": _Command(_pace, Pace),
    "resume": _Command(_resume),
}

"""What players and hosts may do besides taking turns. Each checks, then returns the new state."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import replace

from games.core.errors import quoted
from games.core.record import Forfeit
from playground.common.errors import Refusal
from playground.common.ids import new_id
from playground.live.commands import Pace, command_value, unknown_command
from playground.live.models import Status
from playground.live.turns.state import MAX_AGENT_STEPS, TurnState
from playground.visitors.identity import clean_name


def after_command(game: TurnState, visitor: str, name: str, value: Any) -> TurnState:
    if name not in _COMMANDS:
        raise unknown_command(name)
    command = _COMMANDS[name]
    if game.room_id and name in ("rematch", "join"):
        raise Refusal("forbidden", "In a class, the host starts the games.")
    if game.sealed and name in ("stand_in", "pace", "pause", "step", "allow_hints"):
        raise Refusal("ranked")
    arguments = [] if command.value is None else [command_value(name, value, command.value)]
    new = command.run(game, visitor, *arguments)
    return replace(new, steps_granted=game.steps_granted + 1 if name == "step" else 0)


def _join(game: TurnState, visitor: str, name: str | None) -> TurnState:
    if game.seats_of(visitor):
        raise Refusal("forbidden", "You already have a seat. Send the link to your friend.")
    if game.status == Status.FINISHED and any(player.is_open for player in game.players):
        raise Refusal("forbidden", "This invitation was cancelled.")
    if game.status != Status.WAITING:
        raise Refusal("forbidden", "All seats are taken, but you can watch.")
    seat = [player.is_open for player in game.players].index(True)
    return game.with_players([seat], visitor_id=visitor, name=clean_name(name or ""))


def _cancel(game: TurnState, visitor: str) -> TurnState:
    """Unlike `leave`, it cannot give up a game that a friend has joined a moment before."""
    _seats(game, visitor)
    _require_unfinished(game)
    if game.status != Status.WAITING:
        raise Refusal("forbidden", "Someone has already joined, so the game has begun.")
    return _leave(game, visitor)


def _claim(game: TurnState, visitor: str) -> TurnState:
    _seats(game, visitor)
    return game


def _allow_hints(game: TurnState, visitor: str, allowed: bool) -> TurnState:
    return game.with_players(_seats(game, visitor), allows_hints=allowed)


def _leave(game: TurnState, visitor: str) -> TurnState:
    seats = _seats(game, visitor)
    _require_unfinished(game)
    seat = game.actor if game.actor in seats else seats[0]
    return replace(game, forfeit=Forfeit(seat, "left"), paused="")


def _rematch(game: TurnState, visitor: str) -> TurnState:
    _require_host_or_player(game, visitor)
    if game.status != Status.FINISHED:
        raise Refusal("forbidden", "This game is not over yet.")
    if any(player.is_open for player in game.players):
        raise Refusal("forbidden", "Nobody joined this game. Start a new one instead.")
    game = game.with_players(game.seats_of(visitor), wants_rematch=True)
    is_agreed = all(player.agent or player.wants_rematch for player in game.players)
    return replace(game, rematch_id=new_id()) if is_agreed and not game.rematch_id else game


def _stand_in(game: TurnState, visitor: str, agent: str | None) -> TurnState:
    seats = _seats(game, visitor)
    _require_unfinished(game)
    if game.has_rivals or len(seats) > 1:
        raise Refusal("forbidden", "An agent cannot stand in against another person.")
    if agent is not None and agent not in game.descriptor.agent_titles():
        raise Refusal("malformed", "There is no agent %s.", quoted(agent))
    if agent is not None and game.seq >= MAX_AGENT_STEPS:
        raise Refusal("forbidden", "This game has grown too long for an agent to play on.")
    handed = game.with_players(seats, stand_in=agent or "")
    return replace(handed, paused="", practice=game.practice or agent is not None)


def _pause(game: TurnState, visitor: str) -> TurnState:
    _require_host_of_agents(game, visitor)
    return replace(game, paused="host")


def _pace(game: TurnState, visitor: str, seconds: float) -> TurnState:
    _require_host_or_player(game, visitor)
    _require_unfinished(game)
    if game.has_rivals:
        raise Refusal("forbidden", "Only agents keep a pace.")
    return replace(game, pace=seconds)


def _resume(game: TurnState, visitor: str) -> TurnState:
    _require_host_or_player(game, visitor)
    return replace(game, paused="")


def _seats(game: TurnState, visitor: str) -> list[int]:
    if seats := game.seats_of(visitor):
        return seats
    raise Refusal("spectator")


def _require_host_or_player(game: TurnState, visitor: str) -> None:
    if visitor != game.host:
        _seats(game, visitor)


def _require_host_of_agents(game: TurnState, visitor: str) -> None:
    _require_host_or_player(game, visitor)
    _require_unfinished(game)
    if not game.agents_only:
        raise Refusal("forbidden", "Only a game between agents can be paused.")


def _require_unfinished(game: TurnState) -> None:
    if game.status == Status.FINISHED:
        raise Refusal("finished")


class _Command(NamedTuple):
    run: Callable[..., TurnState]
    value: Any = None


_COMMANDS = {
    "join": _Command(_join, str | None),
    "cancel": _Command(_cancel),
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

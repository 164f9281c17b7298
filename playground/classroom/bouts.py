"""Opens the stored games of an activity."""

from collections.abc import Sequence
from typing import Any, Literal

from games.core import Json, Seed
from playground.classroom.models import Bout, Entrant, Standing
from playground.classroom.snapshot import Ledger, Snapshot
from playground.live.creation import store_game
from playground.live.state import Player
from playground.visitors.identity import remember

Means = Literal["hand", "program"]


def means_of(snapshot: Snapshot, game: str, options: Json, student_id: int) -> Means | None:
    """How a student would play a game that starts now; None if they cannot."""
    if snapshot.students[student_id].standing != Standing.SEATED:
        return None
    players, presence = options.get("players", "people"), snapshot.presence
    if players != "people" and presence.bots.get(student_id) == game:
        return "program"
    return "hand" if players != "bots" and student_id in presence.pages else None


def newcomers(snapshot: Snapshot, ledger: Ledger) -> list[int]:
    """The students who are here and not entered yet."""
    outside = (student for student in snapshot.students if student not in ledger.by_student)
    game, options = ledger.activity.game, ledger.options
    return [student for student in outside if means_of(snapshot, game, options, student)]


def enter(ledger: Ledger, student_id: int) -> Entrant:
    return ledger.activity.entrants.create(student_id=student_id)


def open_bout(
    snapshot: Snapshot,
    ledger: Ledger,
    entrants: Sequence[Entrant],
    seed: Seed,
    *,
    number: int = 0,
    settings: Json | None = None,
    **fields: Any,
) -> Bout:
    """`number` is the round. `fields` go to the stored game."""
    players = [_player(snapshot, ledger, entrant) for entrant in entrants]
    return ledger.activity.bouts.create(
        round=number,
        first=entrants[0],
        second=entrants[1] if len(entrants) > 1 else None,
        programs=[seat for seat, player in enumerate(players) if player.program],
        game_id=open_game(snapshot, ledger, players, seed, settings=settings, **fields),
    )


def open_game(
    snapshot: Snapshot,
    ledger: Ledger,
    players: list[Player],
    seed: Seed,
    *,
    settings: Json | None = None,
    **fields: Any,
) -> str:
    host = players[0].visitor_id or agents_host(snapshot.room.id)
    remember(host)
    opponents = [Player(agent=agent) for agent in ledger.options.get("opponents", ())]
    usual: Json = {
        "room_id": snapshot.room.id,
        "sealed": ledger.activity.bars_advice,
        "held": snapshot.room.paused,
        "pace": 0 if opponents else ledger.teaching.pace,
    }
    fields = usual | fields
    settings = settings or ledger.options["settings"]
    return store_game(ledger.activity.game, settings, host, players + opponents, seed, **fields).id


def agents_host(room_id: str) -> str:
    """The visitor in whose name our own agents' games are stored."""
    return f"agents-{room_id}"


def _player(snapshot: Snapshot, ledger: Ledger, entrant: Entrant) -> Player:
    if (student := ledger.student_of(entrant)) is None:
        return Player(agent=entrant.agent)
    program = sends_program(snapshot, ledger, entrant)
    return Player(student.visitor_id, name=student.name, program=program)


def sends_program(snapshot: Snapshot, ledger: Ledger, entrant: Entrant) -> bool:
    """A bot that has played one round keeps the seat, though it may be offline for a moment."""
    earlier = ledger.bouts_of.get(entrant.id, ())
    if any(bout.entrant_ids.index(entrant.id) in bout.programs for bout in earlier):
        return True
    means = means_of(snapshot, ledger.activity.game, ledger.options, entrant.student_id or 0)
    return means == "program" or ledger.options.get("players") == "bots"

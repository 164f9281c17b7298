"""Opens the stored games of an activity."""

from collections.abc import Sequence
from typing import Any, Literal

from django.utils.translation import gettext as _

from games.core import Json, Seed
from playground.classroom.models import Entrant, Match, SeatStatus
from playground.classroom.state import ActivityState, RoomState
from playground.live.creation import store_game
from playground.live.state import Player
from playground.visitors.identity import remember

HowPlayed = Literal["hand", "program"]


def how_plays(room: RoomState, game: str, options: Json, student_id: int) -> HowPlayed | None:
    """How a student would play a game that starts now; None if they cannot."""
    if room.students[student_id].status != SeatStatus.SEATED:
        return None
    players, presence = options.get("players", "people"), room.presence
    if players != "people" and presence.bots.get(student_id) == game:
        return "program"
    return "hand" if players != "bots" and student_id in presence.pages else None


def newcomers(room: RoomState, activity: ActivityState) -> list[int]:
    """The students who are here and not entered yet."""
    outside = (student for student in room.students if student not in activity.by_student)
    game, options = activity.model.game, activity.options
    return [student for student in outside if how_plays(room, game, options, student)]


def enter(activity: ActivityState, student_id: int) -> Entrant:
    return activity.model.entrants.create(student_id=student_id)


def open_match(
    room: RoomState,
    activity: ActivityState,
    entrants: Sequence[Entrant],
    seed: Seed,
    *,
    number: int = 0,
    settings: Json | None = None,
    **fields: Any,
) -> Match:
    """`number` is the round. `fields` go to the stored game."""
    players = [_player(room, activity, entrant) for entrant in entrants]
    return activity.model.matches.create(
        round=number,
        first=entrants[0],
        second=entrants[1] if len(entrants) > 1 else None,
        programs=[seat for seat, player in enumerate(players) if player.program],
        game_id=open_game(room, activity, players, seed, settings=settings, **fields),
    )


def open_game(
    room: RoomState,
    activity: ActivityState,
    players: list[Player],
    seed: Seed,
    *,
    settings: Json | None = None,
    **fields: Any,
) -> str:
    host = players[0].visitor_id or room.model.agents_visitor
    remember(host)
    opponents = [Player(agent=agent) for agent in activity.options.get("opponents", ())]
    usual: Json = {
        "room_id": room.model.id,
        "sealed": activity.model.ranked,
        "held": room.model.paused,
        "pace": 0 if opponents else activity.teaching.pace,
    }
    fields = usual | fields
    settings = settings or activity.options["settings"]
    return store_game(activity.model.game, settings, host, players + opponents, seed, **fields).id


def _player(room: RoomState, activity: ActivityState, entrant: Entrant) -> Player:
    if (student := activity.student_of(entrant)) is None:
        return Player(agent=entrant.agent)
    program = sends_program(room, activity, entrant)
    return Player(student.visitor_id, name=student.name, program=program)


def sends_program(room: RoomState, activity: ActivityState, entrant: Entrant) -> bool:
    """A bot that has played one round keeps the seat, though it may be offline for a moment."""
    earlier = activity.matches_of.get(entrant.id, ())
    if any(match.entrant_ids.index(entrant.id) in match.programs for match in earlier):
        return True
    how = how_plays(room, activity.model.game, activity.options, entrant.student_id or 0)
    return how == "program" or activity.options.get("players") == "bots"


def never_moved(match: Match, seat: int = 0) -> bool:
    """A score proves nothing, since Pac-Man walks on by herself."""
    return seat in match.programs and not _tally(match, seat).get("moves")


def failure_note(match: Match, seat: int = 0) -> str:
    """Empty for a person, while the game goes on, and if the bot played for as long as it could."""
    result, tally = match.result, _tally(match, seat)
    if not (seat in match.programs and result and result["forfeit"]) or result["winner"] == seat:
        return ""
    stopped, is_idle = tally.get("stopped"), never_moved(match, seat)
    # In a duel that the host has cut short, it may never have been this seat's turn.
    if not (stopped or (is_idle and match.second_id is None)):
        return ""
    if tally.get("crashes") and (is_idle or stopped == "failures"):
        return _("bot crashed")
    if stopped == "invalid" or (is_idle and tally.get("invalid")):
        return _("bot made invalid moves")
    if is_idle:
        return _("bot never started")
    return _("bot disconnected") if stopped == "absent" else _("bot ran out of time")


def _tally(match: Match, seat: int) -> Json:
    tally: Json = match.tallies.get(str(seat), {})
    return tally

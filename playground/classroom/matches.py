"""An activity's matches: who can play, opening their games, and how a game has gone."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from games.core import Json, Seed
from playground.classroom.models import Entrant, Match, SeatStatus
from playground.classroom.standings import Scores
from playground.classroom.state import ActivityState, RoomState
from playground.live.creation import store_game
from playground.live.state import Player
from playground.visitors.identity import remember


def can_play(room: RoomState, game: str, options: Json, student_id: int) -> bool:
    """Whether the student, or their bot, is here for a game that starts now."""
    by_hand = options.get("players") != "bots" and student_id in room.presence.pages
    is_seated = room.students[student_id].status == SeatStatus.SEATED
    return is_seated and (by_hand or _has_bot(room, game, options, student_id))


def _has_bot(room: RoomState, game: str, options: Json, student_id: int) -> bool:
    takes_bots = options.get("players", "people") != "people"
    return bool(takes_bots and room.presence.bots.get(student_id) == game)


def newcomers(room: RoomState, activity: ActivityState) -> list[int]:
    """The students who are here and not entered yet."""
    outside = (student for student in room.students if student not in activity.by_student)
    return [each for each in outside if can_play(room, activity.game, activity.options, each)]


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
    if refusal := activity.missing_rules:
        raise refusal
    players = [_player(room, activity, entrant) for entrant in entrants]
    opponents = [Player(agent=agent) for agent in activity.options.get("opponents", ())]
    remember(owner := players[0].visitor_id or room.model.agents_visitor)
    usual: Json = {
        "room_id": room.model.id,
        "sealed": activity.model.ranked,
        "held": room.model.paused,
        "pace": 0 if opponents else activity.descriptor.pace,
    }
    settings = settings or activity.options["settings"]
    game = store_game(activity.game, settings, owner, players + opponents, seed, **usual | fields)
    return activity.model.matches.create(
        round=number,
        first=entrants[0],
        second=entrants[1] if len(entrants) > 1 else None,
        programs=[seat for seat, player in enumerate(players) if player.program],
        game=game,
    )


def _player(room: RoomState, activity: ActivityState, entrant: Entrant) -> Player:
    if (student := activity.student_of(entrant)) is None:
        return Player(agent=entrant.agent)
    program = sends_program(room, activity, entrant)
    return Player(student.visitor_id, name=student.name, program=program)


def sends_program(room: RoomState, activity: ActivityState, entrant: Entrant) -> bool:
    """Whether their bot plays. One that has played a round goes on, even if it is offline."""
    earlier = activity.matches_of.get(entrant.id, ())
    if any(match.entrant_ids.index(entrant.id) in match.programs for match in earlier):
        return True
    student, options = room.students[entrant.student_id or 0], activity.options
    has_bot = _has_bot(room, activity.game, options, student.id)
    return options.get("players") == "bots" or (has_bot and student.status == SeatStatus.SEATED)


def score_of(match: Match, scores: Scores) -> int:
    """Of a game for one, finished or not."""
    own = match.result["scores"] if match.result else scores.get(match.game_id)
    return int(own[0]) if own else 0


def never_moved(match: Match, seat: int = 0) -> bool:
    """Of a student's bot. Its score cannot tell, since Pac-Man walks on by herself."""
    return seat in match.programs and not _tally(match, seat).get("moves")


def failure_note(match: Match, seat: int = 0) -> str:
    """Why a student's bot has forfeited. Empty for people, and for a bot that did no wrong."""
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

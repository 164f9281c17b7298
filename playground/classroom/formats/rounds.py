"""Opens a tournament's rounds for whoever is here, and finds matches for those who come late.

`progress` holds the `round` on show, the number of `rounds`, and the entrants who were `away` when
it began and have not returned. A round robin adds how many matches are `owed` among the others.
"""

import itertools
import math
import random
from collections import Counter
from collections.abc import Iterable, Sequence

from games.core import DrawKey
from playground.classroom.formats import pairing
from playground.classroom.formats.crosstable import merits, winner_of
from playground.classroom.matches import can_play, newcomers, open_match, sends_program
from playground.classroom.models import Match
from playground.classroom.state import ActivityState, RoomState
from playground.common.errors import Refusal
from playground.live.clock import Clock


def current(activity: ActivityState) -> list[Match]:
    return [match for match in activity.matches if match.round == activity.progress["round"]]


def field(activity: ActivityState, number: int) -> list[int]:
    """Who may play in this round. A knock-out lets the unbeaten miss one, as a bye would."""

    def is_still_in(entrant: int) -> bool:
        own = [match for match in activity.matches_of[entrant] if match.round < number]
        return len(own) >= number - 2 and all(winner_of(match) == entrant for match in own)

    competing = [each.id for each in activity.entrants.values() if activity.competes(each)]
    is_knock_out = activity.options["system"] == "knockout"
    return list(filter(is_still_in, competing)) if is_knock_out else competing


def expected(activity: ActivityState) -> list[int]:
    """In the next round: its field, but for those who have stayed away."""
    away = activity.progress.get("away", ())
    return [each for each in field(activity, activity.progress["round"] + 1) if each not in away]


def present(room: RoomState, activity: ActivityState, entrants: Iterable[int]) -> list[int]:
    def is_here(entrant: int) -> bool:
        own = activity.entrants[entrant]
        is_ready = can_play(room, activity.game, activity.options, own.student_id or 0)
        return is_ready or sends_program(room, activity, own)

    return list(filter(is_here, entrants))


def open_next(room: RoomState, activity: ActivityState) -> None:
    """Raises Refusal."""
    system, number = activity.options["system"], activity.progress["round"] + 1
    here = present(room, activity, field(activity, number))
    if len(here) < 2 and system == "knockout":
        here = sorted({*here, *expected(activity)})  # Somebody must win, so the clock decides.
    elif len(here) < 2:
        raise Refusal("forbidden", "A tournament needs at least two players who are here.")
    history, luck = _history(activity), _luck(activity, number)
    if system == "knockout":
        here.sort(key=lambda each: number - len(activity.matches_of[each]) + history.byes[each])
        pairs = pairing.knock_out(here, history, luck)
    elif system == "robin":
        pairs = pairing.round_robin(list(activity.entrants), here, here, history, number - 1)
        playing = set(itertools.chain(*pairs))
        pairs += [(each, None) for each in here if playing and each not in playing]
    else:
        merit = merits(activity)
        points = {
            each: merit[each][0] for each in sorted(here, key=merit.__getitem__, reverse=True)
        }
        pairs = pairing.swiss(points, history, luck, is_last=number == _swiss_rounds(activity))
    if pairs:
        _open(room, activity, pairs, number)
        activity.save_progress(round=number)
    absent = set(field(activity, number)).difference(here)
    _plan(activity.read_again(), sorted(absent | _withdrawn(activity)))


def has_changed(room: RoomState, activity: ActivityState) -> bool:
    """Whether anyone has come, returned or withdrawn."""
    return bool(_latecomers(room, activity)) or (
        _still_away(room, activity) != activity.progress.get("away")
    )


def take_changes(room: RoomState, activity: ActivityState) -> None:
    for student in _latecomers(room, activity):
        activity.enter(student)
    activity = activity.read_again()
    # A match that began any later would keep the whole class waiting.
    if 2 * len(activity.unfinished) > sum(bool(match.second_id) for match in current(activity)):
        _open_late_matches(room, activity)
    _plan(activity.read_again(), _still_away(room, activity))


def _latecomers(room: RoomState, activity: ActivityState) -> list[int]:
    """A knock-out takes them until its second round begins, and the others until their last."""
    number = activity.progress["round"]
    has_more = number < activity.progress["rounds"]
    if activity.options["system"] == "knockout":
        has_more &= number == 1
    is_starting = number == 1 and bool(activity.unfinished)
    return newcomers(room, activity) if is_starting or has_more else []


def _still_away(room: RoomState, activity: ActivityState) -> list[int]:
    away = set(activity.progress.get("away", ())) & activity.entrants.keys()
    return sorted(away.difference(present(room, activity, away)) | _withdrawn(activity))


def _withdrawn(activity: ActivityState) -> set[int]:
    return {each.id for each in activity.entrants.values() if not activity.competes(each)}


def _open_late_matches(room: RoomState, activity: ActivityState) -> None:
    """Whoever has missed the round's start meets another who has, or one who has a bye."""
    system, number = activity.options["system"], activity.progress["round"]
    here = present(room, activity, field(activity, number))
    paired = {each for match in current(activity) for each in match.entrant_ids}
    byes = {match.first_id: match for match in current(activity) if match.second_id is None}
    resting = [each for each in here if each in byes]
    if not (late := [each for each in here if each not in paired]):
        return
    history, luck = _history(activity), _luck(activity, number)
    if system == "knockout":
        pairs = pairing.opposite_sides(resting[: len(late)] + late, history, luck)
    elif system == "robin":
        drawn = list(activity.entrants)
        pairs = pairing.round_robin(drawn, here, late + resting, history, number - 1)
    else:
        pairs = pairing.late_matches(late + resting, history, luck)
    _open(room, activity, pairs, number)
    taken = [byes[each].id for pair in pairs for each in pair if each in byes]
    activity.model.matches.filter(id__in=taken).delete()


def _open(
    room: RoomState, activity: ActivityState, pairs: Sequence[pairing.Pair], number: int
) -> None:
    clock = Clock.new(60 * activity.options["minutes"], activity.options["delay"], seats=2)
    for first, second in pairs:
        if second is None:
            programs = [0] * sends_program(room, activity, activity.entrants[first])
            bye = {"first_id": first, "programs": programs, "result": {"winner": 0}}
            activity.model.matches.create(round=number, **bye)
        else:
            both = [activity.entrants[first], activity.entrants[second]]
            seed = activity.seed.child(number).child(first)
            open_match(room, activity, both, seed, number=number, clock=clock)


def _plan(activity: ActivityState, away: list[int]) -> None:
    """Store how many rounds it takes if all but those who are away play on."""
    system, number = activity.options["system"], activity.progress["round"]
    if system == "knockout":
        paired = {each for match in current(activity) for each in match.entrant_ids}
        waiting = set(field(activity, number + 1)).difference(paired, away)
        total = number + math.ceil(math.log2(len(current(activity)) + len(waiting)))
    elif system == "robin":
        players = [each for each in activity.entrants if each not in away]
        owed = pairing.owed_matches(players, _history(activity))
        left = Counter(itertools.chain(*owed))
        more = max(*left.values(), math.ceil(len(owed) / (len(left) // 2))) if owed else 0
        total = min(number + more, activity.options["rounds"] or number + more)
        activity.save_progress(owed=len(owed))
    else:
        total = _swiss_rounds(activity)
    activity.save_progress(rounds=total, away=away)


def _swiss_rounds(activity: ActivityState) -> int:
    players = len(activity.entrants)
    wanted = activity.options["rounds"] or pairing.elimination_rounds(players)
    return int(min(wanted, pairing.round_robin_rounds(players)))


def _history(activity: ActivityState) -> pairing.History:
    return pairing.History((match.first_id, match.second_id) for match in activity.matches)


def _luck(activity: ActivityState, number: int) -> random.Random:
    return random.Random(activity.seed.word(DrawKey("lots", number, 0, 0)))

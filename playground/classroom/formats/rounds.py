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
from playground.classroom import bouts
from playground.classroom.formats import pairing
from playground.classroom.formats.crosstable import merits, winner_of
from playground.classroom.models import Bout
from playground.classroom.snapshot import Ledger, Snapshot
from playground.common.errors import Refusal
from playground.live.clock import Clock


def current(ledger: Ledger) -> list[Bout]:
    return [bout for bout in ledger.bouts if bout.round == ledger.progress["round"]]


def field(ledger: Ledger, number: int) -> list[int]:
    """Who may play in this round. A knock-out lets the unbeaten miss one, as a bye would."""

    def is_still_in(entrant: int) -> bool:
        own = [bout for bout in ledger.bouts_of[entrant] if bout.round < number]
        return len(own) >= number - 2 and all(winner_of(bout) == entrant for bout in own)

    competing = [each.id for each in ledger.entrants.values() if ledger.competes(each)]
    is_knock_out = ledger.options["system"] == "knockout"
    return list(filter(is_still_in, competing)) if is_knock_out else competing


def expected(ledger: Ledger) -> list[int]:
    """In the next round: its field, but for those who have stayed away."""
    away = ledger.progress.get("away", ())
    return [each for each in field(ledger, ledger.progress["round"] + 1) if each not in away]


def present(snapshot: Snapshot, ledger: Ledger, entrants: Iterable[int]) -> list[int]:
    def is_here(entrant: int) -> bool:
        own = ledger.entrants[entrant]
        means = bouts.means_of(snapshot, ledger.activity.game, ledger.options, own.student_id or 0)
        return bool(means) or bouts.sends_program(snapshot, ledger, own)

    return list(filter(is_here, entrants))


def open_next(snapshot: Snapshot, ledger: Ledger) -> None:
    """Raises Refusal."""
    system, number = ledger.options["system"], ledger.progress["round"] + 1
    here = present(snapshot, ledger, field(ledger, number))
    if len(here) < 2 and system == "knockout":
        here = sorted({*here, *expected(ledger)})  # Somebody must win, so the clock decides.
    elif len(here) < 2:
        raise Refusal("forbidden", "A tournament needs at least two players who are here.")
    history, luck = _history(ledger), _luck(ledger, number)
    if system == "knockout":
        here.sort(key=lambda each: number - len(ledger.bouts_of[each]) + history.byes[each])
        pairs = pairing.knock_out(here, history, luck)
    elif system == "robin":
        pairs = pairing.round_robin(list(ledger.entrants), here, here, history, number - 1)
        playing = set(itertools.chain(*pairs))
        pairs += [(each, None) for each in here if playing and each not in playing]
    else:
        merit = merits(ledger)
        points = {
            each: merit[each][0] for each in sorted(here, key=merit.__getitem__, reverse=True)
        }
        pairs = pairing.swiss(points, history, luck, is_last=number == _swiss_rounds(ledger))
    if pairs:
        _open(snapshot, ledger, pairs, number)
        ledger.note(round=number)
    absent = set(field(ledger, number)).difference(here)
    _plan(_reread(ledger), sorted(absent | _withdrawn(ledger)))


def has_changed(snapshot: Snapshot, ledger: Ledger) -> bool:
    """Whether anyone has come, returned or withdrawn."""
    return bool(_latecomers(snapshot, ledger)) or (
        _still_away(snapshot, ledger) != ledger.progress.get("away")
    )


def take_changes(snapshot: Snapshot, ledger: Ledger) -> None:
    for student in _latecomers(snapshot, ledger):
        bouts.enter(ledger, student)
    ledger = _reread(ledger)
    # A match that began any later would keep the whole class waiting.
    if 2 * len(ledger.unsettled) > sum(bool(bout.second_id) for bout in current(ledger)):
        _open_late_matches(snapshot, ledger)
    _plan(_reread(ledger), _still_away(snapshot, ledger))


def _latecomers(snapshot: Snapshot, ledger: Ledger) -> list[int]:
    """A knock-out takes them until its second round begins, and the others until their last."""
    number = ledger.progress["round"]
    has_more = number < ledger.progress["rounds"]
    if ledger.options["system"] == "knockout":
        has_more &= number == 1
    is_starting = number == 1 and bool(ledger.unsettled)
    return bouts.newcomers(snapshot, ledger) if is_starting or has_more else []


def _still_away(snapshot: Snapshot, ledger: Ledger) -> list[int]:
    away = set(ledger.progress.get("away", ())) & ledger.entrants.keys()
    return sorted(away.difference(present(snapshot, ledger, away)) | _withdrawn(ledger))


def _withdrawn(ledger: Ledger) -> set[int]:
    return {each.id for each in ledger.entrants.values() if not ledger.competes(each)}


def _open_late_matches(snapshot: Snapshot, ledger: Ledger) -> None:
    """Whoever has missed the round's start meets another who has, or one who has a bye."""
    system, number = ledger.options["system"], ledger.progress["round"]
    here = present(snapshot, ledger, field(ledger, number))
    paired = {each for bout in current(ledger) for each in bout.entrant_ids}
    byes = {bout.first_id: bout for bout in current(ledger) if bout.second_id is None}
    resting = [each for each in here if each in byes]
    if not (late := [each for each in here if each not in paired]):
        return
    history, luck = _history(ledger), _luck(ledger, number)
    if system == "knockout":
        pairs = pairing.opposite_sides(resting[: len(late)] + late, history, luck)
    elif system == "robin":
        drawn = list(ledger.entrants)
        pairs = pairing.round_robin(drawn, here, late + resting, history, number - 1)
    else:
        pairs = pairing.late_matches(late + resting, history, luck)
    _open(snapshot, ledger, pairs, number)
    taken = [byes[each].id for pair in pairs for each in pair if each in byes]
    ledger.activity.bouts.filter(id__in=taken).delete()


def _open(snapshot: Snapshot, ledger: Ledger, pairs: Sequence[pairing.Pair], number: int) -> None:
    clock = Clock.new(60 * ledger.options["minutes"], ledger.options["delay"], seats=2)
    for first, second in pairs:
        if second is None:
            programs = [0] * bouts.sends_program(snapshot, ledger, ledger.entrants[first])
            bye = {"first_id": first, "programs": programs, "result": {"winner": 0}}
            ledger.activity.bouts.create(round=number, **bye)
        else:
            both = [ledger.entrants[first], ledger.entrants[second]]
            seed = ledger.seed.child(number).child(first)
            bouts.open_bout(snapshot, ledger, both, seed, number=number, clock=clock)


def _plan(ledger: Ledger, away: list[int]) -> None:
    """Store how many rounds it takes if all but those who are away play on."""
    system, number = ledger.options["system"], ledger.progress["round"]
    if system == "knockout":
        paired = {each for bout in current(ledger) for each in bout.entrant_ids}
        waiting = set(field(ledger, number + 1)).difference(paired, away)
        total = number + math.ceil(math.log2(len(current(ledger)) + len(waiting)))
    elif system == "robin":
        players = [each for each in ledger.entrants if each not in away]
        owed = pairing.owed_matches(players, _history(ledger))
        left = Counter(itertools.chain(*owed))
        more = max(*left.values(), math.ceil(len(owed) / (len(left) // 2))) if owed else 0
        total = min(number + more, ledger.options["rounds"] or number + more)
        ledger.note(owed=len(owed))
    else:
        total = _swiss_rounds(ledger)
    ledger.note(rounds=total, away=away)


def _swiss_rounds(ledger: Ledger) -> int:
    players = len(ledger.entrants)
    wanted = ledger.options["rounds"] or pairing.elimination_rounds(players)
    return int(min(wanted, pairing.round_robin_rounds(players)))


def _history(ledger: Ledger) -> pairing.History:
    return pairing.History((bout.first_id, bout.second_id) for bout in ledger.bouts)


def _luck(ledger: Ledger, number: int) -> random.Random:
    return random.Random(ledger.seed.word(DrawKey("lots", number, 0, 0)))


def _reread(ledger: Ledger) -> Ledger:
    return Ledger(ledger.activity, ledger.students)

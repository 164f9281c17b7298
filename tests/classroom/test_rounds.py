"""Tournaments whose players come and go, on the stored room alone: no server, and no waiting."""

import itertools
import random
from collections import Counter

import pytest

from playground.classroom import activities, openings
from playground.classroom.formats.tournament import Tournament
from playground.classroom.models import Match, Room, SeatStatus, Student
from playground.classroom.state import Presence, read_room
from playground.common.errors import Refusal
from playground.visitors.identity import remember

pytestmark = pytest.mark.django_db

RULES = Tournament()


class Lesson:
    """Students are named by single letters, and those in `here` have a page open."""

    def __init__(self, names, **options):
        self.room, self.here, self.is_steady = Room.objects.create(), set(), True
        self.seat(names)
        form = activities.ActivityForm.filled(self.room, "tournament", "othello", options)
        activities.begin(self.read()[0], form.format, form.game, form.title, form.options)

    def seat(self, names):
        for name in names:
            remember(visitor := f"visitor-{name}")
            self.room.students.create(name=name, visitor_id=visitor, status=SeatStatus.SEATED)
        self.here |= set(names)

    def read(self):
        room = read_room(self.room.id)
        pages = frozenset(key for key, each in room.students.items() if each.name in self.here)
        room.presence = Presence(pages, is_steady=self.is_steady)
        return room, room.current

    @property
    def activity(self):
        """After the runner has done what is due."""
        for _update in range(4):
            room, activity = self.read()
            if not RULES.is_due(room, activity):
                return activity
            RULES.advance(room, activity)
            if room.opening:  # A round that starts by itself has a countdown too.
                assert room.opening.begins_at
                openings.begin(room)
        raise AssertionError("It is always due.")

    def pairs(self, *, whole=False):
        """In the order of their seats, such as "AB", or "C" for a bye."""
        activity = self.activity
        return [
            "".join(activity.name_of(activity.entrants[each]) for each in match.entrant_ids)
            for match in (activity.matches if whole else RULES.on_wall(activity))
        ]

    def finish_round(self, winner=min):
        for match, pair in zip(RULES.on_wall(self.activity), self.pairs(), strict=True):
            if match.result is None:
                match.result = {"winner": pair.index(winner(pair)), "forfeit": None, "at": 0}
                match.save()

    def next_round(self):
        assert RULES.actions(self.activity)
        RULES.host_command(*self.read(), "next", None)
        return self.pairs()

    def play_out(self):
        self.finish_round()
        while not RULES.is_complete(self.activity):
            self.next_round()
            self.finish_round()
        return {row.name: (row.place, row.cells[0]) for row in self.rows()}

    def rows(self):
        return RULES.standings(self.activity, {}).rows

    def matches(self):
        return sorted("".join(sorted(pair)) for pair in self.pairs(whole=True) if len(pair) == 2)

    def imbalance(self):
        sides = Counter()
        for first, second in (pair for pair in self.pairs(whole=True) if len(pair) == 2):
            sides.update({first: 1, second: -1})
        return max(map(abs, sides.values()))


def all_matches(names):
    return list(map("".join, itertools.combinations(names, 2)))


def test_a_dead_phone_sits_out_a_swiss_until_it_returns():
    lesson = Lesson("ABCDEFGH", system="swiss")
    lesson.finish_round()
    lesson.here.remove("H")
    assert sorted("".join(lesson.next_round())) == list("ABCDEFG")
    lesson.finish_round()
    lesson.here.add("H")
    assert sorted("".join(lesson.next_round())) == list("ABCDEFGH")


@pytest.mark.parametrize("system", ["swiss", "knockout", "robin"])
def test_whoever_just_misses_the_start_plays_the_one_with_the_bye(system):
    lesson = Lesson("ABCDEFG", system=system)
    [resting] = [pair for pair in lesson.pairs() if len(pair) == 1]
    lesson.seat("H")
    assert sorted(map(len, lesson.pairs())) == [2] * 4
    assert resting + "H" in lesson.matches()
    assert lesson.play_out()["A"][0] == 1
    assert len(lesson.matches()) == {"swiss": 12, "knockout": 7, "robin": 28}[system]


def test_no_late_match_begins_once_half_of_a_round_is_over():
    lesson = Lesson("ABCDE", system="swiss")
    Match.objects.filter(id=lesson.activity.unfinished[0].id).update(result={"winner": 0})
    lesson.seat("F")
    assert "F" not in "".join(lesson.pairs())
    lesson.finish_round()
    assert "F" in "".join(lesson.next_round())


def test_latecomers_lengthen_a_swiss_as_far_as_its_system_needs():
    lesson = Lesson("AB", system="swiss")
    lesson.seat("CDEFGH")
    assert (len(lesson.pairs()), lesson.activity.progress["rounds"]) == (4, 3)


def test_a_latecomer_plays_their_way_into_a_full_knock_out():
    lesson = Lesson("BCDE", system="knockout")
    lesson.finish_round()
    lesson.seat("A")
    assert ["A" in pair for pair in lesson.next_round() if len(pair) == 2] == [True]
    table = lesson.play_out()
    assert table["A"] == (1, 3)
    assert [place for place, _points in table.values()].count(1) == 1


@pytest.mark.parametrize(("missed", "is_out"), [(1, False), (2, True)])
def test_the_unbeaten_may_miss_one_round_of_a_knock_out(missed, is_out):
    lesson = Lesson("ABCDEFGHIJKLMNOP", system="knockout")
    lesson.finish_round()
    lesson.here.remove("A")
    for _ in range(missed):
        assert "A" not in "".join(lesson.next_round())
        lesson.finish_round()
    lesson.here.add("A")
    activity = lesson.activity
    [own] = [each for each in activity.entrants.values() if activity.name_of(each) == "A"]
    assert (RULES.for_student(activity, own)["note"] == "You are out.") == is_out
    assert (lesson.play_out()["A"][0] == 1) != is_out


def test_a_final_is_paired_though_a_finalist_is_away():
    lesson = Lesson("ABCD", system="knockout")
    lesson.finish_round()
    lesson.here.remove("A")
    [final] = lesson.next_round()
    assert "A" in final
    assert len(final) == 2


def test_a_match_to_which_nobody_came_puts_both_out_and_holds_nobody_up():
    lesson = Lesson("ABCDEFG", system="knockout")
    result = {"winner": 1, "forfeit": "time", "unseen": True}
    RULES.record_result(*lesson.read(), match := lesson.activity.unfinished[0], result)
    absent = {lesson.activity.name_of(lesson.activity.entrants[each]) for each in match.entrant_ids}
    lesson.finish_round()
    assert sum(row.cells[0] for row in lesson.rows()) == 3
    assert not absent & set("".join(lesson.next_round()))


@pytest.mark.parametrize("names", ["ABCDE", "ABCDEF"])
def test_a_round_robin_makes_up_what_was_missed_and_sitting_out_earns_no_more(names):
    lesson = Lesson(names, system="robin")
    lesson.finish_round()
    lesson.here.remove("B")
    for _ in range(2):
        assert "B" not in "".join(lesson.next_round())
        lesson.finish_round()
    lesson.here.add("B")
    lesson.seat("Z")
    table, everyone = lesson.play_out(), names + "Z"
    assert lesson.matches() == all_matches(everyone)
    bye = len(everyone) % 2
    assert [table[name][1] - bye for name in everyone] == list(range(len(names), -1, -1))


@pytest.mark.parametrize("is_removed", [False, True])
def test_in_a_round_robin_whoever_stays_away_counts_as_beaten_by_all(is_removed):
    lesson = Lesson("ABCDEF", system="robin")
    lesson.finish_round()
    lesson.here.remove("F")
    if is_removed:
        Student.objects.filter(name="F").update(status=SeatStatus.REMOVED)
    table = lesson.play_out()
    assert [table[name][1] for name in "ABCDEF"] == [5, 4, 3, 2, 1, 0]
    assert sum("F" in match for match in lesson.matches()) == 1


@pytest.mark.parametrize("system", ["swiss", "knockout", "robin"])
def test_neither_a_loss_nor_a_bye_earns_a_place(system):
    lesson = Lesson("ABC", system=system)
    lesson.finish_round()
    assert [(row.place, row.cells[0]) for row in lesson.rows()] == [(1, 1), (None, 1), (None, 0)]


def test_no_round_starts_by_itself_while_the_class_is_gone_or_coming_back():
    lesson = Lesson("ABCDEF", system="swiss", automatic=True)
    lesson.here = {"A", "B"}
    lesson.finish_round()
    assert lesson.activity.progress["round"] == 1
    lesson.here, lesson.is_steady = set("ABCDE"), False
    assert lesson.activity.progress["round"] == 1
    lesson.is_steady = True
    assert lesson.activity.progress["round"] == 2


def test_a_round_needs_two_who_are_here():
    lesson = Lesson("ABCD", system="swiss")
    lesson.finish_round()
    lesson.here = {"A"}
    with pytest.raises(Refusal, match="two players who are here"):
        lesson.next_round()


@pytest.mark.parametrize("system", ["swiss", "knockout", "robin"])
@pytest.mark.parametrize("seed", range(4))
def test_any_coming_and_going_leads_to_an_end(system, seed):
    luck, names = random.Random(seed), "ABCDEFG"[: 4 + seed]
    lesson = Lesson(names, system=system)
    for late in "XY":
        lesson.finish_round(luck.choice)
        lesson.here = set(luck.sample(names, len(names) - 1))
        if RULES.actions(lesson.activity):
            lesson.next_round()
        lesson.seat(late)
        lesson.here |= set(names)
        paired = "".join(lesson.pairs())
        assert len(paired) == len(set(paired))
    lesson.here = set(names + "XY")
    table = lesson.play_out()
    if system == "robin":
        assert lesson.matches() == all_matches(sorted(table))
    if system == "knockout":
        assert [place for place, _points in table.values()].count(1) == 1


FIRST_RELEASE = {
    # Its round robins always seated the same player first, and it stored no `away`.
    "robin": (5, [["AF", "BE", "CD"], ["AB", "CF", "DE"]]),
    "odd robin": (5, [["E", "AD", "BC"], ["A", "BE", "CD"]]),
    "swiss": (3, [["AB", "CD", "EF"], ["AC", "EB", "DF"]]),
    "knockout": (3, [["A", "CD", "B", "EF"]]),
}


@pytest.mark.parametrize("name", FIRST_RELEASE)
def test_a_tournament_that_the_first_release_began_goes_on(name):
    total, played = FIRST_RELEASE[name]
    names = "".join(sorted("".join(played[0])))
    lesson = Lesson(names, system=name.split()[-1])
    activity = lesson.activity.model
    activity.entrants.all().delete()
    ids = {each.name: activity.entrants.create(student=each).id for each in Student.objects.all()}
    for number, pairs in enumerate(played, 1):
        for pair in pairs:
            seats = dict(zip(["first_id", "second_id"], map(ids.get, pair), strict=False))
            activity.matches.create(round=number, result={"winner": pair.index(min(pair))}, **seats)
    activity.progress = {"round": len(played), "rounds": total}
    activity.save()
    before = RULES.standings(lesson.read()[1], {}).rows
    assert lesson.rows() == before
    assert lesson.play_out()["A"] == (1, total)
    assert lesson.activity.progress["round"] == total
    assert len(lesson.matches()) == len(set(lesson.matches()))
    assert lesson.imbalance() <= (1 if "robin" in name else 2)
    if "robin" in name:
        assert lesson.matches() == all_matches(names)

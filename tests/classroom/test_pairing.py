"""Whole tournaments with random results, checked by counting and by exhaustive search."""

import functools
import itertools
import random
from collections import Counter

import pytest

from playground.classroom.formats import pairing
from playground.classroom.formats.pairing import History

FIELDS = range(4, 41)


def imbalance(pairs):
    sides = Counter()
    for first, second in pairs:
        if second is not None:
            sides.update({first: 1, second: -1})
    return max(map(abs, sides.values()), default=0)


def fewest_rematches(players, met):
    """By trying pairings, with one more rematch allowed each time."""

    @functools.cache
    def fits(left, allowed):
        return not left or any(
            fits(tuple(each for each in left[1:] if each != other), allowed - is_rematch)
            for other in left[1:]
            if (is_rematch := frozenset((left[0], other)) in met) <= allowed
        )

    return next(allowed for allowed in itertools.count() if fits(tuple(players), allowed))


def check_swiss_round(ranking, before, pairs):
    assert sorted(each for pair in pairs for each in pair if each is not None) == sorted(ranking)
    met = set(map(frozenset, before))
    rematches = sum(frozenset(pair) in met for pair in pairs if pair[1] is not None)
    byes = [first for first, second in pairs if second is None]
    if len(ranking) % 2 == 0:
        assert (byes, rematches) == ([], fewest_rematches(ranking, met))
        return
    fewest_byes = min(before.count((each, None)) for each in ranking)
    cost_of_bye = {
        player: fewest_rematches([each for each in ranking if each != player], met)
        for player in reversed(ranking)
        if before.count((player, None)) == fewest_byes
    }
    assert rematches == min(cost_of_bye.values())
    assert byes == [min(cost_of_bye, key=cost_of_bye.get)]


def play_swiss(count, rounds, seed, absence=0.0):
    luck, points, before = random.Random(seed), dict.fromkeys(range(count), 0), []
    for number in range(1, rounds + 1):
        here = [each for each in points if each < 2 or luck.random() >= absence]
        ranking = {each: points[each] for each in sorted(here, key=points.get, reverse=True)}
        pairs = pairing.swiss(ranking, History(before), luck, is_last=number == rounds)
        check_swiss_round(list(ranking), before, pairs)
        before += pairs
        assert imbalance(before) <= 2
        for first, second in pairs:
            points[first if second is None else luck.choice([first, second])] += 1


@pytest.mark.parametrize("count", [*FIELDS, 150])
def test_a_swiss_has_even_sides_no_avoidable_rematch_and_the_bye_for_the_lowest(count):
    for seed in range(1 if count > 40 else 3):
        play_swiss(count, pairing.elimination_rounds(count), seed)
        play_swiss(count, pairing.elimination_rounds(count) + 1, seed, absence=0.15)


@pytest.mark.parametrize("count", range(4, 13))
def test_so_has_a_swiss_of_as_many_rounds_as_a_round_robin(count):
    for seed in range(5):
        play_swiss(count, pairing.round_robin_rounds(count), seed)


def test_where_a_rematch_cannot_be_avoided_there_is_one():
    # Each of 0, 1 and 2 has met each of 3, 4 and 5, and no three can pair off.
    before = [(0, 3), (1, 4), (2, 5), (4, 0), (5, 1), (3, 2), (0, 5), (1, 3), (4, 2)]
    for ranking in itertools.permutations(range(6)):
        points = dict(zip(ranking, [3, 2, 2, 1, 1, 0], strict=True))
        pairs = pairing.swiss(points, History(before), random.Random(0), is_last=True)
        assert sum((first < 3) != (second < 3) for first, second in pairs) == 1


@pytest.mark.parametrize("count", range(3, 8))
def test_a_swiss_bye_never_keeps_the_unbeaten_apart(count):
    for seed in range(300):
        luck, before = random.Random(seed), []
        points = dict.fromkeys(luck.sample(range(count), count), 0)
        for number in range(1, (rounds := pairing.elimination_rounds(count)) + 1):
            ranking = {each: points[each] for each in sorted(points, key=points.get, reverse=True)}
            pairs = pairing.swiss(ranking, History(before), luck, is_last=number == rounds)
            before += pairs
            for first, second in pairs:
                points[first if second is None else min(first, second)] += 1
        assert [player for player in points if points[player] == rounds] == [0]


@pytest.mark.parametrize("count", [2, 3, *FIELDS])
def test_in_a_round_robin_all_meet_once_and_sides_are_even_after_every_round(count):
    players, before = list(range(count)), []
    for number in range(pairing.round_robin_rounds(count)):
        pairs = pairing.round_robin(players, players, players, History(before), number)
        assert len(set(itertools.chain(*pairs))) == 2 * len(pairs) == count - count % 2
        before += pairs
        assert imbalance(before) <= 1
    assert sorted(map(tuple, map(sorted, before))) == list(itertools.combinations(players, 2))


@pytest.mark.parametrize("count", [*range(4, 14), 21, 30])
@pytest.mark.parametrize("change", ["comes late", "misses a round", "withdraws"])
def test_a_round_robin_ends_with_even_sides_when_its_field_changes(count, change):
    luck, before = random.Random(count), []
    when, who = luck.randrange(1, count - 1), luck.randrange(count)
    for number in range(2 * count):
        drawn = list(range(count + (change == "comes late" and number >= when)))
        is_gone = {"withdraws": number >= when, "misses a round": number == when}.get(change)
        here = [each for each in drawn if not (is_gone and each == who)]
        before += pairing.round_robin(drawn, here, here, History(before), number)
    met = Counter(map(frozenset, before))
    assert {met[frozenset(pair)] for pair in itertools.combinations(here, 2)} == {1}
    assert imbalance(before) <= 1


@pytest.mark.parametrize("count", range(2, 41))
def test_a_knock_out_has_its_byes_first_and_alternates_sides(count):
    luck, survivors, before = random.Random(count), list(range(count)), []
    while len(survivors) > 1:
        history = History(before)
        pairs = pairing.knock_out(survivors, history, luck)
        assert len(pairs).bit_count() == 1
        matches = [pair for pair in pairs if pair[1] is not None]
        assert not before or matches == pairs
        assert all(history.balance[first] <= history.balance[second] for first, second in matches)
        before += pairs
        survivors = [pair[0] if pair[1] is None else luck.choice(pair) for pair in pairs]
    assert imbalance(before) <= 2


def test_between_equals_a_lot_decides_who_moves_first():
    seeds = map(random.Random, range(200))
    firsts = Counter(pairing.knock_out([0, 1], History(), luck)[0][0] for luck in seeds)
    assert min(firsts[0], firsts[1]) > 70

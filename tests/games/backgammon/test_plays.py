import pytest
from hypothesis import given, settings

from games.backgammon import Position, legal_plays
from games.backgammon.notation import format_play, read_play
from games.backgammon.step_graph import step_graph
from games.core import IllegalAction, MalformedAction
from tests.support.backgammon import BAR, position, positions, rolls

OPENING_COUNTS = {
    "12": 15, "13": 16, "14": 14, "15": 8, "16": 10, "23": 17, "24": 18, "25": 8,
    "26": 14, "34": 17, "35": 9, "36": 14, "45": 9, "46": 14, "56": 7,
}  # fmt: skip


def written(at, dice):
    return {format_play(play.steps) for play in legal_plays(at, dice)}


def moved(at, origin, target):
    mover, opponent = map(list, at)
    mover[origin] -= 1
    mover[target] += 1
    if target and opponent[BAR - target]:
        opponent[BAR - target], opponent[BAR] = 0, opponent[BAR] + 1
    return Position(tuple(mover), tuple(opponent))


def by_one_die(at, die):
    held = [place for place in range(1, BAR + 1) if at.mover[place]]
    for origin in [BAR] if BAR in held else held:
        if origin > die:
            if at.opponent[BAR - origin + die] < 2:
                yield moved(at, origin, origin - die)
        elif max(held) <= 6 and origin in (die, max(held)):
            yield moved(at, origin, 0)


def by_the_rule_book(at, dice):
    """Try every order, then keep the plays that use the most dice, or else the higher die."""
    reached = {}
    for order in {dice * 2} if dice[0] == dice[1] else {dice, dice[::-1]}:
        level = {at}
        for used in range(1, len(order) + 1):
            level = {result for start in level for result in by_one_die(start, order[used - 1])}
            if level:
                reached.setdefault((used, sum(order[:used])), set()).update(level)
    return reached[max(reached)] if reached else set()


@settings(max_examples=400)
@given(positions(), rolls)
def test_plays_are_those_of_the_rule_book_once_each(at, dice):
    results = [play.result for play in legal_plays(at, dice)]
    assert sorted(results) == sorted(by_the_rule_book(at, dice))


@pytest.mark.parametrize(("roll", "count"), OPENING_COUNTS.items())
def test_the_opening_rolls_have_their_known_number_of_plays(roll, count):
    assert len(legal_plays(Position(), tuple(map(int, roll)))) == count


@pytest.mark.parametrize(
    ("mover", "opponent", "dice", "plays"),
    [
        ({5: 1, 2: 1}, {6: 2}, (4, 2), {"5/1 2/off", "5/off"}),
        ({24: 1}, {12: 2}, (5, 6), {"24/18"}),
        ({BAR: 2, 8: 1}, {6: 2}, (6, 1), {"bar/24"}),
        ({BAR: 1, 8: 1}, {6: 2, 1: 2}, (6, 1), set()),
        ({3: 2}, {6: 2}, (6, 6), {"3/off(2)"}),
        ({13: 1}, {18: 1, 1: 2}, (6, 1), {"13/7*/6", "13/6"}),
    ],
    ids=["either order", "higher die", "bar first", "shut out", "oversized", "optional hit"],
)
def test_the_rules_that_programs_get_wrong(mover, opponent, dice, plays):
    assert written(position(mover, opponent), dice) == plays


@given(positions(), rolls)
def test_every_play_reads_back_from_its_notation(at, dice):
    for play in legal_plays(at, dice)[:30]:
        assert read_play(at, dice, format_play(play.steps)).result == play.result


@given(positions(), rolls)
def test_the_step_graph_leads_to_the_legal_plays_and_nowhere_else(at, dice):
    graph = step_graph(at, dice)
    ends, frontier = set(), {(at, len(graph) - 1)}
    for _ in range(5):
        ends |= {here for here, node in frontier if node == 0}
        frontier = {
            (moved(here, origin, target), following)
            for here, node in frontier
            for origin, target, _die, following in graph[node]
        }
    assert ends == (by_the_rule_book(at, dice) or {at})


@pytest.mark.parametrize("text", ["24/13", "24/18 18/13", "24/18/13", " 24/18,18/13 "])
def test_a_play_may_be_written_in_several_ways(text):
    assert format_play(read_play(Position(), (6, 5), text).steps) == "24/13"


def test_a_hit_on_the_way_is_never_assumed():
    one_blot, two_blots = position({13: 1}, {18: 1}), position({13: 1}, {18: 1, 13: 1})
    assert read_play(one_blot, (6, 1), "13/6").result.opponent[BAR] == 0
    with pytest.raises(IllegalAction, match="could mean"):
        read_play(two_blots, (6, 1), "13/6")


@pytest.mark.parametrize(
    ("text", "error", "cause"),
    [
        ("", IllegalAction, "must be"),
        ("24/18", IllegalAction, "not a full"),
        ("24/19 24/18", IllegalAction, "blocked"),
        ("24/20 13/8", IllegalAction, "does not fit"),
        ("24/18* 13/8", IllegalAction, "nothing to hit"),
        ("24-18", MalformedAction, "not a move"),
        ("24/18 " * 20, MalformedAction, "at most"),
    ],
)
def test_a_bad_play_is_told_why(text, error, cause):
    with pytest.raises(error, match=cause):
        read_play(Position(), (6, 5), text)

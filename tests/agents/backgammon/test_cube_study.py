"""Take points, the window, other scores and race counts: against known facts and GNU Backgammon."""

import random
import re
import subprocess
from dataclasses import replace

import pytest

from agents.backgammon.cube_study import race, scores, window
from agents.backgammon.details import chances, outcomes_of
from agents.backgammon.lookahead import Search
from agents.backgammon.stakes import match_equity
from games.backgammon import Phase, State
from games.backgammon.ids import gnubg_id, read_id, xgid
from games.backgammon.position import START
from games.backgammon.set_up import check_playable
from tests.support.backgammon import on_turn, side
from tests.support.programs import find_gnubg

OPENING = dict(enumerate(START[1:], start=1))
GAMMONISH = [0, 0.1, 0.4, 0.35, 0.15, 0]
"""Gammons are 30% of the doubler's wins, and 20% of the taker's."""


def at_score(ours, theirs, **fields):
    return on_turn(OPENING, OPENING, rules={"length": 7}, score=(7 - ours, 7 - theirs), **fields)


def gnubg_shows(states, command):
    """What the program prints for each state."""
    lines = ["set player 0 human", "set automatic roll off", "set display off", "new session"]
    for state in states:
        lines += [f"set gnubgid {gnubg_id(state)}", "set jacoby off", "show prompt", command]
    done = subprocess.run(
        [find_gnubg(), "-t", "-q", "-r", "--lang", "C"],
        input="\n".join(lines) + "\n",
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    return done.stdout.split("The prompt is set")[1:]


def numbers(pattern, text):
    return [float(each) for each in re.findall(pattern, text, re.MULTILINE)]


def random_races(count, rear):
    chance = random.Random(rear)

    def checkers():
        places = [chance.randint(1, rear) for _ in range(chance.choice([6, 12, 15]))]
        return {place: places.count(place) for place in places}

    return [on_turn(checkers(), checkers()) for _ in range(count)]


def test_money_take_points_are_janowskis():
    money = on_turn(OPENING, OPENING)
    assert window.take_points(money)[:2] == (0.25, 0.2)
    wins, losses = 1.2, 1.3
    expected = [(losses - 0.5) / (wins + losses + live / 2) for live in (0, 1)]
    dead, live, typical = window.take_points(money, GAMMONISH)
    assert [dead, live] == pytest.approx(expected, abs=0.0005)
    assert live < typical < dead


def test_the_trailer_at_4_away_takes_with_a_free_redouble():
    points, passed = window.take_points(at_score(2, 4)), match_equity((4, 1))
    assert points.dead == pytest.approx(passed / 0.5, abs=0.0005)
    assert points.live == points.typical == pytest.approx(passed, abs=0.0005)


def test_gammon_values_follow_the_score_and_the_rules():
    jacoby = on_turn(OPENING, OPENING, rules={"jacoby": True})
    assert window.gammon_values(jacoby) == [(1, [0, 0]), (2, [0.5, 0.5])]
    assert window.gammon_values(at_score(2, 1, crawford=True)) == [(1, [1, 0])]
    assert window.gammon_values(at_score(2, 4))[1] == (2, [0, 1])


@pytest.mark.parametrize("state", [on_turn(OPENING, OPENING), at_score(3, 5), at_score(4, 1)])
def test_the_window_is_that_of_the_search_at_one_ply(state):
    chance, verdicts = random.Random(0), set()
    for _ in range(40):
        # The opponent falls behind, and more so with checkers on the bar.
        bar = chance.randint(0, 4)
        ours = chance.choice([{13: 5, 8: 3, 6: 5, 5: 2}, {8: 3, 7: 2, 6: 4, 5: 2, 4: 2, 3: 2}])
        theirs = {25: bar, 24: 2, 11: chance.randint(0, 4 - bar), 8: 3, 6: 5}
        moved = replace(state, sides=(side(ours), side(theirs)))
        action = Search().cube_action(moved, 1)
        shares = chances(action.equities.outcomes)
        zones = window.zones(moved, outcomes_of(shares))
        near = {
            zone.verdict for zone in zones if zone.start - 0.001 < shares["win"] < zone.end + 0.001
        }
        assert action.verdict in near
        cashes = next(zone.start for zone in zones if zone.verdict in ("double_pass", "too_good"))
        assert 1 - cashes == pytest.approx(window.take_points(moved, outcomes_of(shares)).typical)
        verdicts.add(action.verdict)
    assert len(verdicts) > 1


def test_a_last_roll_is_a_double_from_one_half():
    zones = window.zones(on_turn({5: 1, 2: 1}, {1: 1}), [0, 0, 0.5, 0.5, 0, 0])
    assert zones == [("no_double", 0, 0.5), ("double_take", 0.5, 0.75), ("double_pass", 0.75, 1)]


@pytest.mark.parametrize("turn", [0, 1])
def test_the_grid_has_every_score_that_can_be_played(turn):
    state = replace(State(phase=Phase.DOUBLED), turn=turn)
    aways, grid = scores.aways(state), scores.score_grid(Search(), state, 1)
    cells = {
        (ours, theirs): grid[i][j] for i, ours in enumerate(aways) for j, theirs in enumerate(aways)
    }
    assert sum(cell is None for cell in cells.values()) == 3
    for (ours, theirs), cell in cells.items():
        if cell:
            again = read_id(xgid(cell.state))
            check_playable(again)
            assert (7 - again.score[turn], 7 - again.score[1 - turn]) == (ours[0], theirs[0])
            assert again.crawford == (ours.crawford or theirs.crawford)
            assert (cell.action is None) == (again.crawford or ours.points == 1)
    assert cells[scores.Away(3), scores.Away(1)].action.verdict == "double_take"
    assert cells[scores.Away(5), scores.Away(5)].action.verdict == "no_double"


def test_a_turned_cube_has_no_crawford_game_and_dies_earlier():
    state = on_turn({5: 1, 2: 1}, {1: 1}, cube=2, cube_owner=0)
    grid = scores.score_grid(Search(), state, 2)
    assert [row[-1].action is None for row in grid] == [True, True] + 5 * [False]


def test_keiths_rule_has_its_published_limits():
    def verdict(straggler, **cube):
        """The counts are 70, raised to 80, against 64 and the checker's point."""
        state = on_turn({6: 5, 5: 4, 4: 5}, {6: 5, 5: 4, 4: 2, 3: 2, straggler: 1}, **cube)
        return race.keith_count(state).verdict

    verdicts = ["no_double", "double_take", "double_take", "double_take", "double_pass"]
    assert [verdict(point) for point in range(11, 16)] == verdicts
    assert [verdict(point, cube=2, cube_owner=0) for point in (12, 13)] == verdicts[:2]
    assert race.keith_count(on_turn({1: 3, 2: 2, 3: 5, 5: 1}, {6: 1}))[:2] == ([36, 8], 41)


def test_effective_pips_are_the_published_ones():
    """Walter Trice gives 7 a roll and 1 for a stack, and 7.07 as the least wastage of 15."""
    for rolls in range(2, 8):
        count, is_exact = race.effective_pips(side({1: 2 * rolls}))
        assert (count, is_exact) == (pytest.approx(7 * rolls + 1, abs=0.03), True)
    assert race.effective_pips(side({6: 7, 5: 5, 4: 3})).pips == pytest.approx(86.07, abs=0.005)


def test_the_estimate_for_a_lone_checker_is_near_its_exact_count():
    rolls = dict.fromkeys(range(-24, 1), 0.0)
    throws = [(a + b) * (1 + (a == b)) for a in range(1, 7) for b in range(1, 7)]
    for point in range(1, 25):
        rolls[point] = 1 + sum(rolls[point - throw] for throw in throws) / 36
    for point in (7, 13, 24):
        count, is_exact = race.effective_pips(side({point: 1}))
        assert (count, is_exact) == (pytest.approx(rolls[point] * 49 / 6, abs=0.5), False)


@pytest.mark.gnubg
def test_take_points_and_gammon_values_are_gnubgs():
    """In a match they differ as the two match equity tables do."""
    money, *matches = on_turn(OPENING, OPENING), at_score(7, 7), at_score(5, 6), at_score(3, 3)
    matches += [at_score(5, 5, cube=2, cube_owner=0), at_score(6, 7, cube=2, cube_owner=0)]
    command = "show marketwindow 0.3 0.2\nshow gammonvalues"
    for_money, *in_matches = gnubg_shows([money, *matches], command)
    takers = re.findall(r"Take Point \(TP\) +([\d.]+)% +([\d.]+)%", for_money)[1]
    ours = window.take_points(money, GAMMONISH)[:2]
    assert ours == pytest.approx([float(each) / 100 for each in takers], abs=0.0005)
    for state, shown in zip(matches, in_matches, strict=True):
        cash_points = numbers(r"cube: +[\d.]+% - +([\d.]+)%", shown)[:2]
        ours = window.take_points(state, GAMMONISH)[:2]
        assert ours == pytest.approx([1 - each / 100 for each in cash_points], abs=0.01)
        theirs = numbers(r"^\S+ +([\d.]+) +[\d.]+$", shown)
        assert window.gammon_values(state)[0].values == pytest.approx(theirs, abs=0.03)


@pytest.mark.gnubg
def test_keith_counts_are_gnubgs():
    states = random_races(30, 8)
    for state, shown in zip(states, gnubg_shows(states, "show keith"), strict=True):
        ours, raised, theirs = numbers(r"^Keith Count .*: ([\d.]+)", shown)
        # It does not round the seventh down, as Keith does.
        assert race.keith_count(state)[:2] == ([ours, theirs], int(raised))


@pytest.mark.gnubg
@pytest.mark.parametrize(("rear", "margin"), [(6, 0.01), (11, 1.5)])
def test_effective_pips_are_gnubgs(rear, margin):
    """Outside the home board it too estimates, from plays that waste more than ours."""
    states = random_races(3, rear)
    for state, shown in zip(states, gnubg_shows(states, "show onesidedrollout"), strict=True):
        ours = [race.effective_pips(each).pips for each in state.sides]
        assert ours == pytest.approx(numbers(r"^\S+ +([\d.]+) +[\d.]+$", shown), abs=margin)

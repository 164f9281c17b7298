import functools
import random
from collections import Counter

import pytest

from agents.core import Budget, agent_names, make_agent
from agents.core.arena import duel
from agents.search.alpha_beta import AlphaBeta
from agents.search.expectimax import Expectimax
from agents.search.levels import LEVELS, LevelAgent
from agents.search.minimax import Minimax
from agents.search.uct import Uct
from games.core import Outcome, Seed, game_names, get_game
from games.core.registry import game_info
from tests.support.own_files import COINS, MATCHES, PIG, edited, loaded, scratch_registry

WITHOUT_CHANCE = [name for name in game_names() if not game_info(name).has_chance]


@pytest.fixture(scope="module", autouse=True)
def _own_games():
    with scratch_registry():
        for path in (MATCHES, PIG, COINS):
            loaded(path)
        yield


def after(name, moves):
    game = get_game(name)
    return functools.reduce(game.apply, moves, game.start({}))


def values(decision):
    return {each.action: each.value for each in decision.candidates}


def share(name, first, second, games, budget=None, settings=None):
    agents = make_agent(name, first, seed=1), make_agent(name, second, seed=2)
    outcomes = duel(get_game(name), settings or {}, agents, Seed.from_text("0"), games, budget)
    return sum({0: 1, None: 0.5, 1: 0}[each.winner] for each in outcomes) / games


def random_states(rules, games):
    luck = random.Random(0)
    for _ in range(games):
        state = rules.start({})
        while rules.actor(state) is not None:
            yield state
            state = rules.apply(state, luck.choice(rules.legal_actions(state)))


@pytest.mark.parametrize(("name", "plies"), [("connect-four", 4), ("matches", 6), ("hexapawn", 7)])
def test_alpha_beta_gives_the_values_of_minimax_for_less_work(name, plies):
    rules, work = get_game(name).rules, Counter()
    plain = AlphaBeta(rules)
    plain.remembers = False
    searches = {"minimax": Minimax(rules), "plain": plain, "full": AlphaBeta(rules)}
    for state in random_states(rules, 1):
        found = {key: each.decide(state, Budget(plies)) for key, each in searches.items()}
        assert values(found["minimax"]) == values(found["plain"]) == values(found["full"])
        assert plain.search(state, plies) == found["minimax"].candidates[0].value
        work.update({key: each.positions for key, each in found.items()})
    assert work["full"] <= work["plain"] < work["minimax"]


def test_alpha_beta_solves_matches_and_loses_as_slowly_as_it_can():
    agent = make_agent("matches", "alpha-beta")
    assert agent.decide((21, 0), Budget()).action == "1"
    lost = agent.decide((8, 1), Budget())
    assert (lost.details["solved"], set(values(lost).values())) == (True, {-1})
    # Only a block in the first column holds out for another move.
    threatened = make_agent("connect-four", "alpha-beta").decide(
        after("connect-four", "12121"), Budget(4)
    )
    assert threatened.action == "1"
    assert threatened.candidates[1].details == {"ends_in": 2}


@pytest.mark.parametrize("agent", ["uct", "minimax", "alpha-beta", "expert"])
def test_a_seat_that_moves_twice_counts_its_second_move_for_itself(tmp_path, agent):
    """Whoever takes one match moves again, and so can take them all."""
    again = "return state[0] - int(action), state[1] ^ (action != '1' or state[0] == 1)"
    path = edited(
        MATCHES,
        tmp_path,
        ("return state[0] - int(action), 1 - state[1]", again),
        ('"matches", 1', '"again", 1'),
    )
    with scratch_registry():
        loaded(path)
        assert make_agent("again", agent).decide((4, 1), Budget()).action == "1"


@pytest.mark.parametrize("agent", ["uct", "minimax", "alpha-beta", "expert"])
def test_a_game_for_one_with_unhashable_states(agent):
    decision = make_agent("coins", agent).decide(after("coins", []), Budget())
    assert decision.action == "left"
    assert decision.candidates[0].value == pytest.approx(31, abs=1 if agent == "uct" else 0)


def test_expectimax_weighs_each_draw():
    pig = get_game("pig")
    state = pig.own_state(after("pig", ["roll", "6", "roll", "6", "roll", "6"]))
    search = Expectimax(pig.rules, evaluate=lambda state: 0)
    # Any roll but a 1 reaches the goal, and the next move banks it.
    assert values(search.decide(state, Budget(2))) == pytest.approx({"roll": 5 / 6, "hold": 0})
    assert {"expectimax", "uct"} <= set(agent_names("pig")) and "minimax" not in agent_names("pig")


@pytest.mark.parametrize("agent", ["uct", "expectimax", "expert"])
def test_a_game_with_chance_is_won_when_it_can_be(agent):
    state = after("pig", ["roll", "6"] * 4)
    assert make_agent("pig", agent).decide(state, Budget(simulations=100)).action == "hold"


@pytest.mark.parametrize(("name", "games"), [("connect-four", 2), ("matches", 10)])
def test_uct_beats_random_play(name, games):
    assert share(name, "uct", "random", games) >= 0.9


@pytest.mark.parametrize("name", ["checkers", "othello", "hex", "animal-shogi", "gardner-chess"])
def test_alpha_beta_beats_random_play_in_our_games(name):
    settings = {"size": min(sizes)} if (sizes := game_info(name).sizes) else {}
    assert share(name, "alpha-beta", "random", 2, Budget(2), settings) == 1


def test_the_levels_grow_in_strength():
    assert share("connect-four", "casual", "beginner", 30) > 0.7
    assert share("connect-four", "advanced", "casual", 6) > 0.7
    assert share("hexapawn", "expert", "advanced", 4) >= 0.5


@pytest.mark.parametrize("agent", ["uct", "alpha-beta"])
@pytest.mark.parametrize("name", WITHOUT_CHANCE)
def test_a_search_with_no_time_still_ranks_its_moves(name, agent):
    state = after(name, [])
    decision = make_agent(name, agent).decide(state, Budget(seconds=0))
    assert decision.action == decision.candidates[0].action
    assert decision.action in get_game(name).legal_actions(state)
    assert decision.positions < 250
    assert all(-1 <= each.value <= 1 for each in decision.candidates)


@pytest.mark.parametrize("name", ["connect-four", "othello"])
def test_uct_repeats_from_its_seed_and_counts_its_simulations(name):
    first, second = (
        make_agent(name, "uct", seed=3).decide(after(name, []), Budget(simulations=50))
        for _ in range(2)
    )
    assert first.candidates == second.candidates
    assert sum(each.details["visits"] for each in first.candidates) == first.positions == 50


def test_an_observer_sees_each_node_and_each_cut():
    events = []
    rules = get_game("matches").rules
    search = AlphaBeta(rules, observe=lambda *event, **facts: events.append((*event, facts)))
    search.remembers = False
    assert search.search((5, 0), 5) == 1
    entered, left = ([each[1] for each in events if each[0] == kind] for kind in ("enter", "leave"))
    assert len(entered) == search.positions and sorted(entered) == sorted(left)
    assert all(state == after_taking(5, path) for _, path, state, _ in events)
    cuts = [(path, facts["skipped"]) for kind, path, _, facts in events if kind == "prune"]
    assert cuts and not any((*path, each) in entered for path, skipped in cuts for each in skipped)


def after_taking(matches, path):
    return matches - sum(map(int, path)), len(path) % 2


def test_an_observer_sees_the_four_phases_of_uct_and_changes_nothing():
    rules, events = get_game("matches").rules, []
    watched = Uct(rules, observe=lambda event, path, state, **facts: events.append(event))
    decisions = [each.decide((21, 0), Budget(simulations=20)) for each in (watched, Uct(rules))]
    assert decisions[0].candidates == decisions[1].candidates
    assert events[:5] == ["select", "expand", "simulate", "back_up", "back_up"]
    assert events.count("simulate") == 20


@pytest.mark.parametrize("agent", ["alpha-beta", "expert"])
def test_the_other_moves_keep_their_true_values_beside_a_win(agent):
    assert values(make_agent("matches", agent).decide((3, 0), Budget())) == {
        "3": 1,
        "2": -1,
        "1": -1,
    }
    state = after("tic-tac-toe", ["a1", "a2", "b2", "b1"])
    decision = make_agent("tic-tac-toe", agent).decide(state, Budget())
    assert (decision.action, decision.candidates[1].details) == ("c3", {"ends_in": 3})


class OneSafeMove:
    """After all but one of seat 0's 80 moves, one of as many replies wins. No playout shows it."""

    seats = 2

    def actor(self, state):
        return None if self.outcome(state) else len(state) % 2

    def legal_actions(self, state):
        return [str(number) for number in range(80)]

    def apply(self, state, action):
        return (*state, action)

    def scores(self, state):
        return 0, 0

    def outcome(self, state):
        if len(state) == 2 and state[0] == state[1] != "17":
            return Outcome((0, 1), 1)
        return Outcome((0, 0)) if len(state) == 4 else None


@pytest.mark.parametrize("level", ["casual", "expert"])
def test_a_level_with_no_evaluation_blocks_a_win_in_one_among_many_moves(level):
    agent = LevelAgent(OneSafeMove(), LEVELS[level]._replace(slips=0), seed=0, has_chance=False)
    found = agent.decide((), Budget(simulations=40))
    assert found.action == "17"
    assert [each.details.get("ends_in") for each in found.candidates] == [None] + [2] * 79


class FiveInTheTopRow:
    """As wide as Gomoku on 15×15. A state is the cells that were taken, in order."""

    seats = 2
    cells = tuple(map(str, range(225)))

    def __init__(self):
        self.positions = 0

    def actor(self, state):
        return None if self.outcome(state) else len(state) % 2

    def legal_actions(self, state):
        taken = set(state)
        return [each for each in self.cells if each not in taken]

    def apply(self, state, action):
        self.positions += 1
        return (*state, action)

    def scores(self, state):
        return 0, 0

    def outcome(self, state):
        seat = (len(state) - 1) % 2
        if set(state[seat::2]) >= set(self.cells[10:15]):
            return Outcome((1 - seat, seat), seat)
        return Outcome((0, 0)) if len(state) == 40 else None


FOUR_TAKEN = ("10", "100", "11", "101", "12", "102", "13", "103")


@pytest.mark.parametrize("level", ["casual", "intermediate", "advanced", "expert"])
@pytest.mark.parametrize("slips", [0, 1])
@pytest.mark.parametrize("state", [FOUR_TAKEN, FOUR_TAKEN[:-1]], ids=["win", "block"])
def test_a_level_wins_and_blocks_in_one_on_a_large_board(level, slips, state):
    game = FiveInTheTopRow()
    agent = LevelAgent(game, LEVELS[level]._replace(slips=slips), seed=0, has_chance=False)
    assert agent.decide(state, Budget()).action == "14"
    assert game.positions < 15_000  # Two whole plies are 47,000.


def test_a_level_with_no_limits_given_does_bounded_work_on_a_large_board():
    game = FiveInTheTopRow()
    LevelAgent(game, LEVELS["expert"], seed=0, has_chance=False).decide((), Budget())
    assert game.positions < 15_000

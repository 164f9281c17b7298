import functools
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from agents.core import Budget, agent_names, make_agent
from agents.core.arena import play_out
from agents.twenty48 import expectimax
from agents.twenty48.network import load_network
from games.core import Seed, resolve_chance
from games.twenty48 import TWENTY48, parse_board, position, slide
from games.twenty48.board import legal_directions
from tests.games.twenty48.boards import boards

MIDGAME = parse_board("512 256 64 8 / 4 16 32 4 / 2 8 0 2 / 0 2 0 0")
NETWORK_OF_POINTS = Path(__file__).parents[2] / "stored/learners/2048-1.npz"
THINKERS = ["monte-carlo", "expectimax", "ntuple", "default"]

agent = functools.cache(functools.partial(make_agent, "2048"))


def values(decision):
    return {candidate.action: candidate.value for candidate in decision.candidates}


def plain_expectimax(cells, rule, plies, weights):
    """The textbook recursion, over the agent's own 1-ply values. Only a risk leaves points out."""
    if plies == 1:
        return values(agent("ntuple", weights=weights).decide(position(cells, rule), Budget(1)))
    found = {}
    for direction in legal_directions(cells):
        after, points = slide(cells, direction)
        found[direction] = points if weights == NETWORK_OF_POINTS else 0
        empty = [cell for cell, tile in enumerate(after) if not tile]
        for cell in empty:
            for tile, weight in rule:
                spawned = (*after[:cell], tile, *after[cell + 1 :])
                best = max([0, *plain_expectimax(spawned, rule, plies - 1, weights).values()])
                found[direction] += best * weight / sum(dict(rule).values()) / len(empty)
    return found


@pytest.mark.parametrize("rule", [((2, 9), (4, 1)), ((2, 1), (8, 1), (16, 2))])
@pytest.mark.parametrize("plies", [2, 3])
@pytest.mark.parametrize("weights", [None, NETWORK_OF_POINTS])
def test_the_graph_gives_the_textbook_values(rule, plies, weights):
    decision = agent("ntuple", weights=weights).decide(position(MIDGAME, rule), Budget(plies))
    assert decision.depth == plies
    expected = plain_expectimax(MIDGAME, rule, plies, weights)
    assert values(decision) == pytest.approx(expected, rel=1e-6)


@pytest.mark.parametrize("name", agent_names("2048"))
@settings(max_examples=25)
@given(boards(top=99), st.sampled_from([((2, 9), (4, 1)), ((8, 1),), ((2, 1), (2**20, 1))]))
def test_every_agent_plays_legally_on_any_board(name, cells, rule):
    if legal := legal_directions(cells):
        decision = agent(name).decide(position(cells, rule), Budget())
        ranked = list(values(decision).values())
        assert decision.action in legal
        assert ranked == sorted(ranked, reverse=True)
        assert name == "random" or set(values(decision)) == set(legal)


@pytest.mark.parametrize("name", agent_names("2048"))
def test_every_agent_ends_a_stuck_practice_game(name):
    state = play_out(TWENTY48, {"size": 2, "undo": True}, [agent(name)], Seed.from_text("1"))
    assert state.ended


def test_a_game_of_8s_and_16s_is_the_usual_game_scaled():
    usual = agent("default").decide(position(MIDGAME), Budget(2))
    scaled = position(tuple(4 * tile for tile in MIDGAME), ((8, 9), (16, 1)))
    assert values(agent("default").decide(scaled, Budget(2))) == {
        direction: 4 * value for direction, value in values(usual).items()
    }


@pytest.mark.parametrize("name", ["expectimax", "default"])
def test_search_avoids_the_move_that_must_lose(name):
    # Moving south leaves a gap among large tiles; moving east, one beside a 2 and a 4.
    cells = parse_board("1024 512 256 128 / 8 16 32 64 / 2 128 512 8 / 4 32 16 0")
    assert agent(name).decide(position(cells), Budget(2)).action == "E"


def test_the_network_still_plays_past_32768():
    cells = parse_board("65536 32768 1024 64 / 2 4 8 16 / 0 0 2 2 / 0 0 0 0")
    state = position(cells)
    for _ in range(1000):
        decision = agent("ntuple").decide(state, Budget())
        assert decision.details["values"] == "points"
        state = TWENTY48.apply(state, decision.action)
        state, _ = resolve_chance(TWENTY48, state, Seed.from_text("1"))
    assert 2048 in state.cells


@pytest.mark.parametrize("name", THINKERS)
def test_less_time_means_less_search(name):
    hurried = make_agent("2048", name).decide(position(MIDGAME), Budget(4, seconds=1e-9))
    patient = make_agent("2048", name).decide(position(MIDGAME), Budget(4, seconds=60))
    assert 10 * hurried.positions < patient.positions
    assert patient.depth == 4


def test_a_search_that_outgrows_its_graph_gives_the_same_values(monkeypatch):
    roomy = agent("expectimax").decide(position(MIDGAME), Budget(3))
    monkeypatch.setattr(expectimax, "_KEPT_BRANCHES", 2)
    cramped = make_agent("2048", "expectimax").decide(position(MIDGAME), Budget(3))
    assert values(cramped) == values(roomy)


def test_a_search_too_large_reports_the_depth_it_reached(monkeypatch):
    monkeypatch.setattr(expectimax, "MAX_BRANCHES", 100)
    assert agent("ntuple").decide(position(MIDGAME), Budget(12)).depth == 2


@pytest.mark.parametrize("name", THINKERS)
def test_agents_in_threads_decide_as_one_alone(name):
    def decide(_):
        player = make_agent("2048", name, seed=5)
        states = (replace(position(MIDGAME), cells=MIDGAME[n:] + MIDGAME[:n]) for n in range(16))
        return [values(player.decide(state, Budget())) for state in states]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(decide, range(4))) == [decide(0)] * 4


def test_agents_share_one_table():
    assert load_network() is load_network()
    assert load_network().table.dtype == "int16"


def test_the_simple_agents_follow_their_rules():
    state = position(parse_board("0 0 0 0 / 0 0 0 0 / 2 0 0 0 / 2 8 8 0"))
    assert values(agent("greedy").decide(state, Budget())) == {"E": 16, "W": 16, "N": 4, "S": 4}
    assert list(values(agent("corner").decide(state, Budget()))) == ["S", "W", "E", "N"]


@pytest.mark.parametrize(
    ("name", "plies", "least"),
    [("monte-carlo", 10, 5000), ("expectimax", 2, 15_000), ("ntuple", 1, 100_000)],
)
def test_thinking_beats_the_3000_points_of_greed(name, plies, least):
    player = make_agent("2048", name)
    seeds = map(Seed.from_text, "123")
    scores = [play_out(TWENTY48, {}, [player], seed, Budget(plies)).score for seed in seeds]
    assert max(scores) > least

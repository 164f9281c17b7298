"""The top levels' search is held to the network in NumPy, and its proofs to plain minimax."""

import functools
import random

import numpy as np
import pytest

from agents.core import Budget, make_agent
from agents.core.arena import play
from agents.klent.agent import KlentAgent
from agents.klent.architecture import Design, random_parameters
from agents.klent.levels import LEVELS
from agents.klent.network import Network
from agents.klent.search.evaluator import Evaluator, KernelEvaluator
from agents.klent.simulator import get_simulator
from agents.search import grid_solver
from games.core import Seed, get_game

CHESS, GO = get_game("gardner-chess"), get_game("go")


def noisy_network(game, settings, scale=0.1):
    design, chance = Design("residual", 1, 32), np.random.default_rng(0)
    parameters = random_parameters(design, get_simulator(game, settings).layout, chance)
    noisy = {
        name: each + chance.normal(0, scale, each.shape).astype("f")
        for name, each in parameters.items()
    }
    return Network(game, settings, design, noisy)


def knows_nothing(game, level, settings=None):
    network = noisy_network(game, settings or {}, scale=0)
    return KlentAgent(network, LEVELS[level])


def random_game(game, settings, seed):
    """Its states, without the last."""
    rules, chance = get_game(game), random.Random(seed)
    states = [rules.start(settings)]
    while actions := rules.legal_actions(states[-1]):
        states.append(rules.apply(states[-1], chance.choice(actions)))
    return states[:-1]


@functools.cache
def minimax(state, depth):
    """Seat 0's result, where a game that lasts longer counts as drawn."""
    if state.ending or not depth:
        return {0: 1, 1: -1}.get(state.ending and state.ending.winner, 0)
    rules = get_game(state.game)
    values = [minimax(rules.after(state, move), depth - 1) for move in rules.moves(state).values()]
    return min(values) if state.plies % 2 else max(values)


@pytest.mark.parametrize(
    ("game", "settings"), [("go", {"size": 5}), ("gardner-chess", {}), ("animal-shogi", {})]
)
def test_the_heads_kernels_and_their_cache_answer_as_numpy_does(game, settings):
    network, simulator = noisy_network(game, settings), get_simulator(game, settings)
    states = [state for seed in range(4) for state in random_game(game, settings, seed)]
    positions = np.concatenate([state.unpacked() for state in states[:30]])
    legal = simulator.observe(positions).legal[:, None].repeat(2, 1)
    wanted = Evaluator(network, simulator)(positions)[legal]
    fresh = KernelEvaluator(network, simulator)(positions)[: len(positions)][legal]
    np.testing.assert_allclose(fresh, wanted, atol=2e-3, rtol=1e-3)
    used = KernelEvaluator(network, simulator)
    used(positions[::3].copy())
    assert np.array_equal(used(positions)[: len(positions)][legal], fresh)


def test_a_search_spends_its_simulations_and_repeats_from_its_seed():
    start, budget = GO.start({"size": 7}), Budget(simulations=300)
    first, again = (make_agent("go", "advanced", seed=3).decide(start, budget) for _ in range(2))
    assert first.positions == sum(each.details["visits"] for each in first.candidates) == 300
    assert (first.action, first.candidates) == (again.action, again.candidates)


def test_the_solver_finds_exactly_the_forced_wins_of_minimax():
    simulator, solver, wins = get_simulator("animal-shogi", {}), grid_solver.new_solver(), 0
    for seed in range(6):
        for state in random_game("animal-shogi", {}, seed)[-4:]:
            for depth, seat in ((1, 0), (1, 1), (3, 0), (3, 1), (2, 0), (2, 1)):
                solver.line[:1] = state.unpacked()
                answer, _ = grid_solver.solve(simulator.play_pointer, solver, seat, depth, 10**6)
                assert (answer == grid_solver.PROVEN) == (minimax(state, depth) == 1 - 2 * seat)
                wins += answer == grid_solver.PROVEN
    assert wins > 10


def test_othellos_endgame_is_played_and_shown_exactly():
    rules, settings, seen = get_game("othello"), {"size": 6}, set()
    agent = knows_nothing("othello", "expert", settings)
    for seed in range(25):
        state = random_game("othello", settings, seed)[-6]
        if len(rules.legal_actions(state)) < 2:
            continue
        decision, sign = agent.decide(state, Budget(simulations=50)), 1 - state.plies % 2 * 2
        best = decision.candidates[0]
        assert (best.action, best.value) == (decision.action, sign * minimax(state, 20))
        seen.add(best.details["proven"])
        for each in decision.candidates:
            if "proven" in each.details:
                assert each.value == sign * minimax(rules.apply(state, each.action), 19)
    assert seen == {"win", "draw", "loss"}


def test_a_mate_is_announced_and_arrives_in_time_against_the_best_defence():
    state = CHESS.arrange(["..k..", ".....", ".....", ".....", "Q...K"])
    agent, budget = knows_nothing("gardner-chess", "advanced"), Budget(simulations=10_000)
    best = agent.decide(state, budget).candidates[0]
    assert best.details["proven"] == "win"
    turns = list(play(CHESS, state, [agent, agent], Seed.from_text("0"), budget))
    assert turns[-1][1].ending == (0, "checkmate")
    assert 3 < len(turns) <= best.details["ends_in"]


# Black owns the board, but two dead white stones keep the rules from counting it so.
UNSETTLED = ["w.b.w", "..b..", "..b..", "..b..", "..b.."]
SETTLED = ["..b..", "..b..", "..b..", "..b..", "..b.."]


@pytest.mark.parametrize("level", LEVELS)
def test_go_passes_only_if_that_wins_by_the_rules_own_count(level):
    agent, budget = knows_nothing("go", level, {"size": 5}), Budget(seconds=0)
    ahead, behind = (GO.apply(GO.arrange(rows, 1), "pass") for rows in (SETTLED, UNSETTLED))
    assert agent.decide(ahead, budget).action == "pass"
    for state in (behind, GO.arrange(UNSETTLED)):
        assert "pass" not in {agent.decide(state, budget).action for _ in range(40)}


def test_go_passes_back_when_it_has_no_hope():
    network = noisy_network("go", {"size": 5}, scale=0)
    network.parameters["value.bias"][:] = -3
    state = GO.apply(GO.arrange(SETTLED), "pass")
    assert KlentAgent(network, LEVELS["casual"]).decide(state, Budget()).action == "pass"


def test_only_the_better_levels_without_search_see_a_mate_coming():
    state = CHESS.arrange(["r....", ".....", "....k", ".P...", "....K"])

    def allows_mate(agent):
        return minimax(CHESS.apply(state, agent.decide(state, Budget()).action), 1) == -1

    careless, careful = (knows_nothing(CHESS.name, name) for name in ("casual", "intermediate"))
    assert any(allows_mate(careless) for _ in range(20))
    assert not any(allows_mate(careful) for _ in range(20))

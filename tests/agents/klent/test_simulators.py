import itertools

import numpy as np
import pytest

from agents.klent.klent import batches
from agents.klent.policy import Experience, sample
from agents.klent.recipe import GRID_GAMES
from agents.klent.simulator import get_simulator
from games.core import InputError, get_game


def random_moves(observation, random):
    return observation.moves[
        np.arange(len(observation.moves)), sample(observation.legal * 1.0, random)
    ]


def listed(observation, row=0):
    return observation.moves[row][observation.legal[row]]


@pytest.mark.parametrize("game", GRID_GAMES)
def test_symmetries_map_whole_games_onto_each_other(game):
    simulator, random = get_simulator(game, {}), np.random.default_rng(0)
    assert len({tuple(each.inputs) for each in simulator.symmetries}) in (2, 8)
    for symmetry, order in zip(simulator.symmetries, symmetric_cells(simulator), strict=True):
        states = simulator.start(2, random)
        states["cells"][1, : len(order)] = states["cells"][0, order]
        simulator.rules.kernels.list_moves(states[1])
        results = [np.nan]
        while np.isnan(results[0]):
            observation = simulator.observe(states)
            assert (
                observation.planes[0].ravel()[symmetry.inputs] == observation.planes[1].ravel()
            ).all()
            assert sorted(symmetry.moves[listed(observation)]) == sorted(listed(observation, 1))
            move = random_moves(observation, random)[0]
            results = simulator.advance(states, np.array([move, symmetry.moves[move]]), random)
        assert results[0] == results[1]


def symmetric_cells(simulator):
    planes = simulator.layout.planes
    return [each.inputs[::planes] // planes for each in simulator.symmetries]


def test_a_pass_over_the_experience_turns_boards_and_moves_together():
    simulator, random = get_simulator("go", {"size": 5}), np.random.default_rng(0)
    states = simulator.start(20, random)
    simulator.advance(states, np.arange(20), random)
    observation = simulator.observe(states)
    played = Experience(
        *observation[:3], observation.legal / 25, np.zeros(20, int), np.arange(20.0)
    )
    seen = list(batches(played, 8, simulator.symmetries, random))
    assert {int(each) for batch in seen for each in batch.returns} == set(range(20))
    turned = 0
    for batch in seen:
        for row in range(8):
            [stone] = set(range(26)) - set(listed(batch, row))
            assert np.flatnonzero(batch.planes[row, :, 4:8].any(-1)).tolist() == [stone]
            turned += stone != batch.returns[row]
    assert turned > 10


@pytest.mark.parametrize(("game", "settings"), [("checkers", {}), ("backgammon", {"cube": False})])
def test_steps_spell_exactly_the_legal_actions(game, settings):
    simulator, random = get_simulator(game, settings), np.random.default_rng(1)
    states, signs, results = simulator.start(1, random), [], [np.nan]
    while np.isnan(results[0]):
        partial, observation = states[0], simulator.observe(states)
        spellings = simulator.action_steps(partial.state)
        assert sorted(spellings) == sorted(get_game(game).legal_actions(partial.state))
        ordered = sorted(spellings.values())
        assert all(later[: len(each)] != each for each, later in itertools.pairwise(ordered))
        assert len(set(simulator.describe(states)[1])) == observation.legal.sum()
        signs.append(observation.signs[0])
        results = simulator.advance(states, random_moves(observation, random), random)
    assert results[0] in (signs[-1], 0)
    assert (np.diff(signs) == 0).any()


def test_a_game_for_one_is_refused():
    with pytest.raises(InputError, match="for two"):
        get_simulator("2048", {})

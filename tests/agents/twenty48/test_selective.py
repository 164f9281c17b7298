import functools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.core import Budget, make_agent
from agents.twenty48 import selective
from agents.twenty48.autoplay import play_games
from agents.twenty48.bitboard import pack, tile_sum
from agents.twenty48.expectimax import MAX_PLIES
from agents.twenty48.network import load_network
from agents.twenty48.outlook import Forecaster, measured_strengths
from agents.twenty48.player import next_draws
from games.core import Seed, resolve_chance
from games.twenty48 import DIRECTIONS, TWENTY48, parse_board, position, slide
from games.twenty48.board import legal_directions

CROWDED = "16384 8192 4096 2048 / 128 256 512 1024 / 64 16 4 2 / 2 8 0 0"
TIED = "8192 2048 256 16 / 2048 1024 64 4 / 256 64 8 0 / 16 4 0 2"  # E and S mirror each other
SAFE = "0 0 0 0 / 0 0 0 0 / 2 4 0 0 / 64 16 4 2"
SEED = Seed.from_text("1")


def state_of(text, *rule):
    return position(parse_board(text), *rule)


def packed(cells):
    return pack([max(tile.bit_length() - 1, 0) for tile in cells], knows_top=True)


@pytest.mark.parametrize("chance_of_4", [0.1, 0.5])
def test_each_risk_is_the_textbook_one_over_the_nodes_that_were_expanded(chance_of_4):
    # In a large tree the cache forgets no board, so none becomes two nodes.
    tree, cells, alone = (
        selective.new_tree(load_network(), 500_000),
        parse_board(TIED),
        Forecaster(),
    )
    found = selective.search(tree, packed(cells), chance_of_4, 600)
    expanded = {int(tree.boards[node]) for node in tree.parents[:, 0] if node}

    @functools.cache
    def risks(cells):
        own = alone.dangers(position(cells))
        return {name: searched(slide(cells, name).cells, risk) for name, risk in own.items()}

    def searched(after, own):
        if int(packed(after)) not in expanded:
            return own
        empty = [cell for cell, tile in enumerate(after) if not tile]
        return sum(
            chance * min([1, *risks((*after[:cell], tile, *after[cell + 1 :])).values()])
            for cell in empty
            for tile, chance in ((2, 1 - chance_of_4), (4, chance_of_4))
        ) / len(empty)

    assert found.depth > 3 and len(expanded) > 20
    legal = {name: risk for name, risk in zip(DIRECTIONS, found.risks, strict=True) if risk <= 1}
    assert legal == pytest.approx(risks(cells), rel=1e-5)


@settings(max_examples=60)
@given(st.lists(st.integers(0, 14), min_size=16, max_size=16), st.integers(0, 3000))
def test_a_search_fits_the_tree_that_was_made_for_its_effort(exponents, effort):
    tree = selective.new_tree(load_network(), effort)
    found = selective.search(tree, pack(exponents, knows_top=True), 0.1, effort)
    assert found.positions + 1 < len(tree.boards)
    assert tree.children.max() <= found.positions


def test_a_dangerous_board_gets_the_time_and_a_safe_one_does_not():
    player = make_agent("2048", "default")
    crowded, safe = (player.decide(state_of(text), Budget()) for text in (TIED, SAFE))
    assert crowded.depth >= 8 and crowded.positions > 20 * safe.positions
    assert crowded.details["danger"] > 100 * safe.details["danger"]
    longer = player.decide(state_of(TIED), Budget(MAX_PLIES))
    assert longer.depth > crowded.depth
    obvious = player.decide(state_of(CROWDED), Budget())
    assert 20 * obvious.positions < crowded.positions


@pytest.mark.parametrize("plies", [1, None])
@pytest.mark.parametrize(
    "board",
    [
        SAFE,
        "16384 16384 2 0 / 4 8 0 0 / 0 0 0 0 / 0 0 0 0",
        "32768 32768 8192 8192 / 4 8 0 0 / 0 0 0 0 / 0 0 0 0",
        "16384 8192 4096 2048 / 8 256 512 1024 / 64 16 128 32 / 2 8 4 0",
    ],
)
def test_the_kernel_plays_the_game_that_the_rules_and_the_seed_give(board, plies):
    player, state = make_agent("2048", "default"), state_of(board)
    run = player.play(state, Budget(plies), next_draws(state, SEED, 40))
    for direction, exponents in zip(run.directions, run.boards.tolist(), strict=True):
        assert player.decide(state, Budget(plies)).action == DIRECTIONS[direction]
        state, _ = resolve_chance(TWENTY48, TWENTY48.apply(state, DIRECTIONS[direction]), SEED)
        assert state.cells == tuple(1 << exponent & ~1 for exponent in exponents)
    assert run.points.sum() == state.score
    assert len(run.points) == 40 or not legal_directions(state.cells)


def test_the_kernel_declines_other_boards_rules_and_depths():
    player, some = make_agent("2048", "default"), np.zeros(3, np.uint64)
    assert player.play(state_of("2 2 0 / 0 0 0 / 0 0 0"), Budget(), some) is None
    assert player.play(state_of(SAFE, ((2, 4), (4, 1))), Budget(), some) is None
    assert player.play(state_of(SAFE), Budget(3), some) is None


def test_whole_games_score_what_their_moves_allow_also_past_32768():
    played = play_games(load_network(), 70, seed=1)
    np.testing.assert_equal(played, play_games(load_network(), 70, seed=1))
    assert played.scores.mean() > 250_000 and played.largest.max() >= 15
    for score, moves, largest in zip(*(column.tolist() for column in played), strict=True):
        total = 2.2 * moves
        assert 1 << largest <= 1.02 * total + 20
        # The largest tile has scored this much, less its 4s; no tile has scored more for its size.
        assert (largest - 1.3) * (1 << largest) < score < largest * total


def test_the_shipped_network_merges_its_two_16384s():
    state = state_of("16384 8192 8192 4 / 2 4 8 2 / 0 0 0 0 / 0 0 0 0")
    run = make_agent("2048", "default").play(state, Budget(1), next_draws(state, SEED, 200))
    assert run.boards[-1].max() == 15


@pytest.mark.parametrize(
    ("board", "milestone", "beside"),
    [
        (SAFE, 2048, ()),
        (CROWDED, 32768, ()),
        ("32768 16384 4096 0 / 2 4 8 0 / 0 0 0 0 / 0 0 0 2", 8192, (32768, 16384)),
        ("65536 4096 64 0 / 2 4 8 0 / 0 0 0 0 / 0 0 0 2", 32768, (65536,)),
    ],
)
def test_the_next_milestone(board, milestone, beside):
    outlook = Forecaster().outlook(state_of(board), Budget())
    assert (outlook.milestone, outlook.beside) == (milestone, beside)
    assert 0 < outlook.chance < 1
    assert Forecaster().outlook(state_of(board), Budget(1)).chance < outlook.chance


def test_a_fresh_16384_has_the_chance_of_32768_that_was_measured():
    state = state_of("16384 0 0 0 / 8 4 0 0 / 2 0 0 0 / 0 0 0 0")
    assert tile_sum(packed(state.cells)) < 16384 + 512
    for row in measured_strengths():
        budget = Budget(row.plies) if row.plies else Budget(MAX_PLIES, row.ms / 1000)
        measured = row.reached[32768] / row.reached[16384]
        assert Forecaster().outlook(state, budget).chance == pytest.approx(measured, abs=0.07)

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.core import Budget, make_agent, make_learner
from agents.core.arena import play_out
from agents.core.weights import save_weights
from agents.twenty48 import large_board, small_board
from agents.twenty48.bitboard import pack, row_table, slides
from games.core import InputError, Seed, resolve_chance
from games.twenty48 import DIRECTIONS, TWENTY48, parse_board, position, slide


def exponents_of(cells):
    return [max(tile.bit_length() - 1, 0) for tile in cells]


def turned(cells, size):
    return tuple(np.rot90(np.reshape(cells, (size, size))).T.ravel().tolist())


@given(st.lists(st.sampled_from([0, 2, 4, 8, 512]), min_size=9, max_size=9))
def test_behind_its_walls_a_3x3_board_slides_by_the_rules(cells):
    afters, points = slides(row_table(), pack(exponents_of(cells)))
    for direction, after, scored in zip(DIRECTIONS, afters, points, strict=True):
        expected = slide(tuple(cells), direction)
        assert (after, scored) == (pack(exponents_of(expected.cells)), expected.points)


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("128 64 8 / 4 16 0 / 2 0 0", "points"),
        ("4096 512 128 8 2 / 4 256 32 4 0 / 2 8 0 0 0 / 4 0 0 0 0 / 0 0 0 2 0", "safety"),
    ],
)
def test_a_network_values_a_mirrored_board_alike(text, meaning):
    cells, player = parse_board(text), make_agent("2048", "default")
    boards = cells, turned(cells, text.count("/") + 1)
    one, other = (player.decide(position(each), Budget(2)) for each in boards)
    assert one.details["values"] == meaning
    assert [each.value for each in one.candidates] == pytest.approx(
        [each.value for each in other.candidates]
    )


def test_on_3x3_the_network_outscores_the_formula():
    def mean(name):
        player, seeds = make_agent("2048", name), map(Seed.from_text, "abcdefgh")
        return np.mean(
            [play_out(TWENTY48, {"size": 3}, [player], s, Budget(2)).score for s in seeds]
        )

    assert mean("default") > 1.5 * mean("expectimax")


def test_on_5x5_the_network_merges_tiles_larger_than_it_has_met():
    state = position(parse_board("1048576 1048576 256 0 0" + "/ 0 0 0 0 0" * 3 + "/ 2 0 0 0 0"))
    player = make_agent("2048", "default")
    for _ in range(300):
        state = TWENTY48.apply(state, player.decide(state, Budget(2)).action)
        state, _ = resolve_chance(TWENTY48, state, Seed.from_text("1"))
    assert 2097152 in state.cells


def test_on_5x5_only_a_depth_that_is_asked_for_searches_every_line():
    rows = "4096 512 128 8 2 / 4 256 32 4 16 / 2 8 64 2 4 / 4 16 0 8 2 / 2 0 4 0 0"
    player, state = make_agent("2048", "default"), position(parse_board(rows))
    chosen = player.decide(state, Budget())
    exact = player.decide(state, Budget(min(chosen.depth, 4)))
    assert chosen.depth >= 4 and chosen.positions < exact.positions
    assert chosen.candidates[0].value == pytest.approx(exact.candidates[0].value, rel=0.02)


def test_downgrading_a_5x5_board_closes_the_highest_gaps_and_spares_small_tiles():
    board = np.array([17, 15, 15, 12, 9, 7, 4, 1] + [0] * 17, np.uint8)
    large_board.downgrade(board, seen := board.copy())
    assert seen[:8].tolist() == [13, 12, 12, 11, 9, 7, 4, 1]


@pytest.mark.parametrize(
    ("module", "learner", "size", "least"),
    [
        (small_board, small_board.SmallBoardLearner, 3, 1000),
        (large_board, large_board.LargeBoardLearner, 5, 15_000),
    ],
)
def test_a_short_run_resumes_alike_and_its_weights_play(module, learner, size, least, tmp_path):
    recipe = msgspec.structs.replace(module.PRESETS["small"], moves=500_000)
    unbroken, resumed = learner(recipe, 1), learner(recipe, 1)
    unbroken._train()
    resumed.resume(unbroken.checkpoint())
    assert list(unbroken)[-1].games == list(resumed)[-1].games
    np.testing.assert_equal(resumed.weights().arrays, unbroken.weights().arrays)
    save_weights(resumed.weights(), tmp_path / "weights.npz")
    player = make_agent("2048", "ntuple", weights=tmp_path / "weights.npz")
    ends = [
        play_out(TWENTY48, {"size": size}, [player], Seed.from_text(s), Budget(1)) for s in "ab"
    ]
    assert max(end.score for end in ends) > least


@pytest.mark.parametrize("name", ["2048", "2048-risk"])
def test_threads_all_learn_into_one_table_and_one_thread_resumes_their_checkpoint(name):
    run = make_learner(name, preset="small", threads=3)
    run._train()
    assert len({int(lanes.random[0]) for _, lanes in run._threads}) == 3
    assert all(lanes.afterstates.any() for _, lanes in run._threads)
    alone = make_learner(name, preset="small")
    alone.resume(run.checkpoint())
    assert alone.moves == run.moves
    np.testing.assert_equal(alone.weights().arrays, run.weights().arrays)


def test_other_learners_refuse_threads():
    with pytest.raises(InputError, match="samuel takes no number of threads"):
        make_learner("samuel", threads=2)

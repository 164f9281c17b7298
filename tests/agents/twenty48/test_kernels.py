"""The fast boards agree with the rules."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from agents.twenty48 import bitboard, grid
from games.core.splitmix import new_counter
from games.twenty48 import DIRECTIONS, position, slide
from games.twenty48.board import legal_directions
from tests.games.twenty48.boards import boards


def exponents(cells):
    return [(tile // 2).bit_length() for tile in cells]


def unpacked(board):
    nibbles = (int(board) >> 4 * cell & 15 for cell in range(16))
    return tuple(2**nibble if nibble else 0 for nibble in nibbles)


@given(boards(st.just(4), top=13))
def test_the_bitboard_slides_by_the_rules(cells):
    afters, points = bitboard.slides(bitboard.row_table(), bitboard.pack(exponents(cells)))
    assert list(zip(map(unpacked, afters), points, strict=True)) == [
        slide(cells, direction) for direction in DIRECTIONS
    ]


@given(boards(top=99), st.integers(0, 3))
def test_the_grid_slides_by_the_rules(cells, direction):
    board = np.array(exponents(cells), np.uint8)
    after = np.full_like(board, 77)
    lines = grid.line_table(position(cells).rules.size)[direction]
    moved, points = grid.slide(board, after, lines)
    expected = slide(cells, DIRECTIONS[direction])
    assert (after.tolist(), moved) == (exponents(expected.cells), expected.cells != cells)
    assert np.isclose(points, float(expected.points))


@given(boards(st.just(4), top=30))
def test_downgrading_keeps_the_legal_moves(cells):
    packed = unpacked(bitboard.pack(exponents(cells)))
    assert max(packed) <= 16384
    assert legal_directions(packed) == legal_directions(cells)


def test_downgrading_halves_the_tiles_above_the_gap():
    rest = (0,) * 12
    packed = bitboard.pack(exponents((32768, 16384, 4096, 2, *rest)))
    assert unpacked(packed) == (8192, 4096, 2048, 2, *rest)
    assert bitboard.pack(list(range(1, 17))) is None
    chain = (*(2**power for power in range(14, 3, -1)), 2, 0, 0, 0, 0)
    assert unpacked(bitboard.pack(exponents(chain))) == chain


def test_training_spawns_by_the_original_rule():
    random, board = new_counter(0), bitboard.pack([3] * 13 + [0] * 3)
    spawned = np.array([unpacked(bitboard.spawn(board, random))[13:] for _ in range(6000)])
    assert np.allclose((spawned == 2).mean(axis=0), 0.9 / 3, atol=0.02)
    assert np.allclose((spawned == 4).mean(axis=0), 0.1 / 3, atol=0.01)

"""The network's forward pass: sparse inputs, two rectified layers, a softmax over six outcomes.

`Outcomes` are the probabilities of losing a backgammon, a gammon and a single game, then of
winning a single game, a gammon and a backgammon. Reversed, they are the opponent's.
"""

import math
from typing import NamedTuple

import numpy as np

from agents.backgammon.kernels.inputs import INPUTS, encode, in_contact
from agents.backgammon.kernels.jit import Floats, Integers, inlined, inner, kernel
from agents.backgammon.kernels.primitives import (
    LANES,
    Lanes,
    add,
    add_scaled,
    load,
    lowest_bit,
    places_above,
    positive,
    rectify,
    store,
    zeros,
)
from agents.backgammon.kernels.structure import encode_structure
from games.backgammon.kernels import BAR, CHECKERS, HOME_POINTS, OFF, Board
from games.core.kernels import int64

Outcomes = Floats
OUTCOMES = 6
RACE, CONTACT = 0, 1
BATCH = 16
BLOCK = 4 * LANES
"""The first layer's width is a multiple of this."""


class Layers(NamedTuple):
    """Indexed by [RACE or CONTACT, unit below, unit above]. The last row of the upper two is the
    bias; the first needs none, since each side always has one input on for its checkers off."""

    first: Floats
    second: Floats
    last: Floats


class Activations(NamedTuple):
    """Scratch space that holds the latest forward pass, with one row for each of BATCH boards."""

    nets: Integers  # RACE or CONTACT
    counts: Integers  # of active inputs
    rows: Integers
    values: Floats
    first: Floats
    second: Floats
    last: Floats


@kernel
def evaluate(layers: Layers, boards: Board, units: Activations, outcomes: Outcomes) -> None:
    """Write each board's outcomes, for the side on roll.

    Boards go through each layer together, so that its weights stay in the fastest cache.
    """
    for start in range(0, len(boards), BATCH):
        size = min(BATCH, len(boards) - start)
        for at in range(size):
            board, rows, values = boards[start + at], units.rows[at], units.values[at]
            units.nets[at], units.counts[at] = in_contact(board), encode(board, rows, values)
            if units.nets[at] == CONTACT and layers.first.shape[1] > INPUTS:
                units.counts[at] = encode_structure(board, rows, values, units.counts[at])
            units.counts[at] = _drop_zeros(rows, values, units.counts[at])
        for block in range(0, layers.first.shape[2], BLOCK):
            for at in range(size):
                _sparse_block(layers.first[units.nets[at]], block, units, at)
        for at in range(size):
            _second_layer(layers.second[units.nets[at]], units.first[at], units.second[at])
        for at in range(size):
            _last_layer(layers.last[units.nets[at]], units.second[at], units.last[at])
        for at in range(size):
            board, contact = boards[start + at], units.nets[at] == CONTACT
            _softmax(board, contact, units.last[at], outcomes[start + at])


@inner
def _drop_zeros(rows: Integers, values: Floats, count: int) -> int:
    kept = np.uint64(0)
    for index in range(count):
        row, value = rows[index], values[index]
        rows[kept], values[kept] = row, value
        kept += np.uint64(value != 0)
    return int64(kept)


@inlined
def add_rows(
    weights: Floats, start: int, rows: Integers, values: Floats, count: int
) -> tuple[Lanes, Lanes, Lanes, Lanes]:
    """Sum a BLOCK of each listed row, times its value, counting from the flat offset `start`."""
    a = b = c = d = zeros()
    for index in range(count):
        offset, value = start + rows[index] * weights.shape[1], values[index]
        a = add_scaled(a, load(weights, offset), value)
        b = add_scaled(b, load(weights, offset + LANES), value)
        c = add_scaled(c, load(weights, offset + 2 * LANES), value)
        d = add_scaled(d, load(weights, offset + 3 * LANES), value)
    return a, b, c, d


@inner
def _sparse_block(weights: Floats, block: int, units: Activations, at: int) -> None:
    a, b, c, d = add_rows(weights, block, units.rows[at], units.values[at], units.counts[at])
    offset = at * weights.shape[1] + block
    store(units.first, offset, rectify(a))
    store(units.first, offset + LANES, rectify(b))
    store(units.first, offset + 2 * LANES, rectify(c))
    store(units.first, offset + 3 * LANES, rectify(d))


@inner
def _second_layer(weights: Floats, below: Floats, out: Floats) -> None:
    """Visits only the units that fire, about a fifth of them, with two sums taking turns."""
    a, b = load(weights, len(below) * LANES), zeros()
    for start in range(0, len(below), 2 * LANES):
        firing = positive(load(below, start)) | positive(load(below, start + LANES)) << LANES
        while firing:
            unit = np.uint64(start + lowest_bit(firing))
            firing &= firing - 1
            a, b = b, add_scaled(a, load(weights, int64(unit) * LANES), below[unit])
    store(out, 0, rectify(add(a, b)))


@inner
def _last_layer(weights: Floats, below: Floats, out: Floats) -> None:
    """Four separate sums keep the processor's multipliers busy."""
    a = load(weights, len(below) * LANES)
    b = c = d = zeros()
    for group in range(len(below) >> 2):
        unit = 4 * group
        a = add_scaled(a, load(weights, unit * LANES), below[unit])
        b = add_scaled(b, load(weights, (unit + 1) * LANES), below[unit + 1])
        c = add_scaled(c, load(weights, (unit + 2) * LANES), below[unit + 2])
        d = add_scaled(d, load(weights, (unit + 3) * LANES), below[unit + 3])
    store(out, 0, add(add(a, b), add(c, d)))


@inner
def _softmax(board: Board, contact: bool, logits: Floats, outcomes: Outcomes) -> None:
    """Share out the probability among the outcomes that are still possible."""
    start = 3 - _largest_loss(board, int64(0), contact)
    stop = 3 + _largest_loss(board, int64(1), contact)
    if board[1, OFF] == CHECKERS:
        stop = start + 1
    peak = logits[start]
    for outcome in range(start, stop):
        peak = max(peak, logits[outcome])
    total = np.float32(0)
    for outcome in range(OUTCOMES):
        outcomes[outcome] = math.exp(logits[outcome] - peak) if start <= outcome < stop else 0
        total += outcomes[outcome]
    for outcome in range(OUTCOMES):
        outcomes[outcome] /= total


@inner
def _largest_loss(board: Board, side: int, contact: bool) -> int:
    if board[side, OFF]:
        return 1
    return 3 if contact or places_above(board, side, 0) >> (BAR - HOME_POINTS) else 2

"""The network's forward pass: sparse inputs, two rectified layers, a softmax over six outcomes.

`Outcomes` are the probabilities of losing a backgammon, a gammon and a single game, then of
winning a single game, a gammon and a backgammon. Reversed, they are the opponent's.
"""

import math
from typing import NamedTuple

import numpy as np

from agents.backgammon.kernels import Floats, Integers, inlined, inner, kernel
from agents.backgammon.kernels.inputs import INPUTS, encode, in_contact
from agents.backgammon.kernels.primitives import (
    LANES,
    Lanes,
    add,
    add_scaled,
    load,
    lowest_bit,
    nonzero,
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
BATCH = 32
BLOCK = 4 * LANES
"""The first layer's width is a multiple of this."""
# Between boards that differ on more places, nearly every input changes.
_MOST_CHANGED_PLACES = 16


class Layers(NamedTuple):
    """Indexed by [RACE or CONTACT, unit below, unit above]. The last row of the upper two is the
    bias; the first needs none, since each side always has one input on for its checkers off."""

    first: Floats
    second: Floats
    last: Floats


class Activations(NamedTuple):
    """Scratch space that holds the latest forward pass, with one row for each of BATCH boards.

    Rival plays share most of their inputs. So a board that `follows` the one before it lists only
    how its inputs differ, and its first layer carries on from that board's sums.
    """

    nets: Integers  # RACE or CONTACT
    follows: Floats  # 1 or 0
    inputs: Floats  # all of them, padded to whole Lanes
    counts: Integers  # of listed inputs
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
            board, before = boards[start + at], max(at - 1, 0)
            _read_inputs(layers, board, units, at)
            same_net = at > 0 and units.nets[at] == units.nets[before]
            units.follows[at] = same_net and _alike(board, boards[start + before])
            _list_changes(units, at, before)
        for block in range(0, layers.first.shape[2], BLOCK):
            _first_layer_block(layers.first, block, units, size)
        for at in range(size):
            _second_layer(layers.second[units.nets[at]], units.first[at], units.second[at])
        for at in range(size):
            _last_layer(layers.last[units.nets[at]], units.second[at], units.last[at])
        for at in range(size):
            board, contact = boards[start + at], units.nets[at] == CONTACT
            _softmax(board, contact, units.last[at], outcomes[start + at])


@inner
def _read_inputs(layers: Layers, board: Board, units: Activations, at: int) -> None:
    rows, values, inputs = units.rows[at], units.values[at], units.inputs[at]
    units.nets[at], count = in_contact(board), encode(board, rows, values)
    if units.nets[at] == CONTACT and layers.first.shape[1] > INPUTS:
        count = encode_structure(board, rows, values, count)
    for start in range(0, len(inputs), LANES):
        store(inputs, start, zeros())
    for index in range(count):
        inputs[np.uint64(rows[index])] = values[index]


@inner
def _alike(board: Board, other: Board) -> bool:
    changed = 0
    for side in range(2):
        for place in range(BAR + 1):
            changed += board[side, place] != other[side, place]
    return changed <= _MOST_CHANGED_PLACES


@inner
def _list_changes(units: Activations, at: int, before: int) -> None:
    now, earlier, follows = units.inputs[at], units.inputs[before], units.follows[at]
    rows, values, count = units.rows[at], units.values[at], np.uint64(0)
    for start in range(0, len(now), LANES):
        changed = nonzero(add_scaled(load(now, start), load(earlier, start), -follows))
        while changed:
            row = np.uint64(start + lowest_bit(changed))
            changed &= changed - 1
            rows[count], values[count] = row, now[row] - follows * earlier[row]
            count += np.uint64(1)
    units.counts[at] = count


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
def _first_layer_block(weights: Floats, block: int, units: Activations, size: int) -> None:
    a = b = c = d = zeros()
    for at in range(size):
        net, follows = weights[units.nets[at]], units.follows[at]
        e, f, g, h = add_rows(net, block, units.rows[at], units.values[at], units.counts[at])
        a, b = add_scaled(e, a, follows), add_scaled(f, b, follows)
        c, d = add_scaled(g, c, follows), add_scaled(h, d, follows)
        offset = at * net.shape[1] + block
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

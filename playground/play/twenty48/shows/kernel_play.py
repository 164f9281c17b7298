"""Has the network make many moves in one call, with the tiles that the game's seed gives."""

import time
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from agents.core import Budget
from agents.twenty48.player import Player, next_draws
from games.core import Seed
from games.twenty48 import DIRECTIONS, State
from playground.play.twenty48.shows.story import Stretch, new_tile_cell
from playground.play.twenty48.shows.thinking import Effort

_LETTERS = np.frombuffer("".join(DIRECTIONS).encode(), np.uint8)


class Played(NamedTuple):
    stretch: Stretch
    effort: Effort
    state: State


def play(player: Player, state: State, seed: Seed, budget: Budget, moves: int) -> Played | None:
    """None if the kernel cannot make a move here, or not with this budget."""
    if player.play(state, budget, np.zeros(0, np.uint64)) is None:
        return None
    started = time.perf_counter()
    run = player.play(state, budget, next_draws(state, seed, moves))
    seconds = time.perf_counter() - started
    if run is None or not (made := len(run.directions)):
        return None
    stretch = Stretch(
        actions=_LETTERS[run.directions].tobytes().decode(),
        boards=(1 << run.boards.astype(np.int64)) & ~1,
        scores=(state.score + run.points.cumsum()).tolist(),
        dangers=run.dangers.tolist(),
    )
    effort = Effort(
        moves=made,
        plies=int(run.depths.sum()),
        deepest=int(run.depths.max()),
        positions=int(run.positions.sum()),
        seconds=seconds,
        overruled=int((run.glances != run.directions).sum()),
    )
    last = stretch.position(made - 1)
    before = stretch.position(made - 2).cells if made > 1 else state.cells
    after = replace(
        state,
        cells=last.cells,
        score=last.score,
        moves=state.moves + made,
        spawns=state.spawns + made,
        action=last.action,
        before=before,
        spawned=(new_tile_cell(before, last),),
    )
    return Played(stretch, effort, after)

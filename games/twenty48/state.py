"""The settings and the state of a game of 2048."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated

import msgspec

from games.core import InvalidSettings
from games.pictures import shown_as_picture
from games.twenty48.board import MAX_SIZE, MIN_SIZE, Cells, is_tile, size_of

SpawnRule = tuple[tuple[int, int], ...]
"""Pairs of a tile and its weight, from the smallest tile to the largest."""

CLASSIC_SPAWN: SpawnRule = ((2, 9), (4, 1))
OPENING_TILES = 2
MAX_SPAWN_TILE = 1 << 20
MAX_SPAWN_WEIGHT = 1_000_000


class Rules(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    size: Annotated[int, msgspec.Meta(ge=MIN_SIZE, le=MAX_SIZE)] = 4
    spawn: SpawnRule = CLASSIC_SPAWN
    undo: bool = False


@shown_as_picture("2048")
class State(msgspec.Struct, frozen=True):
    """`spawns` tiles have appeared and `due` more must before the player acts.

    `action`, `before` and `spawned` describe the latest change, for animation. `history` holds
    the states that undo returns to, without histories of their own.
    """

    rules: Rules
    cells: Cells
    score: int = 0
    moves: int = 0
    spawns: int = 0
    due: int = 0
    ended: bool = False
    action: str | None = None
    before: Cells = ()
    spawned: tuple[int, ...] = ()
    history: tuple["State", ...] = ()


def position(cells: Cells, spawn: SpawnRule = CLASSIC_SPAWN) -> State:
    """A state with the player to move on this board, as from `parse_board`."""
    return State(Rules(size_of(cells), spawn), cells)


def checked_spawn_rule(pairs: Iterable[tuple[int, int]]) -> SpawnRule:
    """Sort the tiles, add up repeats and drop those of weight 0. Raises InvalidSettings."""
    weights: Counter[int] = Counter()
    for tile, weight in pairs:
        if tile.bit_length() > 64:  # too long to repeat in a message
            raise InvalidSettings("a new tile is at most %s", MAX_SPAWN_TILE)
        if not is_tile(tile) or tile > MAX_SPAWN_TILE:
            raise InvalidSettings(
                "a new tile is a power of two from 2 to %(most)s, not %(tile)s",
                most=MAX_SPAWN_TILE,
                tile=tile,
            )
        weights[tile] += weight
        if weight < 0 or weights[tile] > MAX_SPAWN_WEIGHT:
            raise InvalidSettings(
                "the weight of tile %(tile)s must be 0 to %(most)s",
                tile=tile,
                most=MAX_SPAWN_WEIGHT,
            )
    if not +weights:
        raise InvalidSettings("a spawn rule needs a tile with a weight above 0")
    return tuple(sorted((+weights).items()))

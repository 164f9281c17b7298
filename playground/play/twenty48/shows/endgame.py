"""Skipping ahead to the tense part before a large tile, by playing there."""

from typing import Literal, NamedTuple

from playground.play.twenty48.shows.race import Race

Tile = Literal[16384, 32768]
TILES: tuple[Tile, ...] = (16384, 32768)
LEAD = 512
"""The endgame begins when the tiles add up to this much less than the one to be made."""
MAX_TRIES = 10

_LARGEST_SPAWN = 4


class Endgame(NamedTuple):
    """Where a show is skipping to. It gives up once it has lost `last_round`."""

    tile: int
    last_round: int

    def moves_left(self, race: Race) -> int:
        """The fewest that can get there, which is 0 once it is there."""
        missing = self.tile - LEAD - sum(race.lanes[0].state.cells)
        return max(0, -(-missing // _LARGEST_SPAWN))

    def is_reached(self, race: Race) -> bool:
        return not race.is_over and not self.moves_left(race)

    def is_given_up(self, race: Race) -> bool:
        return race.is_over and race.round >= self.last_round


def endgames_ahead(race: Race) -> list[int] | None:
    """The tiles that can be skipped to. None unless the network plays the usual game alone."""
    lane, *rivals = race.lanes
    if rivals or not lane.can_skip_ahead:
        return None
    total = 0 if race.is_over else sum(lane.state.cells)
    return [tile for tile in TILES if total < tile - LEAD]


def aim_at(tile: int, race: Race) -> Endgame:
    return Endgame(tile, race.round + race.is_over + MAX_TRIES - 1)

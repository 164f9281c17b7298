"""2048 on any square board and with any spawn rule, as the FH Wedel contest of 2014 played it."""

from games.twenty48.board import DIRECTIONS, MAX_SIZE, MIN_SIZE, Cells, rows_of, slide
from games.twenty48.game import TWENTY48
from games.twenty48.notation import format_board, format_spawn_rule, parse_board, parse_spawn_rule
from games.twenty48.state import CLASSIC_SPAWN, Rules, SpawnRule, State, position

__all__ = [
    "CLASSIC_SPAWN",
    "DIRECTIONS",
    "MAX_SIZE",
    "MIN_SIZE",
    "TWENTY48",
    "Cells",
    "Rules",
    "SpawnRule",
    "State",
    "format_board",
    "format_spawn_rule",
    "parse_board",
    "parse_spawn_rule",
    "position",
    "rows_of",
    "slide",
]

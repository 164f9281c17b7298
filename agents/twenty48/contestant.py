"""An agent in the contest, where it sees nothing but boards and has to infer the spawn rule."""

from collections import Counter

from agents.core import Agent, Budget
from games.twenty48 import DIRECTIONS, Cells, SpawnRule, position, slide
from games.twenty48.board import legal_directions
from games.twenty48.state import MAX_SPAWN_TILE, OPENING_TILES

# Until this many tiles have appeared, twice the smallest one is expected too.
_FEW_SPAWNS = 40


class Contestant:
    def __init__(self, agent: Agent, budget: Budget) -> None:
        self._agent, self._budget = agent, budget
        self._seen: Counter[int] = Counter()
        self._board: Cells = ()
        self._after: Cells = ()

    @property
    def spawn_rule(self) -> SpawnRule:
        """The tiles that have appeared in this game, with their counts."""
        counts = dict(self._seen) or {2: 9}
        if self._seen.total() < _FEW_SPAWNS:
            counts.setdefault(2 * min(counts), 1)
        return tuple(sorted(counts.items()))

    def answer(self, cells: Cells) -> str:
        """A direction. A board that cannot follow from the last one starts a new game."""
        if tile := self._new_tile(cells):
            self._seen[tile] += 1
        elif cells != self._board:
            tiles = [tile for tile in cells if tile]
            is_opening = len(tiles) <= OPENING_TILES and max(cells) <= MAX_SPAWN_TILE
            self._seen = Counter(tiles if is_opening else ())
        direction = DIRECTIONS[0]  # The referee expects an answer although nothing moves.
        if legal_directions(cells):
            direction = self._agent.decide(position(cells, self.spawn_rule), self._budget).action
        self._board, self._after = cells, slide(cells, direction).cells
        return direction

    def _new_tile(self, cells: Cells) -> int | None:
        if len(cells) != len(self._after):
            return None
        changes = [(old, new) for old, new in zip(self._after, cells, strict=True) if old != new]
        if len(changes) == 1 and changes[0][0] == 0 and changes[0][1] <= MAX_SPAWN_TILE:
            return changes[0][1]
        return None

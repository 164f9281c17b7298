"""The board games, in the order of the home page."""

from playground.boards.checkers import Checkers
from playground.boards.grids import AnimalShogi, GardnerChess, Go, Hex, Othello
from playground.boards.kind import BoardKind

KINDS: dict[str, BoardKind] = {
    kind.name: kind for kind in (Checkers(), Othello(), Hex(), Go(), AnimalShogi(), GardnerChess())
}

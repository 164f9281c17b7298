"""The board games, in the order of the home page."""

from playground.play.boards.checkers import Checkers
from playground.play.boards.grids import AnimalShogi, GardnerChess, Go, Hex, Othello
from playground.play.boards.kind import BoardKind

KINDS: dict[str, BoardKind] = {
    kind.name: kind for kind in (Checkers(), Othello(), Hex(), Go(), AnimalShogi(), GardnerChess())
}

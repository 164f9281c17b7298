"""Finds the picture that suits a game."""

from collections.abc import Callable
from typing import Any, TypeVar

from games.core import TickGame, TurnGame, get_game, get_tick_game, tick_game_names
from games.pictures import backgammon, grid, pacman, pieces, stones, twenty48
from games.pictures.base import Picture

Class = TypeVar("Class", bound=type)

_OWN_ART: dict[str, type[Picture]] = {
    "2048": twenty48.Twenty48Picture,
    "animal-shogi": pieces.AnimalShogiPicture,
    "backgammon": backgammon.BackgammonPicture,
    "checkers": pieces.CheckersPicture,
    "gardner-chess": pieces.ChessPicture,
    "go": stones.GoPicture,
    "hex": stones.HexPicture,
    "othello": stones.OthelloPicture,
    "pacman": pacman.PacmanPicture,
}


def picture(game: str | TurnGame[Any] | TickGame[Any], state: Any) -> Picture:
    """Prints as text, and draws itself in a notebook. `game` is the rules or their name."""
    if isinstance(game, str):
        game = get_tick_game(game) if game in tick_game_names() else get_game(game)
    if type(game).__module__.startswith("games.") and getattr(game, "name", "") in _OWN_ART:
        return _OWN_ART[game.name](game, state)
    return (grid.GridPicture if grid.grid_symbols(game.view(state)) else Picture)(game, state)


def shown_as_picture(game: str | Callable[[Any], str]) -> Callable[[Class], Class]:
    """Has a class of states print and draw as their pictures do. A NamedTuple takes no base class.

    `game` is the game's name, or gives it for a state.
    """

    def picture_of(state: Any) -> Picture:
        return picture(game(state) if callable(game) else game, state)

    def add_methods(states: Any) -> Any:
        states.__str__ = lambda state: str(picture_of(state))
        states.__repr__ = lambda state: picture_of(state).summary()
        states._repr_svg_ = lambda state: picture_of(state).svg()
        return states

    return add_methods

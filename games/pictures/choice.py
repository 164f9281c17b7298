"""Finds the picture that suits a game."""

from typing import Any

from games.core import TickGame, TurnGame, get_game, get_tick_game, tick_game_names
from games.pictures import backgammon, grid, pacman, pieces, stones, twenty48
from games.pictures.base import Picture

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

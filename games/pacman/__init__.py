"""Ms. Pac-Man on a graph, by the arcade's rules or the competition's.

`games.core.get_tick_game("pacman")` gives the rules; importing this package loads no kernels.
"""

from games.pacman.layout import MazeError
from games.pacman.maze_files import read_maze
from games.pacman.settings import TEAMS

__all__ = ["TEAMS", "MazeError", "read_maze"]

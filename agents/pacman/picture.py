"""A search tree as a page draws it."""

from agents.pacman.kernels.choice import best_child
from agents.pacman.records import REWARD_NAMES, SURVIVAL, Search
from games.core import Json
from games.pacman.records import Maze, box

_MAX_DRAWN = 250


def tree_picture(search: Search, maze: Maze, most: int = _MAX_DRAWN) -> Json:
    """`edges[n]` leads to node n + 1: its parent, direction, visits and survival."""
    nodes = search["tree"][: min(search["size"], most)]
    columns = (
        nodes["parent"].tolist(),
        nodes["direction"].tolist(),
        nodes["visits"].round(1).tolist(),
        nodes["best"][:, SURVIVAL].round(2).tolist(),
    )
    path = [0]
    while path[-1] < len(nodes) and nodes[path[-1]]["child_count"]:
        path.append(best_child(box(search), box(maze), path[-1]))
    return {
        "edges": list(zip(*columns, strict=True))[1:],
        "path": [number for number in path[1:] if number < len(nodes)],
        "tactic": REWARD_NAMES[search["tactic"]],
    }

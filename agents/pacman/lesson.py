"""The search as pages show it: its tree, and single simulations explained step by step."""

from typing import Any

from agents.pacman.mcts import (
    TreeSearch,
    best_child,
    named,
    run_simulations,
    start_search,
    uncertainty,
    value_for,
    write_parameters,
)
from agents.pacman.parameters import Parameters
from agents.pacman.records import MAX_TREE, REWARD_NAMES, SURVIVAL, Node, Search
from games.core import Json
from games.pacman.records import CLEARED, DIED, Maze, array_of
from games.pacman.state import State
from games.pacman.tables import tables_of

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
        path.append(best_child(array_of(search), array_of(maze), path[-1]))
    return {
        "edges": list(zip(*columns, strict=True))[1:],
        "path": [number for number in path[1:] if number < len(nodes)],
        "tactic": REWARD_NAMES[search["tactic"]],
    }


class Lesson:
    """Runs simulations on a copy of a search, and tells what each of their four steps did."""

    def __init__(self, agent: TreeSearch, state: State) -> None:
        """`agent` has just decided in `state`. It is left as it was."""
        self._search = array_of(agent.search).copy()[0]
        self._search["keeps_trail"] = True
        self.state, self._maze = state, tables_of(state.layout)
        self._parameters = agent.parameters

    def configure(self, parameters: Parameters) -> None:
        self._parameters = parameters
        write_parameters(self._search, parameters)

    def forget(self) -> None:
        in_danger = bool(self._search["tactic"] == SURVIVAL)
        start_search(
            array_of(self._search),
            array_of(self._maze),
            array_of(self.state.record()),
            in_danger,
            False,
        )

    def simulate(self, count: int) -> None:
        run_simulations(array_of(self._search), array_of(self._maze), count)

    def explain_next(self) -> Json:
        search = self._search
        before = search["tree"].copy()
        size, tree_before = int(search["size"]), tree_picture(search, self._maze, MAX_TREE)
        self.simulate(1)
        path = search["path"][: search["path_depth"] + 1].tolist()
        updated = path[: search["reached"] + 1] + (
            [path[search["fatal"]]] if search["fatal"] else []
        )
        return {
            "before": tree_before,
            "after": tree_picture(search, self._maze, MAX_TREE),
            "selection": [self._choice(before, number) for number in path[1:] if number < size],
            "expansion": {"added": list(range(size, search["size"])), "leaf": path[-1]},
            "playout": self._playout(),
            "rewards": named(search["rewards"].tolist()),
            "backup": [
                {
                    "node": number,
                    "before": self._facts(before[number]) if number < size else None,
                    "after": self._facts(search["tree"][number]),
                }
                for number in reversed(updated[1:])
            ],
        }

    def _facts(self, node: Node) -> Json:
        value = value_for(int(self._search["tactic"]), node["best"].tolist())
        return {
            "direction": int(node["direction"]),
            "visits": float(node["visits"]),
            "value": value,
        }

    def _choice(self, tree: Any, chosen: int) -> Json:
        """An option has no `bonus` while the choice is still random."""
        parent = tree[tree[chosen]["parent"]]
        numbers = range(parent["first_child"], parent["first_child"] + parent["child_count"])
        options = [
            {"node": number, "bonus": None, **self._facts(tree[number])} for number in numbers
        ]
        if all(option["visits"] >= self._parameters.min_visits for option in options):
            for option in options:
                doubt = uncertainty(float(parent["visits"]), option["visits"])
                option["bonus"] = self._parameters.exploration * doubt
        return {"chosen": chosen, "options": options}

    def _playout(self) -> Json:
        search, run = self._search, self._search["run"]
        endings = {
            "died": run["events"] & DIED,
            "boxed_in": not search["rewards"][SURVIVAL],
            "cleared": run["events"] & CLEARED,
            "wasted_power": run["wasted_power"],
        }
        return {
            "trail": search["trail"][1 : run["ticks"] + 1].tolist(),
            "tree_ticks": int(search["tree_ticks"]),
            "retried": bool(search["fatal"]),
            "ending": next((name for name, holds in endings.items() if holds), "survived"),
        }

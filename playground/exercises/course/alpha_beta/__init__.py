"""Alpha-beta: minimax's value, with no look at what cannot matter.

What may be skipped depends on the order of the moves. So the judge repeats each search in the
order in which the student's code came to the positions.
"""

import math
from typing import Any

from games.core import Json
from playground.exercises import tree_drawings
from playground.exercises.course.minimax import minimax_value
from playground.exercises.exercise import RIGHT, Difference
from playground.exercises.trees import Nodes, Shape, TreeExercise, is_leaf

_SKIP_TOO_LITTLE = ("no-pruning", "only-max-prunes", "only-min-prunes", "one-bound-passed")
_SKIP_TOO_MUCH = ("wrong-bound", "bounds-swapped", "window-not-swapped", "first-child")
_STRICT = "strict"
"""No mistake: a search that returns the bounds themselves, and goes on while they are equal."""


class AlphaBeta(TreeExercise):
    name = "alpha-beta"
    functions = ("alpha_beta",)
    game = bot_template = "connect-four"
    bot_effort = 5
    shapes = (
        Shape(0, (), 1),
        Shape(1, (2,), 0),
        Shape(0, (2,), 1),
        Shape(1, (3,), 1),
        Shape(0, (2, 2, 2), 1),
        Shape(0, (3, 2), 2),
        Shape(1, (3, 2), 4),
        Shape(0, (2, 2, 2), 3, ends_early=True),
        Shape(1, (3, 3, 2), 3),
    )
    more_shapes = (
        Shape(0, (2, 2), 2),
        Shape(1, (2, 2), 2),
        Shape(0, (2, 2, 2), 1),
        Shape(1, (2,), 0),
        Shape(1, (2, 2, 2), 3),
        Shape(0, (2, 2, 2, 2), 4),
        Shape(1, (2, 2, 2, 2), 4),
    )

    def variations(self, cases: list[Json]) -> list[Json]:
        """Code that takes the children from last to first meets the same trees."""
        mirrored = [
            case
            | {"nodes": [node | {"children": node["children"][::-1]} for node in case["nodes"]]}
            for case in cases
            if case["depth"] and case["nodes"][0]["children"]
        ]
        return cases + mirrored

    def value(self, nodes: Nodes, depth: int, mistake: str) -> float:
        if mistake in _SKIP_TOO_MUCH:
            return _Search(nodes, depth, mistake).value
        return minimax_value(nodes, depth, RIGHT if mistake in _SKIP_TOO_LITTLE else mistake)

    def solve(self, case: Json, mistake: str = RIGHT) -> Any:
        """`asked` has what the mistake looks at in vain, as far as `compare` would object."""
        nodes, depth, needless = case["nodes"], case["depth"], []
        if mistake in _SKIP_TOO_LITTLE:
            needless = _needless(nodes, depth, _Search(nodes, depth, mistake).seen)
        return {"value": self.value(nodes, depth, mistake), "asked": needless}

    def compare(self, case: Json, answer: Any, mistake: str = RIGHT) -> Difference | None:
        depth, (nodes, seen) = case["depth"], _as_searched(case, answer)
        if mistake in _SKIP_TOO_LITTLE and all(
            _Search(nodes, depth, mistake, tests_bounds=each).seen != seen for each in (True, False)
        ):
            return Difference((0,), None, None)
        if wrong := super().compare(case | {"nodes": nodes}, answer, mistake):
            return wrong
        if mistake == RIGHT and (needless := _needless(nodes, depth, seen)):
            facts = {"needed": len(_Search(nodes, depth).seen)}
            return Difference((needless[0],), None, nodes[needless[0]]["score"], "needless", facts)
        return None

    def draw(self, case: Json, answer: Any, difference: Difference | None) -> Json:
        nodes = _as_searched(case, answer)[0] if answer else case["nodes"]
        return tree_drawings.drawing(self.name, nodes, case["depth"], difference)


class _Search:
    """Its `value`, and the nodes that it has `seen`."""

    def __init__(
        self, nodes: Nodes, depth: int, mistake: str = RIGHT, *, tests_bounds: bool = True
    ) -> None:
        """Unless it `tests_bounds`, it tests the best value. Only a mistake makes those differ."""
        self._nodes, self._mistake, self._tests_bounds = nodes, mistake, tests_bounds
        self.seen: set[int] = set()
        self.value = self._search(0, depth, -math.inf, math.inf)

    def _search(self, number: int, depth: int, alpha: float, beta: float) -> float:
        """Within a node, values and bounds are those of the side to move."""
        node = self._nodes[number]
        self.seen.add(number)
        if is_leaf(node, depth):
            return float(node["score"])
        sign, best = 1 if node["kind"] == "max" else -1, -math.inf
        own, other = (alpha, beta) if sign > 0 else (-beta, -alpha)
        first = own
        for child in node["children"]:
            low, high = self._passed(own, other)
            window = (low, high) if sign > 0 else (-high, -low)
            value = sign * self._search(child, depth - 1, *window)
            best = max(best, value)
            is_cut = self._is_cut(sign, best, own, other)
            if self._mistake == "bounds-swapped":
                other = min(other, value)
                is_cut = own >= other
            else:
                own = max(own, best)
            if is_cut:
                break
        return sign * (min(max(best, first), other) if self._mistake == _STRICT else best)

    def _passed(self, own: float, other: float) -> tuple[float, float]:
        if self._mistake == "window-not-swapped":
            return other, own
        return own, math.inf if self._mistake == "one-bound-passed" else other

    def _is_cut(self, sign: int, best: float, own: float, other: float) -> bool:
        have_met = (max(own, best) if self._tests_bounds else best) >= other
        match self._mistake:
            case "no-pruning":
                return False
            case "only-max-prunes" | "only-min-prunes":
                return have_met and (sign > 0) == (self._mistake == "only-max-prunes")
            case "first-child":
                return True
            case "wrong-bound":
                return best <= own
            case "strict":
                return best > other
        return have_met


def _as_searched(case: Json, answer: Any) -> tuple[Nodes, set[int]]:
    """The tree with the children in the student's order, and the nodes that the code came to."""
    nodes, depth = case["nodes"], case["depth"]
    ends = _ends(nodes, 0, depth)
    # Code that scores positions where the search goes on is sorting its moves. For it, a score
    # says nothing about what was searched.
    sorts = any(what == "score" and ends.get(node) is False for what, node in answer["asked"])
    ranks: dict[int, float] = {}
    for what, node in answer["asked"]:
        if node in ends and not (sorts and (what == "score" or ends[node])):
            ranks.setdefault(node, len(ranks))

    def rank(child: int) -> tuple[float, bool]:
        return ranks.get(child, math.inf), not ends.get(child)

    ordered = [node | {"children": sorted(node["children"], key=rank)} for node in nodes]
    return ordered, {0, *ranks}


def _ends(nodes: Nodes, number: int, depth: int) -> dict[int, bool]:
    """For each node within the depth, whether the search stops there."""
    ends = {number: is_leaf(nodes[number], depth)}
    for child in () if ends[number] else nodes[number]["children"]:
        ends |= _ends(nodes, child, depth - 1)
    return ends


def _needless(nodes: Nodes, depth: int, seen: set[int]) -> list[int]:
    """What was seen although alpha-beta skips it, from the top."""
    needless = seen - _Search(nodes, depth).seen
    return [] if needless and seen == _Search(nodes, depth, _STRICT).seen else sorted(needless)


EXERCISE = AlphaBeta()

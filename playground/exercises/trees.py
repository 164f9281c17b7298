"""What the exercises on minimax, alpha-beta and expectimax share: small random game trees.

A case is a tree, as a list of nodes with the root first, and a depth. The trees within a case are
cases too, so the smallest that fails is the first node at which a search goes wrong.
"""

import itertools
import random
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal, NamedTuple, TypedDict

import msgspec

from games.core import Json
from playground.exercises import tree_drawings
from playground.exercises.exercise import RIGHT, Difference, Exercise, is_close

Nodes = list[Json]
_MOST_NODES = 200
_Number = Annotated[int, msgspec.Meta(ge=0, lt=_MOST_NODES)]
_PERCENTS: dict[int, list[tuple[int, ...]]] = {
    2: [(90, 10), (80, 20), (75, 25), (70, 30), (60, 40)],
    3: [(50, 30, 20), (60, 30, 10)],
}


class Answer(TypedDict):
    value: float
    asked: Annotated[
        list[tuple[Literal["children", "score"], _Number]], msgspec.Meta(max_length=2 * _MOST_NODES)
    ]


class Shape(NamedTuple):
    first: int
    """Which of the two kinds of node the root is."""
    widths: Sequence[int]
    """How many children a node has, row by row."""
    depth: int
    ends_early: bool = False
    """Whether some games are over above the last row."""


class TreeExercise(Exercise):
    kit_files = {
        "python": ("exercises/kits/trees.py",),
        "javascript": ("exercises/kits/trees.js",),
    }
    answer_type = Answer
    kinds = ("max", "min")
    """They take turns."""
    shapes: tuple[Shape, ...]
    more_shapes: tuple[Shape, ...]
    """Drawn again and again, until all mistakes are told apart."""

    def value(self, nodes: Nodes, depth: int, mistake: str) -> float:
        raise NotImplementedError

    def make_cases(self, chance: random.Random) -> list[Json]:
        more = (self._case(chance, shape) for shape in itertools.cycle(self.more_shapes))
        whole = self.telling_cases([self._case(chance, shape) for shape in self.shapes], more)
        parts = [part for case in whole for part in _parts(case)]
        return sorted(self.variations(whole) + parts, key=_size)

    def variations(self, cases: list[Json]) -> list[Json]:
        return cases

    def solve(self, case: Json, mistake: str = RIGHT) -> Any:
        return {"value": self.value(case["nodes"], case["depth"], mistake), "asked": []}

    def compare(self, case: Json, answer: Any, mistake: str = RIGHT) -> Difference | None:
        expected = self.value(case["nodes"], case["depth"], mistake)
        if is_close(expected, answer["value"]):
            return None
        message = "value-of-leaf" if is_leaf(case["nodes"][0], case["depth"]) else "value"
        return Difference((0,), float(expected), answer["value"], message, {"depth": case["depth"]})

    def draw(self, case: Json, answer: Any, difference: Difference | None) -> Json:
        return tree_drawings.drawing(self.name, case["nodes"], case["depth"], difference)

    def draw_as_text(self, drawing: Json, language: str) -> str:
        return tree_drawings.as_text(drawing["trace"], self.texts(language), language)

    def _case(self, chance: random.Random, shape: Shape) -> Json:
        nodes: Nodes = []

        def grow(row: int) -> int:
            node: Json = {"kind": self.kinds[(shape.first + row) % 2], "children": []}
            number = len(nodes)
            nodes.append(node)
            if row < len(shape.widths) and not (row and shape.ends_early and chance.random() < 0.2):
                node["children"] = [grow(row + 1) for _ in range(shape.widths[row])]
            if node["kind"] == "chance" and (count := len(node["children"])):
                percents = chance.sample(chance.choice(_PERCENTS[count]), count)
                for child, percent in zip(node["children"], percents, strict=True):
                    nodes[child]["probability"] = percent / 100
            return number

        grow(0)
        # No two scores are alike, so that there are no ties to break. None is 0, a usual default.
        most = max(9, len(nodes))
        scores = chance.sample([*range(-most, 0), *range(1, most + 1)], len(nodes))
        for node, score in zip(nodes, scores, strict=True):
            node["score"] = score
        return {"function": self.functions[0], "nodes": nodes, "depth": shape.depth}


def is_leaf(node: Json, depth: int, mistake: str = RIGHT) -> bool:
    """Whether a search stops here. It knows the mistakes that concern the depth."""
    if not node["children"] or mistake == "no-search":
        return True
    if mistake == "depth-ignored":
        return False
    return depth <= {"one-too-deep": -1, "one-too-shallow": 1}.get(mistake, 0)


def depth_below(depth: int, mistake: str) -> int:
    return depth if mistake == "depth-not-counted" else depth - 1


def _size(case: Json) -> tuple[int, int]:
    return _count(case["nodes"], 0, case["depth"]), len(case["nodes"])


def _count(nodes: Nodes, number: int, depth: int) -> int:
    children = nodes[number]["children"] if depth else ()
    return 1 + sum(_count(nodes, child, depth - 1) for child in children)


def _parts(case: Json, number: int = 0, row: int = 0) -> Iterator[Json]:
    """The trees below a node, but for those of one position."""
    nodes, depth = case["nodes"], case["depth"] - row - 1
    for child in nodes[number]["children"] if depth > 0 else ():
        if nodes[child]["children"]:
            yield case | {"nodes": _below(nodes, child), "depth": depth}
            yield from _parts(case, child, row + 1)


def _below(nodes: Nodes, root: int) -> Nodes:
    """A node's descendants follow it in the list."""
    last = root
    while nodes[last]["children"]:
        last = nodes[last]["children"][-1]
    return [
        node | {"children": [child - root for child in node["children"]]}
        for node in nodes[root : last + 1]
    ]

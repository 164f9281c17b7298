"""Drives a search through a small game tree, and notes what it asks of each position."""

from __future__ import annotations

from typing import Any


class Position:
    """One node of a case. Equal positions are one object, so that they can be keys."""

    __slots__ = ("_node", "_number", "_tree")

    def __init__(self, tree: _Tree, number: int, node: dict[str, Any]) -> None:
        self._tree, self._number, self._node = tree, number, node

    @property
    def is_over(self) -> bool:
        return not self._node["children"]

    @property
    def is_max(self) -> bool:
        return bool(self._node["kind"] == "max")

    @property
    def is_chance(self) -> bool:
        return bool(self._node["kind"] == "chance")

    @property
    def probability(self) -> float:
        return float(self._node.get("probability", 1))

    def children(self) -> list[Position]:
        self._tree.asked.setdefault(("children", self._number))
        return [self._tree.positions[child] for child in self._node["children"]]

    def score(self) -> float:
        self._tree.asked.setdefault(("score", self._number))
        return self._node["score"]  # type: ignore[no-any-return]

    def __repr__(self) -> str:
        kind = self._node["kind"] if self._node["children"] else "over"
        return f"<position: {kind}, score {self._node['score']}>"

    def __deepcopy__(self, _copies: object) -> Position:
        return self


class _Tree:
    def __init__(self, nodes: list[dict[str, Any]]) -> None:
        self.positions = [Position(self, number, node) for number, node in enumerate(nodes)]
        self.asked: dict[tuple[str, int], None] = {}


def answer(student: Any, case: dict[str, Any]) -> dict[str, Any]:
    tree = _Tree(case["nodes"])
    value = student.number(student.call(case["function"], tree.positions[0], case["depth"]))
    return {"value": value, "asked": list(tree.asked)}

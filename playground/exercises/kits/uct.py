"""Lets one simulation of UCT run on a tree that has its counts so far."""

from __future__ import annotations

from typing import Any


class Node:
    def __init__(
        self, case: dict[str, Any], number: int, tree: list[Node], played: list[int]
    ) -> None:
        self._number, self._tree, self._played = number, tree, played
        self._facts = facts = case["nodes"][number]
        self._result = case["result"]
        self.visits, self.wins = facts["visits"], facts["wins"]
        self.is_max, self.is_over = facts["kind"] == "max", not facts["children"]
        self.parent = None if facts["parent"] is None else tree[facts["parent"]]

    def children(self) -> list[Node]:
        return [self._tree[child] for child in self._facts["children"]]

    def play_out(self) -> Any:
        if len(self._played) < 2:
            self._played.append(self._number)
        return self._result

    def __repr__(self) -> str:
        return f"<node: {self._facts['kind']}, {self.wins} wins in {self.visits} visits>"


def answer(student: Any, case: dict[str, Any]) -> dict[str, Any]:
    tree: list[Node] = []
    played: list[int] = []
    for number in range(len(case["nodes"])):
        tree.append(Node(case, number, tree, played))
    student.call("simulate", tree[0], case["c"])
    counts = [[_count(student, node.visits), _count(student, node.wins)] for node in tree]
    return {"played": played, "counts": counts}


def _count(student: Any, value: Any) -> Any:
    if not (isinstance(value, (int, float)) and abs(value) < 1e9):
        raise student.stop("not-count", value)
    return float(value)

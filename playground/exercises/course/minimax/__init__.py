"""Minimax to a given depth."""

from playground.exercises.exercise import RIGHT
from playground.exercises.trees import Nodes, Shape, TreeExercise, depth_below, is_leaf


class Minimax(TreeExercise):
    name = "minimax"
    functions = ("minimax",)
    game = bot_template = "connect-four"
    bot_effort = 3
    shapes = (
        Shape(0, (), 1),
        Shape(1, (), 0),
        Shape(0, (2,), 0),
        Shape(0, (2,), 1),
        Shape(1, (3,), 1),
        Shape(0, (2, 2, 2), 1),
        Shape(0, (3, 2), 2),
        Shape(1, (2, 2, 2), 2),
        Shape(1, (2, 3), 4),
        Shape(0, (2, 2, 2, 2), 4, ends_early=True),
    )
    more_shapes = (
        Shape(0, (2, 2, 2), 1),
        Shape(1, (2,), 0),
        Shape(1, (2, 2, 2), 2),
        Shape(1, (3,), 1),
    )

    def value(self, nodes: Nodes, depth: int, mistake: str) -> float:
        return minimax_value(nodes, depth, mistake)


def minimax_value(nodes: Nodes, depth: int, mistake: str = RIGHT) -> float:
    sign = 1 if nodes[0]["kind"] == "max" else -1
    if mistake == "for-the-mover":
        return sign * _minimax(nodes, 0, depth, RIGHT)
    if mistake in ("sign-not-flipped", "score-not-turned"):
        return sign * _negamax(nodes, 0, depth, mistake)
    return _minimax(nodes, 0, depth, mistake)


def _minimax(nodes: Nodes, number: int, depth: int, mistake: str) -> float:
    node = nodes[number]
    if is_leaf(node, depth, mistake):
        return float(node["score"])
    left = depth_below(depth, mistake)
    values = [_minimax(nodes, child, left, mistake) for child in node["children"]]
    if mistake == "first-child":
        return values[0]
    if mistake == "last-child":
        return values[-1]
    if mistake == "starts-at-zero":
        values.append(0)
    is_max = (node["kind"] == "max") != (mistake == "swapped") or mistake == "always-max"
    return max(values) if is_max else min(values)


def _negamax(nodes: Nodes, number: int, depth: int, mistake: str) -> float:
    node = nodes[number]
    if is_leaf(node, depth):
        is_turned = node["kind"] == "min" and mistake != "score-not-turned"
        return float(-node["score"] if is_turned else node["score"])
    flip = 1 if mistake == "sign-not-flipped" else -1
    return max(flip * _negamax(nodes, child, depth - 1, mistake) for child in node["children"])


EXERCISE = Minimax()

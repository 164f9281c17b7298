"""Expectimax to a given depth, in a game of Max against chance."""

from playground.exercises.trees import Nodes, Shape, TreeExercise, depth_below, is_leaf


class Expectimax(TreeExercise):
    name = "expectimax"
    functions = ("expectimax",)
    game, bot_template, bot_effort = "2048", "2048-expectimax", 2
    kinds = ("max", "chance")
    shapes = (
        Shape(0, (), 1),
        Shape(0, (2,), 0),
        Shape(1, (2,), 0),
        Shape(0, (2,), 1),
        Shape(1, (2,), 1),
        Shape(1, (3,), 1),
        Shape(0, (2, 2, 2), 1),
        Shape(0, (3, 2), 2),
        Shape(1, (2, 2, 2), 2),
        Shape(1, (3, 2), 4),
        Shape(0, (2, 2, 2, 2), 4, ends_early=True),
    )
    more_shapes = (
        Shape(0, (2,), 1),
        Shape(1, (2, 2, 2), 2),
        Shape(0, (2, 2, 2), 1),
        Shape(0, (2,), 0),
    )

    def value(self, nodes: Nodes, depth: int, mistake: str) -> float:
        return _value(nodes, 0, depth, mistake)


def _value(nodes: Nodes, number: int, depth: int, mistake: str) -> float:
    node = nodes[number]
    if is_leaf(node, depth, mistake):
        return float(node["score"])
    is_chance = node["kind"] == "chance"
    left = depth if mistake == "chance-not-counted" and is_chance else depth_below(depth, mistake)
    values = [_value(nodes, child, left, mistake) for child in node["children"]]
    if not is_chance:
        if mistake == "max-averages":
            return sum(values) / len(values)
        return max([*values, 0] if mistake == "starts-at-zero" else values)
    chances = [nodes[child]["probability"] for child in node["children"]]
    terms: list[float] = [chance * value for chance, value in zip(chances, values, strict=True)]
    return {
        "no-probabilities": sum(values) / len(values),
        "plain-sum": sum(values),
        "divided-again": sum(terms) / len(terms),
        "chance-as-min": min(values),
        "chance-as-max": max(values),
        "likeliest": values[chances.index(max(chances))],
        "first-term": terms[0],
        "last-term": terms[-1],
    }.get(mistake, sum(terms))


EXERCISE = Expectimax()

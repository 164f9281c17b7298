"""A tree case as a trace for the stepper, and such a trace as text."""

import itertools
import string
from typing import Any

from games.core import CHANCE, Json
from playground.exercises.exercise import Difference
from playground.exercises.texts import Texts, figure


def drawing(algorithm: str, nodes: list[Json], depth: int, difference: Difference | None) -> Json:
    """The `trace` of the right search, and the step to show first, `at`."""
    # These load NumPy, which a right answer does without.
    from agents.search.alpha_beta import AlphaBeta
    from agents.search.expectimax import Expectimax
    from agents.search.minimax import Minimax
    from playground.stepper.examples import ME, OPPONENT, Tree, TreeGame
    from playground.stepper.recorders import DepthRecorder, Nodes

    names, numbers = node_names(), {}

    def tree_of(number: int, left: int) -> Tree:
        node, name = nodes[number], next(names)
        numbers[name] = number
        if not (left and node["children"]):
            return Tree(name, None, value=node["score"])
        actor = {"max": ME, "min": OPPONENT, "chance": CHANCE}[node["kind"]]
        weights = [round(100 * nodes[child].get("probability", 0)) for child in node["children"]]
        children = tuple(tree_of(child, left - 1) for child in node["children"])
        return Tree(name, actor, children, tuple(weights) if actor == CHANCE else ())

    def describe(_before: Tree, _action: str, tree: Tree) -> Json:
        facts: Json = {"move": tree.name} | ({} if tree.children else {"value": tree.value})
        if difference and difference.where == (numbers.get(tree.name),):
            facts["differs"] = {"expected": difference.expected, "actual": difference.actual}
        return facts

    root, game = tree_of(0, depth), TreeGame()
    if root.actor != ME:  # The stepper begins with a move of mine.
        root = Tree("", ME, (root,))
    drawn = Nodes(game, root, describe)
    drawn.add_all_below()
    recorder = DepthRecorder(drawn, shows_leaves=algorithm != "alpha-beta")
    methods: Json = {"minimax": Minimax, "alpha-beta": AlphaBeta, "expectimax": Expectimax}
    search: Any = methods[algorithm](game, observe=recorder)
    search.remembers = False
    search.search(root, len(drawn.all))
    for node in drawn.all:
        if "value" in node and nodes[numbers[node["move"]]]["children"]:
            node["kind"] = "guess"
    trace = {"version": 1, "algorithm": algorithm, "scale": "number", "nodes": drawn.all}
    return {"trace": trace | {"steps": recorder.steps}, "at": _step_of(drawn.all, recorder.steps)}


def node_names() -> "itertools.chain[str]":
    letters = string.ascii_uppercase
    return itertools.chain(letters, map("".join, itertools.product(letters, letters)))


def _step_of(nodes: list[Json], steps: list[Json]) -> int:
    """The step that settles the marked node, or skips it."""
    for at, step in enumerate(steps[1:], start=1):
        if any("differs" in nodes[each] for each in (step["node"], *step.get("skipped", ()))):
            return at
    return len(steps) - 1


def as_text(trace: Json, texts: Texts, language: str) -> str:
    """A line for each node, with the value that the right search gives it."""
    nodes = trace["nodes"]
    known = {step["node"]: step for step in trace["steps"]}
    skipped = {each for step in trace["steps"] for each in step.get("skipped", ())}

    def label(number: int) -> str:
        node, step = nodes[number], known.get(number, {})
        words = [f"{node['probability']:.0%}"] if "probability" in node else []
        words.append(texts.say(f"node-{node['kind']}", language))
        if (value := step.get("value", node.get("value"))) is not None:
            sign = {"at least": ">= ", "at most": "<= "}.get(step.get("bound", ""), "")
            words.append(sign + figure(float(value), language))
        if number in skipped:
            words.append(texts.say("node-skipped", language))
        if differs := node.get("differs"):
            mark = "mark-needless" if differs["expected"] is None else "mark-value"
            words.append(f"  <-- {texts.say(mark, language, **differs)}")
        return " ".join(words)

    return tree_as_text(nodes, label, 0 if nodes[0]["move"] else 1)


def tree_as_text(nodes: list[Json], label: Any, number: int = 0, indent: str = "") -> str:
    """`label(number)` gives a node's words."""
    lines = [label(number)]
    children = [each for each, node in enumerate(nodes) if node["parent"] == number]
    for child in children:
        branch, below = ("└─ ", "   ") if child == children[-1] else ("├─ ", "│  ")
        lines.append(indent + branch + tree_as_text(nodes, label, child, indent + below))
    return "\n".join(lines)

"""One simulation as a trace for the stepper, and as text."""

from games.core import Json
from playground.exercises.course.uct.simulation import bound, counts_after
from playground.exercises.exercise import Difference
from playground.exercises.texts import Texts
from playground.exercises.tree_drawings import node_names, tree_as_text

_PLAYOUT_MOVES = 7


def drawing_of(case: Json, path: list[int], difference: Difference | None) -> Json:
    """It shows the right way down, `path`, and the choices along it."""
    nodes = case["nodes"]
    shown = [0, *(child for number in path[:-1] for child in nodes[number]["children"])]
    if difference and difference.where and difference.where[0] not in shown:
        shown.append(difference.where[0])
    while missing := {nodes[number]["parent"] for number in shown[1:]} - set(shown):
        shown += missing
    places = {number: place for place, number in enumerate(sorted(shown))}
    drawn: list[Json] = [
        {
            "parent": places.get(nodes[number]["parent"]),
            "kind": nodes[number]["kind"] if nodes[number]["children"] else "end",
            "move": name,
        }
        for number, name in zip(places, node_names(), strict=False)
    ]
    if difference and difference.where:
        differs = {"expected": difference.expected, "actual": difference.actual}
        drawn[places[difference.where[0]]]["differs"] = differs
    steps = _steps(case, path, places)
    is_of_counts = difference and len(difference.where) > 1
    trace = {"version": 1, "algorithm": "uct", "scale": "number", "nodes": drawn, "steps": steps}
    return {"trace": trace, "at": len(steps) - 1 if is_of_counts else 1, "c": case["c"]}


def _steps(case: Json, path: list[int], places: dict[int, int]) -> list[Json]:
    nodes, after = case["nodes"], counts_after(case, path)
    last, is_new = nodes[path[-1]], not nodes[path[-1]]["visits"]
    bounds = [
        [places[child], round(bound(case, number, child), 3)]
        for number in path[: -1 - is_new]
        for child in nodes[number]["children"]
    ]
    shared = {"node": places[path[-1]], "simulation": nodes[0]["visits"] + 1}
    playout = shared | {"value": case["result"], "length": _PLAYOUT_MOVES * bool(last["children"])}
    before = [[place, nodes[each]["visits"], nodes[each]["wins"]] for each, place in places.items()]
    return [
        {"kind": "start", "node": 0, "counts": before},
        shared | {"kind": "select", "node": places[path[-1 - is_new]], "bounds": bounds},
        *[shared | {"kind": "expand"}] * is_new,
        playout | {"kind": "play out"},
        playout | {"kind": "back up", "counts": [[places[n], *after[n]] for n in reversed(path)]},
    ]


def as_text(drawn: Json, texts: Texts, language: str) -> str:
    nodes, steps = drawn["trace"]["nodes"], drawn["trace"]["steps"]
    before, after = (
        {
            node: texts.say("counts", language, wins=float(wins), visits=visits)
            for node, visits, wins in step["counts"]
        }
        for step in (steps[0], steps[-1])
    )
    bounds = dict(steps[1]["bounds"])

    def label(number: int) -> str:
        words = [texts.say(f"node-{nodes[number]['kind']}", language), before[number]]
        if number in bounds:
            words.append(texts.say("bound", language, bound=bounds[number]))
        if number in after:
            words += ["=>", after[number]]
        return " ".join(words) + "   <--" * ("differs" in nodes[number])

    return f"{texts.say('legend', language, c=float(drawn['c']))}\n{tree_as_text(nodes, label)}"

"""One simulation of UCT, on a tree that has its counts so far."""

import functools
import itertools
import random
from typing import Annotated, Any, TypedDict

import msgspec

from games.core import Json
from playground.exercises.course.uct.drawing import as_text, drawing_of
from playground.exercises.course.uct.simulation import (
    bound,
    choices,
    counts_after,
    way_down,
    way_to,
)
from playground.exercises.exercise import RIGHT, Difference, Exercise, is_close

_RESULTS = (1, 0, 0.5)
_CLEAR_LEAD = 0.01
_ROOT_VISITS = (1, 2, 3, 4, 5, 7, 10, 15, 20, 30)


class Answer(TypedDict):
    played: Annotated[list[Annotated[int, msgspec.Meta(ge=0)]], msgspec.Meta(max_length=2)]
    """The nodes that were played out."""
    counts: list[tuple[float, float]]
    """Each node's visits and wins afterwards."""


class Uct(Exercise):
    name = "uct"
    functions = ("simulate",)
    kit_files = {"python": ("exercises/kits/uct.py",)}
    answer_type = Answer
    game, bot_template, bot_effort = "connect-four", "connect-four-uct", 600

    def make_cases(self, chance: random.Random) -> list[Json]:
        results = itertools.cycle(_RESULTS)
        first = [_case(chance, visits, next(results)) for visits in _ROOT_VISITS]
        first += [_case(chance, visits, next(results), ends=True) for visits in (3, 8)]
        first.append(_tied_case(chance.choice(_RESULTS)))
        return sorted(first + self._telling, key=lambda case: len(case["nodes"]))

    @functools.cached_property
    def _telling(self) -> list[Json]:
        """The same for every seed, since it takes a hundred trees or so to find them."""
        chance = random.Random(0)
        more = (_case(chance, chance.randint(8, 40), each) for each in itertools.cycle(_RESULTS))
        return self.telling_cases((), filter(_has_no_ties, more))

    def solve(self, case: Json, mistake: str = RIGHT) -> Any:
        path = way_down(case, mistake)
        return {"played": path[-1:], "counts": counts_after(case, path, mistake)}

    def compare(self, case: Json, answer: Any, mistake: str = RIGHT) -> Difference | None:
        played = answer["played"]
        if len(played) != 1:
            return Difference((), 1, len(played), "many-playouts" if played else "no-playout")
        path = way_to(case, played[0])
        for number, child in itertools.zip_longest(path, path[1:]):
            allowed = choices(case, number, mistake)
            if child not in allowed and (allowed or child is not None):
                return _wrong_step(case, number, child, allowed)
        return _wrong_count(case, path, counts_after(case, path, mistake), answer["counts"])

    def draw(self, case: Json, answer: Any, difference: Difference | None) -> Json:
        taken = way_to(case, answer["played"][0]) if answer and answer["played"] else []
        return drawing_of(case, way_down(case, liked=taken), difference)

    def draw_as_text(self, drawing: Json, language: str) -> str:
        return as_text(drawing, self.texts(language), language)


def _wrong_step(case: Json, number: int, child: int | None, allowed: list[int]) -> Difference:
    """Its figures are visits after the simulation."""
    nodes = case["nodes"]
    if child is None:
        visits = nodes[allowed[0]]["visits"]
        return Difference((allowed[0],), visits + 1, visits, "stopped-early")
    visits, facts = nodes[child]["visits"], {}
    if not allowed:
        message = "went-on"
    elif not (visits and nodes[allowed[0]]["visits"]):
        message = "untried-first"
    else:
        best, taken = (round(bound(case, number, each), 3) for each in (allowed[0], child))
        message, facts = "wrong-child", {"best": best, "taken": taken, "c": float(case["c"])}
    return Difference((child,), visits, visits + 1, message, facts)


def _wrong_count(case: Json, path: list[int], right: Any, given: Any) -> Difference | None:
    for number in [*reversed(path), *range(len(right))]:
        for at, what in enumerate(("visits", "wins")):
            if not is_close(right[number][at], given[number][at]):
                facts = {"before": case["nodes"][number][what], "result": case["result"]}
                message = what if number in path else "elsewhere"
                figures = float(right[number][at]), given[number][at]
                return Difference((number, what), *figures, message, facts)
    return None


def _case(chance: random.Random, visits: int, result: float, *, ends: bool = False) -> Json:
    """Its way down has no close choice. If it `ends`, that leads to a game that is over."""
    while True:
        case: Json = {"c": chance.choice((0.5, 2, 3)), "result": result, "nodes": []}
        results = chance.choices(_RESULTS, (2, 2, 1), k=visits)
        _add(case, None, results, chance.choice(("max", "min")) if visits > 3 else "max")
        if _grow(case, chance, 0, results, ends):
            return case


def _tied_case(result: float) -> Json:
    """Either child is right. Real games have such ties, so code must not crash on one."""
    case: Json = {"c": 2, "result": result, "nodes": []}
    root = _add(case, None, [0, 1, 1], "max")
    for _ in range(2):
        _add(case, _add(case, root, [1]), [])
    return case


def _grow(case: Json, chance: random.Random, number: int, results: list[float], ends: bool) -> bool:
    """Shares a node's results among its children, and goes on with the one that is chosen."""
    if ends and number and len(set(results)) == 1:
        case["result"] = results[0]
        return True
    width, later = chance.choice((2, 2, 3)), results[1:]
    if len(later) < width:
        shares = [later[at : at + 1] for at in chance.sample(range(width), width)]
    else:
        cuts = [0, *sorted(chance.sample(range(1, len(later)), width - 1)), len(later)]
        shares = [later[start:end] for start, end in itertools.pairwise(cuts)]
    children = {_add(case, number, share): share for share in shares}
    chosen = _clear_choice(case, number) if all(shares) else None
    for child in children:
        if child != chosen:  # For code that comes here by mistake, the game goes on.
            _add(case, child, [])
    if not all(shares):
        return not ends
    return chosen is not None and _grow(case, chance, chosen, children[chosen], ends)


def _clear_choice(case: Json, number: int) -> int | None:
    """It must not matter whether a node counts its own first visit, or the current one."""
    children, found = case["nodes"][number]["children"], set()
    for more in (-1, 0, 1):
        bounds = sorted((bound(case, number, child, more=more), child) for child in children)
        found.add(bounds[-1][1] if bounds[-1][0] - bounds[-2][0] > _CLEAR_LEAD else None)
    return found.pop() if len(found) == 1 else None


def _has_no_ties(case: Json) -> bool:
    """Not even for code that compares only means or wins, and might be right by luck."""
    for node in case["nodes"]:
        counts = [(case["nodes"][n]["wins"], case["nodes"][n]["visits"]) for n in node["children"]]
        if all(visits for _wins, visits in counts):
            figures = zip(
                *((wins, visits - wins, wins / visits) for wins, visits in counts), strict=True
            )
            if any(len(set(each)) < len(counts) for each in figures):
                return False
    return True


def _add(case: Json, parent: int | None, results: list[float], kind: str = "") -> int:
    nodes = case["nodes"]
    if parent is not None:
        nodes[parent]["children"].append(len(nodes))
        kind = "min" if nodes[parent]["kind"] == "max" else "max"
    counts = {"visits": len(results), "wins": sum(results)}
    nodes.append({"parent": parent, "kind": kind, "children": [], **counts})
    return len(nodes) - 1


EXERCISE = Uct()

"""One simulation on a case's tree, as the statement has it or with a mistake."""

import math

from games.core import Json
from playground.exercises.exercise import RIGHT


def bound(case: Json, number: int, child: int, mistake: str = RIGHT, more: int = 0) -> float:
    """A child's worth to whoever chooses at its parent, which has `more` visits than it says."""
    nodes = case["nodes"]
    node, wins, visits, c = nodes[number], nodes[child]["wins"], nodes[child]["visits"], case["c"]
    is_min = node["kind"] == "min"
    mean = wins / visits
    if mistake == "no-mean":
        mean = visits - wins if is_min else wins
    elif is_min and mistake not in ("min-helps-max", "wins-of-the-mover"):
        mean = 1 - mean
    total = nodes[0]["visits"] if mistake == "visits-of-the-root" else node["visits"] + more
    logarithm = {"log-10": math.log10, "no-log": float}.get(mistake, math.log)
    share = math.log(visits) / total if mistake == "counts-swapped" else logarithm(total) / visits
    bonus = {
        "no-bonus": 0,
        "no-c": math.sqrt(share),
        "no-root": c * share,
        "min-avoids-bonus": c * math.sqrt(share) * (-1 if is_min else 1),
    }.get(mistake, c * math.sqrt(share))
    return float(mean + bonus)


def choices(case: Json, number: int, mistake: str = RIGHT) -> list[int]:
    """The children to which the way down may go on. It ends if there are none."""
    nodes = case["nodes"]
    node, children = nodes[number], nodes[number]["children"]
    is_stopped = {
        "no-way-down": True,
        "one-step": number > 0,
        "to-the-end": False,
        "stops-above": not all(nodes[child]["visits"] for child in children),
    }.get(mistake, not node["visits"])
    if is_stopped or not children:
        return []
    if untried := [child for child in children if not nodes[child]["visits"]]:
        return untried
    bounds = {child: bound(case, number, child, mistake) for child in children}
    return [child for child in children if bounds[child] > max(bounds.values()) - 1e-9]


def way_down(case: Json, mistake: str = RIGHT, liked: list[int] | None = None) -> list[int]:
    """From the root. Where there is a choice, it takes a `liked` node."""
    path = [0]
    while allowed := choices(case, path[-1], mistake):
        path.append(next((child for child in allowed if child in (liked or ())), allowed[0]))
    return path


def way_to(case: Json, number: int) -> list[int]:
    parent = case["nodes"][number]["parent"]
    return [number] if parent is None else [*way_to(case, parent), number]


def counts_after(case: Json, path: list[int], mistake: str = RIGHT) -> list[list[float]]:
    """Each node's visits and wins."""
    nodes, result = case["nodes"], case["result"]
    counts = [[node["visits"], node["wins"]] for node in nodes]
    counted = {
        "root-not-counted": path[1:],
        "last-not-counted": path[:-1],
        "only-last-counted": path[-1:],
        "nothing-counted": [],
    }.get(mistake, path)
    for number in counted:
        is_max = nodes[number]["kind"] == "max"
        won = {
            "wins-of-the-mover": 1 - result if is_max else result,
            "result-turned": 1 - result if not is_max else result,
            "draw-lost": int(result),
            "wins-replaced": result - nodes[number]["wins"],
        }.get(mistake, result)
        counts[number] = [counts[number][0] + 1, counts[number][1] + won]
    return counts

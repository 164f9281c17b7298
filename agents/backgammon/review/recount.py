"""Brings a stored report of version 1 to the count of decisions that version 2 has.

Version 1 left out plays whose choices were all alike, and had other bounds for an obvious cube.
A migration calls this, so it works on plain JSON and loads no kernels.
"""

import itertools
from collections.abc import Iterator

import msgspec

from agents.backgammon.review.ratings import CLOSE_CUBE, Tally
from games.core import Json


def recounted(report: Json) -> Json:
    """Every moment keeps its place and its loss."""
    if report["version"] > 1:
        return report
    moments = [moment | {"counts": _counts(moment["decision"])} for moment in report["moments"]]
    games = [
        game | {"ratings": _ratings(game, [each for each in moments if each["game"] == number])}
        for number, game in enumerate(report["games"], start=1)
    ]
    changed = {"version": 2, "moments": moments, "games": games, "resignations": []}
    return report | changed | {"ratings": _ratings(report, moments)}


def _counts(decision: Json) -> bool:
    values: dict[str, float] = {each["action"]: each["value"] for each in decision["candidates"]}
    if len(values) < 2:
        return False
    return decision["action"] != "roll" or values["roll"] - values["double"] < CLOSE_CUBE


def _ratings(rated: Json, moments: list[Json]) -> list[Json]:
    losses: dict[tuple[int, str], list[float]] = {
        (seat, kind): [] for seat in (0, 1) for kind in ("checker", "cube")
    }
    for moment in moments:
        if moment["counts"]:
            kind = "checker" if moment["view"]["dice"] else "cube"
            losses[moment["seat"], kind].append(moment["loss"])
    for seat in _unlisted_free_doubles(moments):
        losses[seat, "cube"].append(0)
    return [
        rating
        | {kind: msgspec.to_builtins(Tally.of(losses[seat, kind])) for kind in ("checker", "cube")}
        for seat, rating in enumerate(rated["ratings"])
    ]


def _unlisted_free_doubles(moments: list[Json]) -> Iterator[int]:
    """Who did not double although a loss would cost the match anyway, which is always close.

    Version 1 has no moment for that where the double would have gained nothing.
    """
    for before, moment in itertools.pairwise(moments):
        view, seat = moment["view"], moment["seat"]
        if not (view["dice"] and before["view"]["dice"] and before["game"] == moment["game"]):
            continue
        if view["cube"] and not view["crawford"] and view["cube_owner"] != 1 - seat:
            away = [view["length"] - score for score in view["score"]]
            if view["length"] and away[1 - seat] <= view["cube"] < away[seat]:
                yield seat

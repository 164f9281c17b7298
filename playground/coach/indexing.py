"""Derives from a report the rows that lists and Practice read, so that they open no report.

A migration calls this too, so it reaches the models only through the review that it is given.
"""

from collections import defaultdict
from typing import Any

from agents.backgammon.review.kinds import cube_error, position_kind
from agents.backgammon.review.ratings import ERROR, Tally
from games.core import Json


def index_report(review: Any, report: Json) -> None:
    """Replaces the review's mistakes and tallies. Practice keeps its progress."""
    kept = {
        row.pop("moment"): row for row in review.mistakes.values("moment", "id", "streak", "due")
    }
    mistakes, losses = [], defaultdict(list)
    for index, moment in enumerate(report["moments"]):
        sides, turn = moment["view"]["sides"], moment["view"]["turn"]
        kind = position_kind(sides[turn], sides[1 - turn])
        if moment["counts"]:
            losses[moment["game"], moment["seat"], kind].append(moment["loss"])
        if moment["loss"] >= ERROR:
            mistakes.append(
                {"moment": index, "kind": kind} | _mistake(moment) | kept.get(index, {})
            )
    tallies = []
    for (_game, seat, kind), lost in losses.items():
        tally = Tally.of(lost)
        tallies.append(
            {"seat": seat, "kind": kind, "decisions": tally.decisions, "lost": tally.lost}
        )
    for related, rows in (review.mistakes, mistakes), (review.tallies, tallies):
        related.all().delete()
        related.bulk_create(related.model(review=review, **row) for row in rows)


def _mistake(moment: Json) -> Json:
    view, decision, seat = moment["view"], moment["decision"], moment["seat"]
    action, best = decision["action"], decision["candidates"][0]["action"]
    away = [view["length"] and view["length"] - points for points in view["score"]]
    return {
        "seat": seat,
        "position": moment["id"],
        "cubeless": view["cube"] is None,
        "cube_error": ""
        if view["dice"]
        else cube_error(action, best, decision["details"]["verdict"]),
        "action": action,
        "best": best,
        "loss": moment["loss"],
        "away": away[seat],
        "their_away": away[1 - seat],
        "crawford": view["crawford"],
    }

"""Counts standings again from replayed games, with none of the classroom's code."""

from collections import Counter
from collections.abc import Mapping, Sequence

from games.core import Json, Outcome
from playground.bench.faults.stored import Stored

Line = tuple[list[float], int | None]
"""A student's figures and place."""


def count_standings(
    activity: Json, stored: Stored, outcomes: Mapping[str, Outcome]
) -> dict[str, Line]:
    """By name. `outcomes` holds all its games, without a winner where one was cut short."""
    names = stored.names_in(activity["id"])
    bouts = [bout for bout in stored.bouts if bout["activity_id"] == activity["id"]]
    if activity["format"] == "tournament":
        cells = _swiss(list(names), bouts, outcomes)
        winners = {
            bout["second_id" if seat else "first_id"]
            for bout in bouts
            if bout["game_id"] and (seat := outcomes[bout["game_id"]].winner) is not None
        }
        merits = {each: own[:2] for each, own in cells.items() if each in winners}
    elif activity["format"] == "poll":
        answers = {each["id"]: each["answers"] for each in stored.entrants}
        cells = {each: _poll(activity["progress"], answers[each]) for each in names}
        merits = {each: own[:1] for each, own in cells.items() if own[0]}
    else:
        cells = {
            each: _alone(
                activity, [outcomes[bout["game_id"]] for bout in bouts if bout["first_id"] == each]
            )
            for each in names
        }
        merits = {each: own[:1] for each, own in cells.items() if own[0]}
    places = {
        each: 1 + sum(rival > own for rival in merits.values()) for each, own in merits.items()
    }
    return {name: (cells[each], places.get(each)) for each, name in names.items()}


def _alone(activity: Json, games: Sequence[Outcome]) -> list[float]:
    if activity["options"]["opponents"]:
        return [sum(game.winner == 0 for game in games), len(games)]
    best = max((game.scores[0] for game in games), default=0)
    return [best, len(games)] if activity["format"] == "free" else [best]


def _poll(progress: Json, answers: Json) -> list[float]:
    given = {int(key): each for key, each in answers.items() if int(key) < progress["revealed"]}
    good = sum(
        option["good"] and option["action"] == action
        for number, action in given.items()
        for option in progress["prepared"][number]["ranking"]
    )
    return [good, len(given)]


def _swiss(
    entrants: Sequence[int], bouts: Sequence[Json], outcomes: Mapping[str, Outcome]
) -> dict[int, list[float]]:
    """Points, the opponents' points and matches. A bye counts once its whole round is decided."""
    points, rivals = Counter[int](), {each: list[int]() for each in entrants}
    open_rounds = set()
    for bout in bouts:
        if bout["game_id"] is None:
            continue
        first, second = bout["first_id"], bout["second_id"]
        if (winner := outcomes[bout["game_id"]].winner) is None:
            open_rounds.add(bout["round"])
            continue
        points[second if winner else first] += 1
        rivals[first].append(second)
        rivals[second].append(first)
    for bout in bouts:
        if bout["game_id"] is None and bout["round"] not in open_rounds:
            points[bout["first_id"]] += 1
    return {
        each: [points[each], sum(points[rival] for rival in met), len(met)]
        for each, met in rivals.items()
    }

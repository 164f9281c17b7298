"""The one rule by which a class's lab is ranked: on its wall, in its contest and in the results."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

import msgspec
from django.utils.translation import gettext as _

from agents.lab import get_subject
from games.core import get_game
from playground.classroom.models import Entrant
from playground.classroom.standings import Column, Merit, Placing, Standings, rank
from playground.classroom.state import ActivityState
from playground.lab.models import FORMAT_VERSION, Ending, Run
from playground.lab.runs import all_runs


class Result(msgspec.Struct):
    """A student's ranked run. It is kept in their entrant's `answers` when the lab closes."""

    run: str
    used: int
    ending: str
    merit: Merit | None = None  # of its training; None if the run does not count
    strength: float | None = None
    needed: int | None = None  # the games or trials that it took to reach the goal
    mean: float | None = None  # in the contest
    margin: float | None = None
    has_better: bool = False  # a run that has ended since the contest
    version: int = FORMAT_VERSION


class Measure(NamedTuple):
    column: Column
    value: Callable[[Result], float | None]
    is_share: bool = False
    is_margin: bool = False


def best_of(runs: Iterable[Run]) -> Run | None:
    return max((run for run in runs if run.counts), key=lambda run: run.merit, default=None)


def runs_by_student(activity: ActivityState) -> dict[int, list[Run]]:
    """Oldest first."""
    found = defaultdict(list)
    for run in all_runs().filter(activity=activity.model):
        found[run.student_id or 0].append(run)
    return dict(found)


def results_of(activity: ActivityState) -> dict[Entrant, Result]:
    """Once they are final, without a query, since a room's frames show the podium."""
    are_final = all("result" in each.answers for each in activity.entrants.values())
    runs, found = {} if are_final else runs_by_student(activity), {}
    for entrant in activity.entrants.values():
        student = entrant.student_id or 0
        if "result" in entrant.answers:
            if stored := entrant.answers["result"]:
                found[entrant] = msgspec.convert(stored, Result)
        elif student in runs and activity.by_student.get(student) == entrant:
            found[entrant] = _result(runs[student])
    return found


def make_final(activity: ActivityState) -> None:
    """Runs that end or are deleted later change nothing."""
    results = results_of(activity)
    for entrant in activity.entrants.values():
        entrant.answers["result"] = msgspec.to_builtins(results.get(entrant))
        entrant.save(update_fields=["answers"])


def standings(activity: ActivityState, results: dict[Entrant, Result]) -> Standings:
    shown, contested = measures(activity, results), _is_contested(results)
    lines = [
        Placing(entrant, _merit(result), _cells(result, shown), _note(result, contested))
        for entrant, result in results.items()
    ]
    return rank(activity, lines, [each.column for each in shown], _rule(contested))


def measures(activity: ActivityState, results: dict[Entrant, Result]) -> list[Measure]:
    subject, contested = get_subject(activity.game), _is_contested(results)
    values, found = subject.values({}), []
    if contested and (board := subject.board_for(values)):
        is_share = get_game(board.game).seats > 1
        label = _("Contest: share of points") if is_share else _("Contest: mean score")
        mean, margin = Column(label, 3 * is_share), Column(_("Margin, 95%"), 3 * is_share)
        found += [
            Measure(mean, lambda result: result.mean, is_share),
            Measure(margin, lambda result: result.margin, is_share, is_margin=True),
        ]
    if subject.goal:
        found.append(Measure(Column(_("Trials to the goal")), lambda result: result.needed))
    curve = subject.strength_curve(values)
    training = Column(_((subject.goal or curve).title), 3 * curve.is_share, minor=contested)
    return [
        *found,
        Measure(training, lambda result: result.strength, curve.is_share),
        Measure(Column(_("Runs used"), minor=True), lambda result: result.used),
    ]


def _result(runs: list[Run]) -> Result:
    if (best := best_of(runs)) is None:
        return Result(runs[-1].id, len(runs), runs[-1].ending)
    # Only merged seats have more than one.
    run = next((each for each in runs if each.contest), best)
    contest = run.contest or {}
    return Result(
        run.id,
        len(runs),
        run.ending,
        merit=tuple(map(float, run.merit)),
        strength=run.strength,
        needed=run.games if run.has_reached_goal else None,
        mean=contest.get("mean"),
        margin=contest.get("margin"),
        has_better=best.merit > run.merit,
    )


def _cells(result: Result, shown: list[Measure]) -> list[float | None]:
    """Rounded here, since a browser and Python round a half differently."""
    values = ((each.value(result), each.column.digits) for each in shown)
    return [None if value is None else round(value, digits) for value, digits in values]


def _is_contested(results: dict[Entrant, Result]) -> bool:
    return any(result.mean is not None for result in results.values())


def _merit(result: Result) -> Merit | None:
    if result.merit is None:
        return None
    return (0, *result.merit) if result.mean is None else (1, result.mean)


def _note(result: Result, contested: bool) -> str:
    if result.merit is None:
        endings = {Ending.STOPPED.value: _("run stopped"), Ending.FAILED.value: _("run failed")}
        return endings.get(result.ending, _("unfinished"))
    if contested and result.mean is None:
        return _("not in the contest")
    return _("better run since the contest") if result.has_better else ""


def _rule(contested: bool) -> str:
    if contested:
        return _("Ranked by the latest contest. Whoever was not in it follows, by their training.")
    return _(
        "Each student’s best finished run counts. One that was stopped or has failed does not."
    )

"""A review as lines for the terminal."""

import datetime
import textwrap
from collections.abc import Iterator, Sequence

from agents.backgammon.review.judge import Judge
from agents.backgammon.review.ratings import BLUNDER, ERROR, Rating, Tally
from agents.backgammon.review.report import Moment, Report, ResignationMoment
from games.backgammon.ids import read_id
from games.backgammon.transcript import Transcript
from playground.coach.wording import why

_WIDTH = 100
_RESIGNATION = (
    "For whoever resigns, playing on is worth {playing_on:+.3f} and the resignation "
    "{resigned:+.3f}. This is not part of PR."
)
_HEADINGS = f"{'PR':>7}{'Checker':>9}{'Cube':>7}{'Decisions':>11}{'Errors':>8}{'Blunders':>10}"


def report_lines(report: Report, judge: Judge, seat: int | None) -> Iterator[str]:
    """With a `seat`, only that player's errors are listed."""
    names = report.players
    terms = f"{report.match_length}-point match" if report.match_length else "money play"
    yield "{} {}-{} {}, {}, at {}-ply".format(
        names[0], *report.final_score, names[1], terms, report.plies
    )
    moments = [*report.moments, *report.resignations]
    for moment in sorted(moments, key=lambda each: (each.game, each.move)):
        if moment.loss >= ERROR and seat in (None, moment.seat):
            yield from _error_lines(moment, names[moment.seat], judge, report.plies)
    width = max(map(len, names))
    yield ""
    yield f"{'':{width}}{_HEADINGS}{'Luck':>9}"
    for name, rating in zip(names, report.ratings, strict=True):
        luck = f"{rating.luck:+.1%}" if report.match_length else f"{rating.luck:+.2f}"
        yield f"{name:{width}}{_figures(rating)}{luck:>9}"


def history_lines(history: Sequence[tuple[Transcript, int, Rating]]) -> Iterator[str]:
    yield f"{'Date':12}{'Opponent':20}{_HEADINGS}"
    for transcript, seat, rating in sorted(
        history, key=lambda each: each[0].date or datetime.date.max
    ):
        opponent = transcript.players[1 - seat]
        yield f"{transcript.date or ''!s:12}{opponent:20.19}{_figures(rating)}"
    yield f"{'All':32}{_figures(sum((rating for *_, rating in history), Rating()))}"


def _error_lines(moment: Moment, name: str, judge: Judge, plies: int) -> Iterator[str]:
    played, best, dice = (
        moment.decision.action,
        moment.decision.candidates[0].action,
        moment.view["dice"],
    )
    roll = f" {max(dice)}-{min(dice)}" if dice else ""
    grade = "blunder" if moment.loss >= BLUNDER else "error"
    yield ""
    yield f"Game {moment.game}, move {moment.move}: {name}{roll}, {grade} of {moment.loss:.3f}"
    yield f"  Played {_spoken(played)}; best {_spoken(best)}"
    if isinstance(moment, ResignationMoment):
        sentence = _RESIGNATION.format_map(moment.decision.details)
    else:
        sentence = why(judge, read_id(moment.id), best, played, plies)
    yield from textwrap.wrap(sentence, _WIDTH, initial_indent="  ", subsequent_indent="  ")
    yield f"  {moment.id}"


def _spoken(action: str) -> str:
    return "no double" if action == "roll" else action.removeprefix("move ")


def _figures(rating: Rating) -> str:
    overall = rating.overall
    rates = f"{_pr(overall):>7}{_pr(rating.checker):>9}{_pr(rating.cube):>7}"
    return f"{rates}{overall.decisions:11}{overall.errors:8}{overall.blunders:10}"


def _pr(tally: Tally) -> str:
    return "-" if tally.pr is None else f"{tally.pr:.1f}"

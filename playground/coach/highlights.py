"""A player's best and worst moment, graded as a review grades them, without storing one."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from agents.backgammon.review.judge import Judge
from agents.backgammon.review.ratings import ERROR, Rating
from agents.backgammon.review.report import Moment, review
from games.backgammon import BACKGAMMON
from games.backgammon.ids import xgid
from games.backgammon.transcript import Transcript
from games.core import Json
from games.core.record import Record
from games.core.replay import replay
from playground.coach.positions import PLIES


class Highlights(NamedTuple):
    best: Moment | None
    worst: Moment | None
    rating: Rating


def highlights_of(transcript: Transcript, number: int, seat: int) -> Highlights:
    """Of one game, counted from 1. Too slow for the event loop."""
    game = transcript.games[number - 1]
    turns = tuple(turn for turn in game.turns if turn.seat == seat)
    own = game._replace(turns=turns, resignations=())
    return _graded(Transcript(("", ""), transcript.rules, (own,)), number, seat)


def combined(games: Sequence[Highlights]) -> Highlights:
    moments = [moment for game in games for moment in (game.best, game.worst) if moment]
    return _chosen(moments, sum((game.rating for game in games), Rating()))


def described(moment: Moment | None, record: Record) -> Json | None:
    """With the number of steps before it, which is where a replay finds it."""
    if moment is None:
        return None
    start = BACKGAMMON.start(record.settings)
    states = [start, *replay(BACKGAMMON, start, record.log)]
    seq = max(
        seq
        for seq, (state, entry) in enumerate(zip(states, record.log, strict=False))
        if (max(state.game_number, 1), entry.actor) == (moment.game, moment.seat)
        and state.phase.value == moment.view["phase"]
        and xgid(state) == moment.id
    )
    return {"seq": seq, "view": moment.view, "decision": moment.decision, "loss": moment.loss}


@functools.lru_cache(maxsize=512)  # The end of a match asks for all of its games again.
def _graded(one_game: Transcript, number: int, seat: int) -> Highlights:
    report = review(one_game, Judge(), PLIES)
    moments = [replace(moment, game=number) for moment in report.moments if moment.counts]
    return _chosen(moments, report.ratings[seat])


def _chosen(moments: Sequence[Moment], rating: Rating) -> Highlights:
    """The best is the right choice that was furthest ahead of the next. The worst is an error."""
    right = [each for each in moments if _lead(each) > 0 and each.decision.action != "roll"]
    errors = [each for each in moments if each.loss >= ERROR]
    best = max(right, key=_lead, default=None)
    return Highlights(best, max(errors, key=lambda each: each.loss, default=None), rating)


def _lead(moment: Moment) -> float:
    first, *others = moment.decision.candidates
    is_right = others and first.action == moment.decision.action
    return first.value - others[0].value if is_right else 0

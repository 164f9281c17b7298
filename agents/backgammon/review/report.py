"""A whole match's review: every decision, the luck of every roll, and each player's rating."""

import itertools
import statistics
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import msgspec

from agents.backgammon.cube_action import DECIMALS
from agents.backgammon.review.judge import Judge, Verdict, rolled
from agents.backgammon.review.ratings import Rating, Tally
from agents.backgammon.review.resignations import resignation_verdicts
from agents.backgammon.stakes import MAX_MATCH_LENGTH, match_chance
from agents.core import Decision
from games.backgammon import BACKGAMMON, Phase, Position, State
from games.backgammon.ids import xgid
from games.backgammon.transcript import PlayedGame, Resignation, Transcript, Turn
from games.core import InputError, Json

VERSION = 2

_JOKER = 0.3
# A choice that is this far ahead at two plies is not searched deeper.
_SCREENING_PLIES = 2
_CLEAR_PLAY, _CLEAR_CUBE = 0.06, 0.3


class Moment(msgspec.Struct, frozen=True):
    """One decision. `loss` and `luck` are equities per unit of the cube, for `seat`.

    `standing` is seat 0's chance of the match after the choice, or for money its expected lead.
    If the tutor took the decision back, `played` is what was done in its place, or empty.
    """

    game: int
    move: int
    seat: int
    id: str
    view: Json
    decision: Decision
    loss: float
    counts: bool
    luck: float | None
    standing: float
    played: str | None = None


class ResignationMoment(Moment, frozen=True, kw_only=True):
    """An offer to resign, or its answer, after that many of the report's moments.

    It does not count towards PR, as in GNU Backgammon.
    """

    after: int


class GameSummary(msgspec.Struct, frozen=True):
    score_before: tuple[int, int]
    crawford: bool
    winner: int
    points: int
    size: int
    ending: str
    ratings: list[Rating]


class Report(msgspec.Struct, frozen=True, kw_only=True):
    version: int = VERSION
    plies: int
    players: tuple[str, str]
    match_length: int
    final_score: tuple[int, int]
    notes: tuple[str, ...]
    ratings: list[Rating]
    games: list[GameSummary]
    moments: list[Moment]
    resignations: list[ResignationMoment] = []


def check_reviewable(transcript: Transcript) -> None:
    if transcript.rules.length > MAX_MATCH_LENGTH:
        raise InputError("matches of up to %s points can be reviewed", MAX_MATCH_LENGTH)


def review(
    transcript: Transcript,
    judge: Judge,
    plies: int,
    progress: Callable[[float], None] = lambda _fraction: None,
    attempts: Sequence[Turn] = (),
) -> Report:
    """A decision is graded by the worst of what was played and the `attempts` at it.

    Raises InputError, as `check_reviewable` does.
    """
    check_reviewable(transcript)
    transcript = _with_abandoned_turns(transcript, attempts)
    total, tried = len(transcript.turns), defaultdict(list)
    for attempt in attempts:
        tried[_decision_key(attempt)].append(attempt.action)
    done, moments, games = itertools.count(1), list[Moment](), list[GameSummary]()
    resignations = list[ResignationMoment]()
    for game in transcript.games:
        reviewed, marks = [], [(1, len(moments))]
        for move, turn in _numbered(game):
            place = _Place(len(games) + 1, move, is_first=game.turns[0] is turn)
            if moment := _moment(judge, turn, tried.get(_decision_key(turn), []), plies, place):
                reviewed.append((moment, turn.state))
            marks.append((move, len(moments) + len(reviewed)))
            progress(next(done) / total)
        for offer in game.resignations:
            resignations += _resignation(judge, offer, plies, len(games) + 1, *marks[offer.after])
        moments += [moment for moment, _ in reviewed]
        ratings = [_rating([each for each in reviewed if each[0].seat == seat]) for seat in (0, 1)]
        games.append(GameSummary(game.score_before, game.crawford, *game.result, ratings))
    return Report(
        plies=plies,
        players=transcript.players,
        match_length=transcript.rules.length,
        final_score=transcript.final_score,
        notes=transcript.notes,
        ratings=[sum((game.ratings[seat] for game in games), Rating()) for seat in (0, 1)],
        games=games,
        moments=moments,
        resignations=resignations,
    )


class _Place(NamedTuple):
    game: int
    move: int
    is_first: bool


def _decision_key(turn: Turn) -> tuple[object, ...]:
    """The same for one decision, although a resignation was offered and refused meanwhile."""
    state = turn.state
    return state.game_number, state.rolls, state.turn, state.phase, state.cube


def _with_abandoned_turns(transcript: Transcript, attempts: Sequence[Turn]) -> Transcript:
    """A player may give up right after an attempt, and then the game has no turn for it."""
    games, known = list(transcript.games), set(map(_decision_key, transcript.turns))
    for attempt in attempts:
        index = attempt.state.game_number - 1
        if _decision_key(attempt) not in known:
            known.add(_decision_key(attempt))
            turns = *games[index].turns, Turn(attempt.state, "")
            games[index] = games[index]._replace(turns=turns)
    return transcript._replace(games=tuple(games))


def _numbered(game: PlayedGame) -> Iterator[tuple[int, Turn]]:
    """Moves are numbered as the lines of a .mat file are, where not doubling takes no room."""
    move, previous = 0, 1
    for turn in game.turns:
        number = move + (previous == 1 or turn.seat == 0)
        if turn.action != "roll":
            move, previous = number, turn.seat
        yield number, turn


def _moment(judge: Judge, turn: Turn, tried: list[str], plies: int, place: _Place) -> Moment | None:
    state = turn.state
    has_choice = state.dice or (state.may_double(state.turn) and state.phase is not Phase.BEAVERED)
    if not ((turn.action or tried) and has_choice):
        return None
    made = _screened_verdict(judge, turn, plies)
    verdicts = made, *(judge.verdict(state, action, plies) for action in tried)
    decision, loss, _, counts = max(verdicts, key=lambda verdict: verdict.loss)
    if decision.action == "roll" and not counts:
        return None
    values = {each.action: each.value for each in made.decision.candidates}
    played = turn.action and made.decision.action
    return Moment(
        game=place.game,
        move=place.move,
        seat=turn.seat,
        id=xgid(state),
        view=BACKGAMMON.view(replace(state, last_play=None)),
        decision=decision,
        loss=loss,
        counts=counts,
        luck=round(_luck(judge, state, place.is_first), DECIMALS) if state.dice else None,
        standing=_standing(state, turn.seat, values[made.decision.action]),
        played=None if decision.action == played else played,
    )


def _resignation(
    judge: Judge, offer: Resignation, plies: int, game: int, move: int, after: int
) -> Iterator[ResignationMoment]:
    state = offer.state
    for seat, (decision, loss, _, counts) in resignation_verdicts(judge, offer, plies):
        chosen = next(each for each in decision.candidates if each.action == decision.action)
        yield ResignationMoment(
            game=game,
            move=move,
            seat=seat,
            id=xgid(state),
            view=BACKGAMMON.view(replace(state, last_play=None)),
            decision=decision,
            loss=loss,
            counts=counts,
            luck=None,
            standing=_standing(state, seat, chosen.value),
            after=after,
        )


def _screened_verdict(judge: Judge, turn: Turn, plies: int) -> Verdict:
    action = turn.action or None
    verdict = judge.verdict(turn.state, action, min(plies, _SCREENING_PLIES))
    clear = verdict.lead > (_CLEAR_PLAY if turn.state.dice else _CLEAR_CUBE)
    deep_enough = clear or plies <= _SCREENING_PLIES
    return verdict if deep_enough else judge.verdict(turn.state, action, plies)


def _luck(judge: Judge, state: State, first: bool) -> float:
    assert state.dice
    if not (first and state.position == Position()):
        return judge.search.luck(state)
    # The opening roll is never a double, and might as well have been the other player's.
    other = replace(state, turn=1 - state.turn)
    average = statistics.fmean(
        sign * judge.plays(rolled(starter, dice), 1, 1)[0].equity
        for sign, starter in ((1, state), (-1, other))
        for dice in itertools.combinations(range(1, 7), 2)
    )
    return judge.plays(state, 1, 1)[0].equity - average


def _standing(state: State, seat: int, equity: float) -> float:
    middle, scale = _stake(state)
    return round(middle + scale * (-equity if seat else equity), DECIMALS)


def _stake(state: State) -> tuple[float, float]:
    """Seat 0's standing at an equity of 0, and what an equity of 1 adds to it."""
    (first, second), length = state.score, state.rules.length
    if not length:
        return first - second, state.cube
    even = match_chance(state, 0)
    return 1 - even if state.turn else even, match_chance(state, 1) - even


def _rating(reviewed: Sequence[tuple[Moment, State]]) -> Rating:
    counted = [(moment.loss, bool(state.dice)) for moment, state in reviewed if moment.counts]
    rolls = [(moment.luck or 0, _stake(state)[1]) for moment, state in reviewed]
    return Rating(
        checker=Tally.of(loss for loss, is_play in counted if is_play),
        cube=Tally.of(loss for loss, is_play in counted if not is_play),
        luck=round(sum(luck * scale for luck, scale in rolls), DECIMALS),
        jokers=sum(luck >= _JOKER for luck, _ in rolls),
    )

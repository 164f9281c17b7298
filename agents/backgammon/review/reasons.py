"""Why one choice beats another, as measured differences. Others put them into words."""

from collections.abc import Iterator
from typing import NamedTuple

from agents.backgammon import details
from agents.backgammon.cube_action import DOUBLE_PASS
from agents.backgammon.lookahead import RankedPlay
from agents.backgammon.review.features import ROLLS, THEIR_HOME, Features, features_of
from agents.backgammon.review.judge import Judge, rolled
from agents.backgammon.stakes import match_chance, stakes_of
from games.backgammon import Position, State, transitions
from games.backgammon.kernels import BAR
from games.backgammon.position import pips
from games.core import Json

_MOST_FEATURES = 3
_NOTABLE_CHANCE = 0.003
_NOTABLE_EQUITY = 0.005
_LONG_PRIME = 4
_TALL_STACK = 6
# How much each of a player's points is worth a mention; the others are worth 1.
_POINT_MERITS = {5: 5, 20: 5, 4: 4, 21: 4, 7: 4, 18: 4, 6: 4, 3: 2.5, 22: 3, 8: 2.5, 9: 2}
_DULL_POINTS = {1, 24}


class Reason(NamedTuple):
    """A measure after the better play and after the worse; a point's number is in both."""

    kind: str
    better: float
    worse: float


class Reasons(NamedTuple):
    """What the better play gains on the board and in chances, and the most that it gives up."""

    board: list[Reason]
    chances: list[Reason]
    price: Reason | None
    back_blots: bool  # whether either play leaves one, which shots and blots leave out


def play_reasons(state: State, better: RankedPlay, worse: RankedPlay) -> Reasons:
    ours, others = features_of(better.play), features_of(worse.play)
    gains = sorted(_gains(state.position, ours, others), reverse=True)[:_MOST_FEATURES]
    chances = details.chances(better.outcomes), details.chances(worse.outcomes)
    worths = _worths(state)
    won = sorted(_chance_gains(worths, *chances), reverse=True)
    lost = [reason for _, reason in sorted(_chance_gains(worths, *chances[::-1]), reverse=True)]
    price = Reason(lost[0].kind, lost[0].worse, lost[0].better) if lost else None
    if ours.shots > others.shots + 1:
        price = Reason("shots", ours.shots, others.shots)
    back_blots = any(1 in each.play.result.mover[THEIR_HOME:BAR] for each in (better, worse))
    board, chief = ([reason for _, reason in part] for part in (gains, won[:2]))
    return Reasons(board, chief, price, back_blots)


def cube_facts(judge: Judge, state: State, plies: int) -> Json:
    """From the doubler's view. `market_losers` is a share of the 1,296 two-roll sequences."""
    ours, theirs = map(pips, state.position)
    shown = details.cube_details(judge.cube(state, plies))
    return shown | {
        "pips": ours,
        "their_pips": theirs,
        "market_losers": _market_losers(judge, state),
        "last_roll": _is_last_roll(judge, state),
        "free_drop": _is_free_drop(state),
        "match_chances": _match_chances(state, shown["double_take"]),
    }


def _is_free_drop(state: State) -> bool:
    """After the Crawford game, a trailer who needs an even number gains little from one point."""
    ours, theirs = (state.rules.length - state.score[seat] for seat in (state.turn, 1 - state.turn))
    return theirs == 1 and ours % 2 == 0 and state.cube == 1


def _match_chances(state: State, double_take: float) -> dict[str, float] | None:
    """The taker's."""
    if not state.rules.length:
        return None
    equities = {"take": double_take, "pass": DOUBLE_PASS}
    return {answer: 1 - match_chance(state, equity) for answer, equity in equities.items()}


def _market_losers(judge: Judge, state: State) -> float:
    """How often the game is won, or a double would be passed, by the player's next turn."""
    losers = 0
    for after_ours, ways in _successors(judge, state):
        if after_ours.result:
            losers += 36 * ways
            continue
        for after, their_ways in _successors(judge, after_ours):
            if not after.result and judge.cube(after, 1).answer == "pass":
                losers += ways * their_ways
    return losers / 36**2


def _is_last_roll(judge: Judge, state: State) -> bool:
    """Whether the game is over before the player's next turn, whatever both sides roll."""
    return all(
        after_ours.result or all(after.result for after, _ in _successors(judge, after_ours))
        for after_ours, _ in _successors(judge, state)
    )


def _successors(judge: Judge, state: State) -> Iterator[tuple[State, int]]:
    for dice, ways in ROLLS.items():
        yield transitions.move(state, judge.plays(rolled(state, dice), 1, 1)[0].play), ways


def _gains(before: Position, ours: Features, others: Features) -> Iterator[tuple[float, Reason]]:
    """Each with a weight, which only decides the order of mention."""
    racing = not (ours.contact or others.contact)
    counts = {"off": 3.0, "crossovers": -2.0, "gaps": -1.0} if racing else {"off": 1.5}
    if not racing:
        counts |= {"shots": -0.4, "blots": -1.0, "back": -2.5}
        counts |= {"buried": -1.5} if any(before.mover[7:]) else {}
        counts |= {"prime": 3.0} if ours.prime >= _LONG_PRIME else {}
        counts |= {"tallest": -1.0} if others.tallest >= _TALL_STACK else {}
        yield from _point_gains(before, ours, others)
    for kind, weight in counts.items():
        better, worse = getattr(ours, kind), getattr(others, kind)
        if (gain := weight * (better - worse)) >= 0.8:
            yield gain, Reason(kind, better, worse)
    if others.contact and not ours.contact:
        yield 4, Reason("breaks_contact", 0, 0)
    if ours.contact and not others.contact:
        yield 4, Reason("keeps_contact", 0, 0)


def _point_gains(
    before: Position, ours: Features, others: Features
) -> Iterator[tuple[float, Reason]]:
    if len(ours.hits) > max(len(others.hits), 1):
        yield 8, Reason("hits", len(ours.hits), len(others.hits))
    elif point := max(ours.hits - others.hits, default=0):
        yield (3 if others.hits else 7), Reason("hit", point, point)
    for point in ours.points - others.points - _DULL_POINTS:
        kind = "keeps" if before.mover[point] > 1 else "makes"
        kind += "_anchor" if point >= THEIR_HOME else "_point"
        yield _POINT_MERITS.get(point, 1), Reason(kind, point, point)


def _worths(state: State) -> dict[str, float]:
    """What each chance adds to the equity at this score. Often a gammon adds nothing."""
    _, gammoned, loss, win, gammon, _ = stakes_of(state).payoffs[0, 0].tolist()
    return {"win": win - loss, "win_gammon": gammon - win, "lose_gammon": gammoned - loss}


def _chance_gains(
    worths: dict[str, float], better: Json, worse: Json
) -> Iterator[tuple[float, Reason]]:
    for kind, worth in worths.items():
        difference = better[kind] - worse[kind]
        if abs(difference) >= _NOTABLE_CHANCE and worth * difference >= _NOTABLE_EQUITY:
            yield worth * difference, Reason(kind, better[kind], worse[kind])

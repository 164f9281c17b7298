"""What an offer to resign, and the answer to it, gave away."""

from agents.backgammon import details
from agents.backgammon.cube_action import DECIMALS
from agents.backgammon.kernels.cube import SINGLE_LOSS
from agents.backgammon.review.judge import Judge, Verdict, equity_on_roll
from agents.backgammon.stakes import stakes_of
from agents.core import Candidate, Decision
from games.backgammon import State
from games.backgammon.state import WIN_SIZES
from games.backgammon.transcript import Resignation

PLAY_ON = "play on"

_OFFERS = {size: f"resign {name}" for name, size in WIN_SIZES.items()}


def resignation_verdicts(judge: Judge, offer: Resignation, plies: int) -> list[tuple[int, Verdict]]:
    """Each seat with its verdict, the resigner first.

    An offer is valued by the right answer to it, as a double is. So too small an offer costs
    nothing, and accepting it does.
    """
    state, resigner = offer.state, offer.seat
    equity, outcomes = _playing_on(judge, state, plies)
    if resigner != state.turn:
        equity, outcomes = -equity, outcomes[::-1]
    payoffs = stakes_of(state).payoffs[int(resigner == state.turn), 0]
    won = round(float(payoffs[SINGLE_LOSS + offer.size]), DECIMALS)
    shown = {"kind": "resignation", "resigner": resigner, "size": offer.size}
    shown |= {"chances": details.chances(outcomes), "playing_on": equity, "resigned": -won}

    def verdict(chosen: str, other: str, values: dict[str, float]) -> Verdict:
        ranked = sorted((chosen, other), key=lambda action: -values[action])
        candidates = tuple(Candidate(action, values[action], plies) for action in ranked)
        lead = round(values[chosen] - values[other], DECIMALS)
        decision = Decision(chosen, candidates, plies, details=shown)
        return Verdict(decision, max(0, -lead), lead, counts=False)

    offered = _OFFERS[offer.size]
    answer, other = ("accept", "reject") if offer.accepted else ("reject", "accept")
    return [
        (resigner, verdict(offered, PLAY_ON, {offered: min(-won, equity), PLAY_ON: equity})),
        (1 - resigner, verdict(answer, other, {"accept": won, "reject": -equity})),
    ]


def _playing_on(judge: Judge, state: State, plies: int) -> tuple[float, list[float]]:
    """The equity and outcomes of the player on turn."""
    if state.dice:
        best = judge.plays(state, plies, 1)[0]
        return best.equity, best.outcomes
    action = judge.cube(state, plies)
    return equity_on_roll(state, action), action.equities.outcomes

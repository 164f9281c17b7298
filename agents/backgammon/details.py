"""The agent's thinking as the JSON that pages and the command line show."""

import itertools

from agents.backgammon.cube_action import DECIMALS, DOUBLE_PASS, CubeAction
from agents.backgammon.lookahead import RankedPlay
from agents.core import Candidate
from games.backgammon.game import move_action
from games.backgammon.notation import format_play
from games.core import Json

_SCALE = 10.0**DECIMALS  # Rounding to a whole number is several times faster than to decimals.


def chances(outcomes: list[float]) -> Json:
    """Wins include gammons, and gammons include backgammons."""
    lose_backgammon, lose_gammon, _, win_single, win_gammon, win_backgammon = outcomes
    return {
        "win": round(_SCALE * (win_single + win_gammon + win_backgammon)) / _SCALE,
        "win_gammon": round(_SCALE * (win_gammon + win_backgammon)) / _SCALE,
        "win_backgammon": round(_SCALE * win_backgammon) / _SCALE,
        "lose_gammon": round(_SCALE * (lose_gammon + lose_backgammon)) / _SCALE,
        "lose_backgammon": round(_SCALE * lose_backgammon) / _SCALE,
    }


def outcomes_of(shares: Json) -> list[float]:
    """The reverse of `chances`."""
    won = shares["win"], shares["win_gammon"], shares["win_backgammon"], 0
    lost = 1 - shares["win"], shares["lose_gammon"], shares["lose_backgammon"], 0
    losses, wins = ([max(a - b, 0) for a, b in itertools.pairwise(side)] for side in (lost, won))
    return losses[::-1] + wins


def play_details(ranked: RankedPlay) -> Json:
    return {
        "play": format_play(ranked.play.steps),
        "steps": list(map(list, ranked.play.steps)),
        "chances": chances(ranked.outcomes),
        "cubeless": ranked.cubeless,
    }


def play_candidate(ranked: RankedPlay) -> Candidate:
    return Candidate(move_action(ranked.play), ranked.equity, ranked.plies, play_details(ranked))


def cube_details(action: CubeAction) -> Json:
    """From the doubler's view, whoever is deciding."""
    return {
        "no_double": action.equities.no_double,
        "double_take": action.equities.double_take,
        "double_pass": DOUBLE_PASS,
        "chances": chances(action.equities.outcomes),
        "verdict": action.verdict,
    }

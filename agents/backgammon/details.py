"""The agent's thinking as the JSON that pages and the command line show."""

from agents.backgammon.cube_action import DECIMALS, DOUBLE_PASS, CubeAction
from agents.backgammon.lookahead import RankedPlay
from agents.core import Candidate
from games.backgammon.game import move_action
from games.backgammon.notation import format_play
from games.core import Json


def chances(outcomes: list[float]) -> Json:
    """Wins include gammons, and gammons include backgammons."""
    lose_backgammon, lose_gammon, _, win_single, win_gammon, win_backgammon = outcomes
    return {
        "win": round(win_single + win_gammon + win_backgammon, DECIMALS),
        "win_gammon": round(win_gammon + win_backgammon, DECIMALS),
        "win_backgammon": round(win_backgammon, DECIMALS),
        "lose_gammon": round(lose_gammon + lose_backgammon, DECIMALS),
        "lose_backgammon": round(lose_backgammon, DECIMALS),
    }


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

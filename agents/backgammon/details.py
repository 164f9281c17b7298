"""The agent's thinking as the JSON that pages and the command line show."""

import itertools

from agents.backgammon.cube_action import DECIMALS, DOUBLE_PASS, CubeAction
from agents.backgammon.lookahead import RankedPlay
from agents.backgammon.play_table import PlayValues
from agents.core import Candidate
from games.backgammon.notation import format_play
from games.backgammon.position import Step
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
    return play_candidate(ranked).details


def play_candidate(ranked: RankedPlay) -> Candidate:
    return steps_candidate(ranked.play.steps, ranked[1:])


def steps_candidate(steps: tuple[Step, ...], values: PlayValues) -> Candidate:
    (equity, cubeless, outcomes, plies), text = values, format_play(steps)
    shown = {
        "play": text,
        "steps": [[*step] for step in steps],
        "chances": chances(outcomes),
        "cubeless": cubeless,
    }
    return Candidate(f"move {text}" if steps else "move", equity, plies, shown)


def cube_details(action: CubeAction) -> Json:
    """From the doubler's view, whoever is deciding."""
    return {
        "no_double": action.equities.no_double,
        "double_take": action.equities.double_take,
        "double_pass": DOUBLE_PASS,
        "chances": chances(action.equities.outcomes),
        "verdict": action.verdict,
    }

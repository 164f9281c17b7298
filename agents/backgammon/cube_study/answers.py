"""These figures as the JSON that pages and the command line show. Side 0 is on turn."""

from agents.backgammon.cube_study import race, scores, window
from agents.backgammon.details import outcomes_of
from agents.backgammon.lookahead import Search
from games.backgammon import State
from games.backgammon.ids import xgid
from games.backgammon.position import pips
from games.core import Json


def window_details(state: State, chances: Json) -> Json:
    """For the `chances` of whatever verdict stands beside it. Without a double, no `window`."""
    values = {"gammon_values": [each._asdict() for each in window.gammon_values(state)]}
    if not state.may_double(state.turn):
        return values | {"window": None}
    outcomes = outcomes_of(chances)
    [typical] = window.typical_actions(state, outcomes, [chances["win"]])
    found = {
        "zones": [zone._asdict() for zone in window.zones(state, outcomes)],
        "no_double": typical.equities.no_double,
        "double_take": typical.equities.double_take,
        "take_points": window.take_points(state, outcomes)._asdict(),
        "gammonless_take_points": window.take_points(state)._asdict(),
    }
    return values | {"window": found}


def score_details(search: Search, state: State, plies: int) -> Json:
    return {
        "ply": plies,
        "aways": [away._asdict() for away in scores.aways(state)],
        "rows": [
            [_score_cell(cell) if cell else None for cell in row]
            for row in scores.score_grid(search, state, plies)
        ],
        "money": _score_cell(scores.for_money(search, state, plies)),
    }


def _score_cell(cell: scores.AtScore) -> Json:
    state, action = cell
    if not action:
        return {"id": xgid(state), "verdict": None}
    equities = {"no_double": action.equities.no_double, "double_take": action.equities.double_take}
    return {"id": xgid(state), "verdict": action.verdict} | equities


def race_details(state: State) -> Json | None:
    """None while there is contact."""
    if not race.is_race(state.position):
        return None
    effective = [race.effective_pips(side) for side in state.position]
    return {
        "pips": [pips(side) for side in state.position],
        "effective": [{"count": round(count, 2), "is_exact": exact} for count, exact in effective],
        "keith": race.keith_count(state)._asdict(),
    }

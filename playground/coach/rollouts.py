"""A stored rollout, as the analysis board shows it."""

from agents.backgammon.cube_rollout import CubeVerdict, judge_answer, judge_double
from agents.core.estimates import Estimate
from games.backgammon import Phase, State
from games.core import Json
from playground.coach.positions import read_position


def with_cube_verdict(arguments: Json, result: Json) -> Json:
    """Only the measured equities are trusted: earlier releases stored wrong losses beside them."""
    state = read_position(arguments["position"], cubeless=arguments["cubeless"])
    rows = {row["name"]: row for row in result["rows"]}
    if state.phase is Phase.DOUBLED and rows.keys() & {"take", "double_take"}:
        # They also stored an answer to a double from the doubler's view.
        take = rows.get("take") or _from_the_other_side(rows["double_take"]) | {"name": "take"}
        rows = {"take": take}
        cube = judge_answer(state, Estimate(**_from_the_other_side(take)["equity"]))
    elif "double_take" in rows:
        cube = _judge_double(state, rows["no_double"], rows["double_take"])
    else:
        return result
    losses = {choice.name: choice.behind for choice in cube.choices if choice.behind}
    if "no_double" in losses:
        losses["double_take"] = list(losses.values())[-1]
    return result | {
        "rows": [row | {"behind": losses[name]} for name, row in rows.items()],
        "cube": cube._asdict() | {"choices": [choice._asdict() for choice in cube.choices]},
    }


def _judge_double(state: State, waiting: Json, taken: Json) -> CubeVerdict:
    margin = max(row["behind"]["margin"] for row in (waiting, taken))
    gammons = waiting["chances"]["win_gammon"], waiting["chances"]["win_backgammon"]
    equities = Estimate(**waiting["equity"]), Estimate(**taken["equity"])
    return judge_double(state, *equities, margin, gammons)


def _from_the_other_side(row: Json) -> Json:
    equity, chances = row["equity"], row["chances"]
    flipped = {"win": round(1 - chances["win"], 4)}
    for size in ("gammon", "backgammon"):
        flipped[f"win_{size}"] = chances[f"lose_{size}"]
        flipped[f"lose_{size}"] = chances[f"win_{size}"]
    return row | {"equity": equity | {"mean": -equity["mean"]}, "chances": flipped}

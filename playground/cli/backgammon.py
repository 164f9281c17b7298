"""`playground backgammon`, with its commands `hint` and `convert`."""

import dataclasses
import re
from typing import TYPE_CHECKING, Annotated, Literal

import msgspec
import typer

from games.core import InputError, Json
from games.core.errors import quoted
from playground.cli.analyze import analyze
from playground.cli.batch import print_json, run_batch
from playground.cli.options import BatchOption, JsonOption, WeightsOption

if TYPE_CHECKING:
    from games.backgammon import State

app = typer.Typer(help="Backgammon from the command line.")

_MAX_PLIES = 4
_MATCH_ID_LENGTH = 12
# An XGID without its prefix starts with a hyphen, as options do.
_TAKES_IDS = {"ignore_unknown_options": True}
_ID_HELP = "A Position ID, POSITION:MATCH or an XGID."

_CHANCES_TITLE = "   Win  W gam   W bg    Lose  L gam   L bg"
_VERDICTS = {
    "no_double": "No double, take",
    "double_take": "Double, take",
    "double_pass": "Double, pass",
    "too_good": "Too good to double, pass",
    "no_double_beaver": "No double, beaver",
    "double_beaver": "Double, beaver",
}


class _Question(msgspec.Struct):
    id: str | None = None
    position_id: str | None = None
    dice: tuple[int, int] | str | int | None = None
    cube_owner: Literal["centered", "on_roll", "opponent"] | None = None


@app.command(context_settings=_TAKES_IDS)
def hint(
    position: Annotated[str | None, typer.Argument(metavar="ID", help=_ID_HELP)] = None,
    dice: Annotated[
        list[str] | None, typer.Argument(help="Such as 31, 3-1 or 3 1, in place of the ID's.")
    ] = None,
    ply: Annotated[
        int, typer.Option(min=1, max=_MAX_PLIES, help="Depth; 1 is the bare network.")
    ] = 3,
    cubeless: Annotated[
        bool, typer.Option("--cubeless", help="Value the game as if the cube never moved.")
    ] = False,
    weights: WeightsOption = None,
    json: JsonOption = False,
    batch: BatchOption = None,
) -> None:
    """Rank the plays of a roll; without dice, give the cube action."""
    from agents.backgammon.hints import Adviser

    _check_arguments([position, *(dice or ())], batch)
    if dice and len(dice[0]) >= _MATCH_ID_LENGTH:
        position, dice = f"{position}:{dice[0]}", dice[1:]
    adviser = Adviser(ply, cubeless=cubeless, weights=weights)
    if batch:
        run_batch(batch, _Question, lambda question: adviser.hint(_state(question)))
        return
    answer = adviser.hint(_state(_Question(position, dice=" ".join(dice) if dice else None)))
    if json:
        print_json(answer)
    else:
        print(*_hint_lines(answer), sep="\n")


@app.command(context_settings=_TAKES_IDS)
def convert(
    words: Annotated[list[str] | None, typer.Argument(metavar="ID", help=_ID_HELP)] = None,
    json: JsonOption = False,
    batch: BatchOption = None,
) -> None:
    """Print a position as GNUBG ID and XGID."""
    position = " ".join(words) if words else None
    _check_arguments([position, *(words or ())], batch)
    if batch:
        run_batch(batch, _Question, _ids)
    elif json:
        print_json(_ids(_Question(position)))
    else:
        print("{position_id}:{match_id}\n{xgid}".format_map(_ids(_Question(position))))


app.command()(analyze)


def _check_arguments(arguments: list[str | None], batch: str | None) -> None:
    for argument in filter(None, arguments):
        if argument.startswith("-") and ":" not in argument:
            raise InputError(f"no such option: {quoted(argument)}")
    if (arguments[0] is None) == (not batch):
        raise InputError("give either an ID or --batch FILE")


def _state(question: _Question) -> "State":
    from games.backgammon.ids import read_id

    text = question.position_id if question.id is None else question.id
    if text is None:
        raise InputError('"position_id" or "id" is missing')
    state = read_id(text)
    if question.dice is not None:
        from games.backgammon import Phase

        state = dataclasses.replace(state, phase=Phase.MOVE, dice=_read_dice(question.dice))
    if question.cube_owner == "centered":
        state = dataclasses.replace(state, cube=1, cube_owner=None)
    elif question.cube_owner:
        owner = state.turn if question.cube_owner == "on_roll" else 1 - state.turn
        state = dataclasses.replace(state, cube=max(state.cube, 2), cube_owner=owner)
    return state


def _read_dice(dice: tuple[int, int] | str | int) -> tuple[int, int]:
    text = "{}-{}".format(*dice) if isinstance(dice, tuple) else str(dice).strip()
    if not (match := re.fullmatch(r"([1-6])[-–,:/ ]{0,3}([1-6])", text)):
        raise InputError(f"{quoted(text)} is not a roll: give two dice from 1 to 6, such as 3-1")
    return int(match[1]), int(match[2])


def _ids(question: _Question) -> Json:
    from games.backgammon.ids import match_id, position_id, xgid

    state = _state(question)
    return {
        "position_id": position_id(state.position),
        "match_id": match_id(state),
        "xgid": xgid(state),
    }


def _hint_lines(answer: Json) -> list[str]:
    if "moves" in answer:
        return _play_lines(answer["moves"])
    return _answer_lines(answer) if answer.get("doubled") else _cube_lines(answer)


def _play_lines(moves: list[Json]) -> list[str]:
    if not moves:
        return ["The roll cannot be played."]
    width = max(len("Play"), *(len(move["play"]) for move in moves))
    lines = [f"     {'Play':{width}}  Ply  Equity    Loss  {_CHANCES_TITLE}"]
    for rank, move in enumerate(moves, start=1):
        loss = f"{moves[0]['equity'] - move['equity']:.3f}" if rank > 1 else ""
        lines.append(
            f"{rank:3}. {move['play']:{width}}  {move['ply']:3}  {move['equity']:+.3f}  {loss:>6}"
            f"  {_percentages(move['chances'])}"
        )
    return lines


def _cube_lines(answer: Json) -> list[str]:
    rows = {"Cubeless": "cubeless"}
    verdict = []
    if answer.get("may_double"):
        rows |= {"No double": "no_double", "Double, take": "double_take"}
        rows |= {"Double, pass": "double_pass"}
        if answer["verdict"].endswith("beaver"):
            answer = answer | {"double_beaver": -answer["answers"]["beaver"]}
            rows |= {"Double, beaver": "double_beaver"}
        verdict = [f"Action at {answer['ply']}-ply: {_VERDICTS[answer['verdict']]}"]
    elif "may_double" in answer:
        rows |= {"Cubeful": "no_double"}
        verdict = ["The player on roll cannot double."]
    width = max(13, *map(len, rows))
    equities = [f"{title:{width}} {answer[key]:+.3f}" for title, key in rows.items()]
    return [_CHANCES_TITLE, _percentages(answer["chances"]), "", *equities, *verdict]


def _answer_lines(answer: Json) -> list[str]:
    """From the view of the player who has been doubled."""
    theirs, equities = answer["chances"], answer["answers"]
    ours = {"win": 1 - theirs["win"]}
    for size in ("gammon", "backgammon"):
        ours |= {f"win_{size}": theirs[f"lose_{size}"], f"lose_{size}": theirs[f"win_{size}"]}
    best = max(equities, key=equities.get)
    rows = [f"{name.title():13} {equity:+.3f}" for name, equity in equities.items()]
    verdict = f"Answer to the double at {answer['ply']}-ply: {best.title()}"
    return [_CHANCES_TITLE, _percentages(ours), "", *rows, verdict]


def _percentages(chances: Json) -> str:
    wins = [round(chances["win"], 3), chances["win_gammon"], chances["win_backgammon"]]
    losses = [1 - wins[0], chances["lose_gammon"], chances["lose_backgammon"]]
    return "{:6.1%} {:6.1%} {:6.1%}  {:6.1%} {:6.1%} {:6.1%}".format(*wins, *losses)

"""`playground backgammon`, with its commands about one position."""

import dataclasses
import re
from typing import TYPE_CHECKING, Annotated, Literal

import msgspec
import typer

from games.core import InputError, Json
from games.core.errors import quoted
from playground.cli import backgammon_text
from playground.cli.analyze import analyze
from playground.cli.batch import print_json, run_batch
from playground.cli.options import BatchOption, JsonOption, WeightsOption
from playground.cli.streams import progress_bar

if TYPE_CHECKING:
    from games.backgammon import State

app = typer.Typer(help="Backgammon from the command line.")

_MAX_PLIES = 4
_MATCH_ID_LENGTH = 12
# An XGID without its prefix starts with a hyphen, as options do.
_TAKES_IDS = {"ignore_unknown_options": True}
_ID_HELP = "A Position ID, POSITION:MATCH or an XGID."

_Dice = Annotated[
    list[str] | None, typer.Argument(help="Such as 31, 3-1 or 3 1, in place of the ID's.")
]
_Plies = Annotated[int, typer.Option(min=1, max=_MAX_PLIES, help="Depth; 1 is the bare network.")]
_Cubeless = Annotated[
    bool, typer.Option("--cubeless", help="Value the game as if the cube never moved.")
]


class _Question(msgspec.Struct):
    id: str | None = None
    position_id: str | None = None
    dice: tuple[int, int] | str | int | None = None
    cube_owner: Literal["centered", "on_roll", "opponent"] | None = None


@app.command(context_settings=_TAKES_IDS)
def hint(
    position: Annotated[str | None, typer.Argument(metavar="ID", help=_ID_HELP)] = None,
    dice: _Dice = None,
    ply: _Plies = 3,
    cubeless: _Cubeless = False,
    weights: WeightsOption = None,
    json: JsonOption = False,
    batch: BatchOption = None,
) -> None:
    """Rank the plays of a roll; without dice, give the cube action."""
    from agents.backgammon.hints import Adviser

    _check_arguments([position, *(dice or ())], batch)
    adviser = Adviser(ply, cubeless=cubeless, weights=weights)
    if batch:
        run_batch(batch, _Question, lambda question: adviser.hint(_state(question)))
        return
    answer = adviser.hint(_typed_state(position, dice))
    if json:
        print_json(answer)
    else:
        print(*backgammon_text.hint_lines(answer), sep="\n")


@app.command(context_settings=_TAKES_IDS)
def cube(
    words: Annotated[list[str], typer.Argument(metavar="ID", help=_ID_HELP)],
    ply: _Plies = 3,
    weights: WeightsOption = None,
    json: JsonOption = False,
) -> None:
    """Explain the cube action: take points, the window, other scores and race counts."""
    from agents.backgammon.cube_study import answers
    from agents.backgammon.hints import Adviser
    from agents.backgammon.lookahead import Search
    from games.backgammon import Phase

    _check_arguments([*words], None)
    state = _state(_Question(" ".join(words)))
    if state.dice:
        state = dataclasses.replace(state, phase=Phase.ROLL, dice=None)
    answer = Adviser(ply, weights=weights).hint(state)
    window = answers.window_details(state, answer["chances"])
    scores, race = answers.score_details(Search(weights), state, ply), answers.race_details(state)
    if json:
        print_json(answer | window | {"scores": scores, "race": race})
        return
    parts = [backgammon_text.hint_lines(answer), backgammon_text.window_lines(window, answer)]
    if state.cube_owner != 1 - state.turn:
        parts.append(backgammon_text.score_lines(scores))
    if race:
        parts.append(backgammon_text.race_lines(race, may_double=answer["may_double"]))
    print(*map("\n".join, parts), sep="\n\n")


@app.command(context_settings=_TAKES_IDS)
def rollout(
    position: Annotated[str, typer.Argument(metavar="ID", help=_ID_HELP)],
    dice: _Dice = None,
    play: Annotated[
        list[str] | None, typer.Option(help="One for each play; by default the two best.")
    ] = None,
    games: Annotated[int, typer.Option(help="How many for each choice.")] = 324,
    ply: Annotated[int, typer.Option(help="The depth at which both sides play, 1 to 3.")] = 1,
    turns: Annotated[
        int | None, typer.Option(help="End each game on an estimate after so many rolls.")
    ] = None,
    seed: Annotated[int, typer.Option(help="Of the dice.")] = 0,
    cubeless: _Cubeless = False,
    weights: WeightsOption = None,
    json: JsonOption = False,
) -> None:
    """Play a position out many times, to compare plays or cube actions."""
    from agents.backgammon import rollouts
    from agents.backgammon.details import chances
    from agents.backgammon.lookahead import Search
    from games.backgammon.set_up import check_unfinished

    _check_arguments([position, *(dice or ())], None)
    state = _typed_state(position, dice)
    check_unfinished(state)
    leaders = Search(weights).rank_plays(state, 3, cubeless=cubeless, most=2) if state.dice else []
    with progress_bar("rollout") as show:
        rows = rollouts.roll_out(
            state,
            play or [each.play for each in leaders],
            trials=games,
            plies=ply,
            turns=rollouts.MAX_TURNS if turns is None else turns,
            seed=seed,
            cubeless=cubeless,
            weights=weights,
            progress=lambda done: show(done, "playing"),
        )
    judged = rollouts.cube_verdict(state, rows)
    answer = {
        "games": games,
        "ply": ply,
        "rows": [
            {"name": name, "equity": equity, "behind": behind, "chances": chances(outcomes)}
            for name, equity, behind, _, outcomes in rows
        ],
        "verdict": judged and judged.verdict,
        "is_sure": judged and judged.is_sure,
    }
    if json:
        print_json(answer)
    else:
        print(*backgammon_text.rollout_lines(answer), sep="\n")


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


def _typed_state(position: str | None, dice: list[str] | None) -> "State":
    """A Match ID may stand as a word of its own before the dice."""
    if dice and len(dice[0]) >= _MATCH_ID_LENGTH:
        position, dice = f"{position}:{dice[0]}", dice[1:]
    return _state(_Question(position, dice=" ".join(dice) if dice else None))


def _state(question: _Question) -> "State":
    from games.backgammon.ids import read_pasted_id

    text = question.position_id if question.id is None else question.id
    if text is None:
        raise InputError('"position_id" or "id" is missing')
    state = read_pasted_id(text)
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

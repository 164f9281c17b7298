"""`playground 2048`, with its commands `hint` and `bot`."""

import gc
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from games.core import InputError, Json
from games.core.errors import quoted
from games.twenty48 import Cells, SpawnRule, parse_board, parse_spawn_rule, position, rows_of, slide
from games.twenty48.board import legal_directions
from games.twenty48.notation import MAX_TEXT, board_from_rows
from games.twenty48.state import checked_spawn_rule
from playground.cli import contest
from playground.cli.batch import bounded_lines, open_text, print_json, run_batch
from playground.cli.options import CLASSIC_RULE, BatchOption, JsonOption, SpawnOption, WeightsOption

if TYPE_CHECKING:
    from agents.core import Agent, Budget

app = typer.Typer(help="2048 from the command line.")

_MAX_MILLISECONDS = 60_000

AgentOption = Annotated[
    str,
    typer.Option(
        metavar="NAME", help="default, ntuple, expectimax, monte-carlo, corner, greedy or random."
    ),
]
PlyOption = Annotated[
    int | None,
    typer.Option(metavar="N", help="Search this deep. Without it, the depth suits the board."),
]
MillisecondsOption = Annotated[
    float | None, typer.Option(metavar="N", help="Search as deep as N milliseconds allow.")
]

_WORDS = {"N": "up", "E": "right", "S": "down", "W": "left"}


class _Question(msgspec.Struct):
    board: list[list[int]] | str
    spawn: list[tuple[int, int]] | str | None = None


# A board may start with a hyphen, as options do.
@app.command(context_settings={"ignore_unknown_options": True})
def hint(
    board: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="BOARD",
            help='Rows of tiles, as in "2 2 0 0 / 0 4 0 0 / 0 0 0 0 / 0 0 0 8"; '
            "- reads standard input.",
        ),
    ] = None,
    spawn: SpawnOption = CLASSIC_RULE,
    agent: AgentOption = "default",
    ply: PlyOption = None,
    ms: MillisecondsOption = None,
    weights: WeightsOption = None,
    json: JsonOption = False,
    batch: BatchOption = None,
) -> None:
    """Value each direction."""
    if bool(board) == (batch is not None):
        raise InputError("give either a board (- reads it from standard input) or --batch FILE")
    if option := next((word for word in board or () if re.match("--?[a-zA-Z]", word)), None):
        raise InputError(f"no such option: {quoted(option)}")
    rule = parse_spawn_rule(spawn)
    cells = _read_board(" ".join(board)) if board else ()
    player, budget = _prepare_agent(agent, weights, ply, ms)
    if batch is not None:
        run_batch(batch, _Question, lambda asked: _advise(player, budget, *_pose(asked, rule)))
    elif json:
        print_json(_advise(player, budget, cells, rule))
    else:
        print(_describe(_advise(player, budget, cells, rule)))


@app.command()
def bot(
    agent: AgentOption = "default",
    ply: PlyOption = None,
    ms: MillisecondsOption = None,
    weights: WeightsOption = None,
) -> None:
    """Play as a contest bot: board lines in, one letter a line out."""
    from agents.twenty48.contestant import Contestant

    contestant = Contestant(*_prepare_agent(agent, weights, ply, ms))
    gc.freeze()  # Collecting through all of Numba's objects would stall a move.
    with open_text("-") as stream:
        for number, line in enumerate(bounded_lines(stream), start=1):
            try:
                if line is None:
                    raise InputError(f"a board has at most {MAX_TEXT} characters")
                if line.strip():
                    print(contestant.answer(parse_board(line)), flush=True)
            except InputError as error:
                raise InputError(f"line {number}: {error}") from None


app.command(context_settings={"allow_extra_args": True})(contest.contest)
app.command()(contest.starter)


def _prepare_agent(
    name: str, weights: Path | None, ply: int | None, ms: float | None
) -> tuple["Agent", "Budget"]:
    from agents.core import Budget, make_agent
    from agents.twenty48.expectimax import MAX_PLIES

    if ply is not None and not 1 <= ply <= MAX_PLIES:
        raise InputError(f"--ply must be 1 to {MAX_PLIES}")
    if ms is not None and not 0 < ms <= _MAX_MILLISECONDS:
        raise InputError(f"--ms must be above 0 and at most {_MAX_MILLISECONDS}")
    if weights is not None and name not in ("default", "ntuple"):
        raise InputError("--weights is for the agents default and ntuple")
    budget = Budget(ply) if ms is None else Budget(ply or MAX_PLIES, ms / 1000)
    return make_agent("2048", name, weights=weights), budget


def _read_board(text: str) -> Cells:
    if text == "-":
        with open_text(text) as stream:
            text = stream.read(MAX_TEXT + 1)
    return parse_board(text)


def _pose(asked: _Question, rule: SpawnRule) -> tuple[Cells, SpawnRule]:
    board, spawn = asked.board, rule if asked.spawn is None else asked.spawn
    return (
        parse_board(board) if isinstance(board, str) else board_from_rows(board),
        parse_spawn_rule(spawn) if isinstance(spawn, str) else checked_spawn_rule(spawn),
    )


def _advise(agent: "Agent", budget: "Budget", cells: Cells, rule: SpawnRule) -> Json:
    if not (legal := legal_directions(cells)):
        return {"best": None, "moves": {}}
    decision = agent.decide(position(cells, rule), budget)
    values = {candidate.action: candidate.value for candidate in decision.candidates}
    moves = {}
    for direction in values or legal:
        after, points = slide(cells, direction)
        value = values.get(direction, 0.0)
        moves[direction] = {"after": rows_of(after), "points": points, "value": value}
    return {
        "best": decision.action,
        "moves": moves,
        "values": decision.details.get("values"),
        "depth": decision.depth,
        "positions": decision.positions,
    }


def _describe(advice: Json) -> str:
    if advice["best"] is None:
        return "No tile can move."
    lines = [f"Best: {advice['best']} ({_WORDS[advice['best']]})"]
    lines += [
        f"{direction} {_WORDS[direction]:5} {move['value']:14,.1f}   scores {move['points']} now"
        for direction, move in advice["moves"].items()
    ]
    if advice["values"]:
        lines.append(
            f"Values: {advice['values']}, at {advice['depth']}-ply "
            f"over {advice['positions']:,} positions"
        )
    return "\n".join(lines)

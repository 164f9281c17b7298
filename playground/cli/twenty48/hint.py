"""`playground 2048 hint`"""

import re
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from games.core import InputError, Json
from games.core.errors import quoted
from games.twenty48 import Cells, SpawnRule, parse_board, parse_spawn_rule, position, rows_of, slide
from games.twenty48.board import legal_directions
from games.twenty48.notation import MAX_TEXT, board_from_rows
from games.twenty48.state import checked_spawn_rule
from playground.cli.batch import (
    BatchOption,
    JsonOption,
    WeightsOption,
    open_text,
    print_json,
    run_batch,
)
from playground.cli.twenty48 import options

if TYPE_CHECKING:
    from agents.core import Agent, Budget

_WORDS = {"N": "up", "E": "right", "S": "down", "W": "left"}


class _Question(msgspec.Struct):
    board: list[list[int]] | str
    spawn: list[tuple[int, int]] | str | None = None


def hint(
    board: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="BOARD",
            help='Rows of tiles, as in "2 2 0 0 / 0 4 0 0 / 0 0 0 0 / 0 0 0 8"; '
            "- reads standard input.",
        ),
    ] = None,
    spawn: options.SpawnOption = options.CLASSIC_RULE,
    agent: options.AgentOption = "default",
    ply: options.PlyOption = None,
    ms: options.MillisecondsOption = None,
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
    player, budget = options.prepare_agent(agent, weights, ply, ms)
    if batch is not None:
        run_batch(batch, _Question, lambda asked: _advise(player, budget, *_pose(asked, rule)))
    elif json:
        print_json(_advise(player, budget, cells, rule))
    else:
        print(_describe(_advise(player, budget, cells, rule)))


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

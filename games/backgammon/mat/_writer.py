"""Writes a transcript in the layout that GNU Backgammon writes and reads."""

import re

from games.backgammon.mat._illegal import marker_for
from games.backgammon.position import Position
from games.backgammon.state import Phase
from games.backgammon.transcript import UNFINISHED, PlayedGame, Transcript, Turn
from games.core import InputError

_COLUMN = 32


def write_mat(transcript: Transcript) -> str:
    """Raises InputError for what the format cannot hold."""
    if not transcript.games:
        raise InputError("no game has been finished, so there is nothing to write")
    if any(game.turns and not _opens(game.turns[0]) for game in transcript.games):
        raise InputError("a .mat file cannot hold a game from a set-up position")
    rules, (left, right) = transcript.rules, map(_plain_name, transcript.players)
    tags = {"Site": "Playground", "Player 1": left, "Player 2": right}
    if transcript.date:
        tags["EventDate"] = f"{transcript.date:%Y.%m.%d}"
    switches = {"Jacoby": rules.jacoby, "Beaver": rules.beavers}
    for name, on in (
        {"Crawford": _has_crawford_rule(transcript)} if rules.length else switches
    ).items():
        tags[name] = "On" if on else "Off"
    if not rules.cube:
        tags["CubeLimit"] = "1"
    if transcript.games[-1].result == UNFINISHED:
        tags["Unfinished"] = "On"
    lines = [f'; [{name} "{value}"]' for name, value in tags.items()]
    lines += ["", f" {rules.length} point match"]
    for number, game in enumerate(transcript.games, start=1):
        first, second = game.score_before
        scores = f" {f'{left} : {first}':{_COLUMN + 3}}  {right} : {second}"
        lines += ["", f" Game {number}", scores, *_game_lines(game)]
    return "\n".join(lines) + "\n"


def _has_crawford_rule(transcript: Transcript) -> bool:
    """Unless the first game with one player at match point had the cube."""
    match_point = transcript.rules.length - 1
    due = (game for game in transcript.games if game.score_before.count(match_point) == 1)
    return next((game.crawford for game in due), True)


def _opens(turn: Turn) -> bool:
    state = turn.state
    plain = state.position == Position() and state.cube == 1
    return plain and state.dice is not None and state.dice[0] != state.dice[1]


def _plain_name(name: str) -> str:
    """Readers split a line at colons, a name at a comma, and a tag at quotes."""
    return " ".join(re.sub(r'[:,;#"()\[\]]', " ", name).split()) or "Player"


def _game_lines(game: PlayedGame) -> list[str]:
    rows: list[list[str]] = []
    last = game.resignations[-1].state if game.resignations else None
    states = [*(turn.state for turn in game.turns[1:]), last]
    for turn, following in zip(game.turns, states, strict=False):
        if cell := _cell(turn):
            if not turn.action and following and following.turn != turn.seat:
                cell += f" {marker_for(following, turn.seat)}"
            if game.result.ending == "pass" and turn in game.turns[-2:]:
                # GNU Backgammon reads "Beavers" as taken, so one that is passed is a redouble.
                cell = cell.replace("Beavers", "Doubles")
            if not rows or rows[-1][1] or (turn.seat == 0 and rows[-1][0]):
                rows.append(["", ""])
            rows[-1][turn.seat] = cell
    winner, points = game.result[:2]
    wins = f" Wins {points} point{'s' * (points > 1)}"
    if game.result == UNFINISHED:
        return _numbered(rows)
    shares_line = bool(winner and rows and not rows[-1][1])
    if shares_line:
        rows[-1][1] = wins
    return _numbered(rows) + ([] if shares_line else [" " * (5 + winner * _COLUMN) + wins])


def _numbered(rows: list[list[str]]) -> list[str]:
    # Without the padding, GNU Backgammon reads the previous line's right column again.
    return [f"{n:3}) {left:{_COLUMN - 1}} {right}" for n, (left, right) in enumerate(rows, start=1)]


def _cell(turn: Turn) -> str:
    state = turn.state
    if state.dice:
        steps = (f"{origin}/{target}{'*' * hit}" for origin, target, hit in turn.steps)
        return " ".join([f"{max(state.dice)}{min(state.dice)}:", *steps])
    if state.phase is Phase.ROLL:
        return f" Doubles => {2 * state.cube}" if turn.action == "double" else ""
    if turn.action == "beaver":
        return f" Beavers => {4 * state.cube}"
    if turn.action == "pass":
        return " Drops"
    return " Takes" if state.phase is Phase.DOUBLED else ""

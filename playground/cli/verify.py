"""`playground verify`"""

import contextlib
import sys
from pathlib import Path
from typing import Annotated

import typer

from games.core import InputError, add_game_file
from games.core import record as records
from games.core.errors import quoted
from games.core.replay import ReplayError
from playground.cli.batch import print_json, read_bytes
from playground.cli.options import JsonOption

_FORFEITS = {
    "time": "player %(seat)d ran out of time",
    "left": "player %(seat)d gave up",
    "awarded": "the host awarded the game",
    "stopped": "the host stopped the game",
}


def verify(
    file: Annotated[Path, typer.Argument(help="An exported game; - is standard input.")],
    json: JsonOption = False,
    game: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The Python file with the game's rules.")
    ] = None,
) -> None:
    """Replay an exported game and check its dice or tiles against the committed seed.

    Exits with 0 if all agrees, 1 if the record contradicts itself, and 2 if it cannot be read.
    """
    record = records.read_record(read_bytes(str(file), records.MAX_RECORD_BYTES + 1))
    if game and (name := add_game_file(game)) != record.game:
        raise InputError(
            f"{game} holds the game {name}, but the record is of {quoted(record.game)}"
        )
    try:
        with contextlib.redirect_stdout(sys.stderr):
            found = records.verify(record)
    except ReplayError as error:
        doubt = ", unless the game's file has changed since" if record.fingerprint else ""
        if json:
            print_json({"verified": False, "reason": f"{error}{doubt}"})
        else:
            print(f"NOT verified: {error}{doubt}")
        raise typer.Exit(1) from None
    if json:
        facts = {"steps": found.steps, "draws": found.draws, "outcome": found.outcome}
        print_json(
            {"verified": True, "seed_hash": record.seed_hash, "practice": record.practice, **facts}
        )
        return
    if found.draws:
        chance = f"all {found.draws} draws follow from the seed"
        print(f"Verified: {found.steps} legal steps, and {chance}.")
        print(f"Seed hash: {record.seed_hash} (compare it with the one shown at the start)")
    else:
        print(f"Verified: {found.steps} legal steps, and nothing was left to chance.")
    print(f"Score: {' - '.join(map(str, found.outcome.scores))}")
    if record.forfeit and len(found.outcome.scores) == 2:
        winner = found.outcome.winner
        won = "There is no winner" if winner is None else f"Player {winner + 1} wins"
        print(f"{won}: {_FORFEITS[record.forfeit.reason] % {'seat': record.forfeit.seat + 1}}.")
    if record.practice:
        print("This was a practice game.")

"""`playground backgammon analyze`"""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from games.core import InputError, Json
from games.core.errors import quoted
from playground.cli.batch import print_json
from playground.cli.options import JsonOption, WeightsOption
from playground.cli.streams import progress_bar
from playground.coach.matching import is_part, seat_among, trace_of

if TYPE_CHECKING:
    from agents.backgammon.review.ratings import Rating
    from agents.backgammon.review.report import Moment, Report
    from games.backgammon.transcript import Transcript

_FILES_HELP = "Files, or folders of .mat, .sgf and .txt files; - is standard input."
_SUFFIXES = (".mat", ".sgf", ".txt", ".xg")


@dataclass(frozen=True, eq=False)
class _Rated:
    path: Path
    transcript: "Transcript"
    trace: str
    seat: int
    rating: "Rating"

    def is_in(self, other: "_Rated") -> bool:
        ours, theirs = self.transcript, other.transcript
        if ours.rules.length != theirs.rules.length or self.trace not in other.trace:
            return False
        return is_part(self.trace, other.trace) or ours.fingerprint == theirs.fingerprint


def analyze(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help=_FILES_HELP)],
    ply: Annotated[int, typer.Option(min=1, max=4, help="Depth; 1 is the bare network.")] = 3,
    player: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="List this player's errors, and PR over time."),
    ] = None,
    save_for: Annotated[
        str | None,
        typer.Option(
            metavar="CODE", help="Add to the coach's pages of this recovery code's owner."
        ),
    ] = None,
    weights: WeightsOption = None,
    json: JsonOption = False,
) -> None:
    """Review matches in .mat or .sgf files: errors, luck and PR."""
    from agents.backgammon.review.judge import Judge
    from agents.backgammon.review.report import review
    from playground.cli import review_text
    from playground.cli.saving import saver_for

    paths, judge = [path for given in files for path in _expand(given)], Judge(weights)
    save = saver_for(save_for, player or "") if save_for else None
    rated, failed = list[_Rated](), False
    for path in paths:
        try:
            data, transcript, seat = _read(path, player)
            with progress_bar(path.name) as show:
                report = review(transcript, judge, ply, lambda done: show(done, "reviewing"))
            if save:
                save(data, report)
        except InputError as error:
            if len(paths) == 1:
                raise InputError(f"{path}: {error}") from None
            failed = True
            _print_failure(path, error, json)
            continue
        for note in report.notes:
            print(f"playground: {path}: note: {note}", file=sys.stderr)
        if json:
            print_json({"file": str(path), **_as_json(report)})
        else:
            print(*review_text.report_lines(report, judge, seat), "", sep="\n", flush=True)
        if seat is not None:
            rated.append(_Rated(path, transcript, trace_of(transcript), seat, report.ratings[seat]))
    history = [(each.transcript, each.seat, each.rating) for each in _each_match_once(rated)]
    if len(history) > 1 and not json:
        print(*review_text.history_lines(history), sep="\n")
    if failed:
        raise typer.Exit(2)


def _each_match_once(rated: list[_Rated]) -> list[_Rated]:
    """Of the files that hold the same match or parts of it, the longest counts."""
    counted: list[_Rated] = []
    for each in sorted(rated, key=lambda each: -len(each.trace)):
        if twin := next((other.path for other in counted if each.is_in(other)), None):
            note = f"{twin} is this match; it counts once"
            print(f"playground: {each.path}: note: {note}", file=sys.stderr)
        else:
            counted.append(each)
    return sorted(counted, key=rated.index)


def _expand(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    if found := sorted(each for each in path.glob("*") if each.suffix.lower() in _SUFFIXES):
        return found
    raise InputError(f"{path} holds no .mat or .sgf files")


def _read(path: Path, player: str | None) -> tuple[bytes, "Transcript", int | None]:
    from games.backgammon.mat import MAX_FILE_BYTES, read_mat

    try:
        with sys.stdin.buffer if str(path) == "-" else path.open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from None
    transcript = read_mat(data, path.name)
    seat = seat_among(transcript.players, [player]) if player else None
    if player and seat is None:
        left, right = map(quoted, transcript.players)
        raise InputError(f"{quoted(player)} is not one of {left} and {right}")
    return data, transcript, seat


def _print_failure(path: Path, error: InputError, json: bool) -> None:
    if json:
        print_json({"file": str(path), "error": str(error)})
    else:
        print(f"playground: {path}: {error}", file=sys.stderr)


def _as_json(report: "Report") -> Json:
    games = [
        msgspec.structs.asdict(game) | {"ratings": list(map(_rating_json, game.ratings))}
        for game in report.games
    ]
    unfinished = None if report.games[-1].points else {"ratings": games.pop()["ratings"]}
    listed = {
        "unfinished_game": unfinished,
        "decisions": [_moment_json(moment) for moment in report.moments if moment.counts],
        "resignations": list(map(_moment_json, report.resignations)),
    }
    summary = msgspec.structs.asdict(report)
    del summary["moments"]
    ratings = list(map(_rating_json, report.ratings))
    return summary | {"ratings": ratings, "games": games} | listed


def _moment_json(moment: "Moment") -> Json:
    fields = {
        name: getattr(moment, name) for name in ("game", "move", "seat", "id", "loss", "luck")
    }
    return fields | {"played": moment.decision.action, "best": moment.decision.candidates[0].action}


def _rating_json(rating: "Rating") -> Json:
    tallies = {"checker": rating.checker, "cube": rating.cube}
    parts = {name: msgspec.structs.asdict(each) | {"pr": each.pr} for name, each in tallies.items()}
    return msgspec.structs.asdict(rating) | parts | {"pr": rating.overall.pr}

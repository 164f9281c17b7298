"""From a file's bytes to a transcript: the rules in force, the score and each game's result."""

import contextlib
import datetime
import math
import re
from dataclasses import replace

from games.backgammon.mat._referee import Referee
from games.backgammon.mat._sgf import is_sgf, read_sgf, without_analysis
from games.backgammon.mat._sheets import Cell, MatError, Sheet, Sheets, read_sheets
from games.backgammon.state import GameResult, Rules, State
from games.backgammon.transcript import UNFINISHED, PlayedGame, Transcript
from games.core import InputError
from games.core.errors import quoted
from games.core.files import decode_text
from games.core.phrases import Phrase, plural_phrase

MAX_MAT_BYTES = 256 << 10
MAX_FILE_BYTES = 16 << 20
"""An analysed .sgf file takes up to 250 kB a game."""

_XG_ADVICE = Phrase(
    "this is eXtreme Gammon's own format. Open it there, export it from the File menu as a "
    "Jellyfish match (.mat), and use that file"
)
# Writers start the left column within 7 characters, and the right one beyond 30.
_MIDDLE = 16
_RESULTS = ("wins", "loses", "resigns")
# Backgammon Galaxy writes a money game as a match of one of these lengths.
_GALAXY_MONEY = (8, 16)


def read_mat(data: bytes, name: str = "") -> Transcript:
    """Reads a .mat or .sgf file, and checks every play and score. `name` is the file's.

    Raises InputError, mostly a MatError.
    """
    if data.startswith(b"RGMH") or name.lower().endswith((".xg", ".xgp")):
        raise InputError(_XG_ADVICE)
    if len(data) > MAX_FILE_BYTES or len(data := without_analysis(data)) > MAX_MAT_BYTES:
        raise InputError(
            "a match file has at most %(plain)s kB, or %(analysed)s MB with an analysis in it",
            plain=MAX_MAT_BYTES >> 10,
            analysed=MAX_FILE_BYTES >> 20,
        )
    text = decode_text(data)
    sheets = read_sgf(text) if is_sgf(text) else read_sheets(text)
    if sheets.length is None:
        raise InputError("this is not a .mat file: it has no line such as '7 point match'")
    if not sheets.games:
        raise InputError("the file ends before game 1")
    if (variation := sheets.tags.get("variation", "backgammon")).lower() != "backgammon":
        raise InputError("only backgammon can be read, not %s", quoted(variation))
    aligned = bool(re.search(r"\S(?:[^\S\r\n]{3}|\t)[^\S\r\n]*\S", text))
    if _is_galaxy_money(sheets):
        read = _Match(replace(sheets, length=0), aligned, jacoby=True, cap=sheets.length).read()
        note = Phrase(
            "a single game to %s points is read as money play with the Jacoby rule", sheets.length
        )
        return read._replace(notes=(*read.notes, note))
    try:
        return _Match(sheets, aligned, jacoby=_is_on(sheets, "jacoby")).read()
    except MatError as error:
        if sheets.length or "jacoby" in sheets.tags:
            raise
        return _read_with_jacoby(sheets, aligned, error)


def _is_galaxy_money(sheets: Sheets) -> bool:
    galaxy = "galaxy" in sheets.tags.get("site", "").lower()
    scores = [game.score for game in sheets.games]
    return galaxy and sheets.length in _GALAXY_MONEY and scores == [(0, 0)]


def _read_with_jacoby(sheets: Sheets, aligned: bool, without: MatError) -> Transcript:
    """GNU Backgammon does not write whether the rule applied; only the scoring shows it."""
    try:
        read = _Match(sheets, aligned, jacoby=True).read()
    except MatError as error:
        raise max(without, error, key=lambda each: each.place.line) from None
    note = Phrase("a gammon counts single, so the Jacoby rule is taken to apply")
    return read._replace(notes=(*read.notes, without.place.with_fault(note)))


def _is_on(sheets: Sheets, tag: str, default: str = "off") -> bool:
    return sheets.tags.get(tag, default).lower() in ("on", "true", "yes")


def _date(sheets: Sheets) -> datetime.date | None:
    if found := re.fullmatch(r"(\d{4})[./-](\d\d?)[./-](\d\d?)", sheets.tags.get("eventdate", "")):
        with contextlib.suppress(ValueError):
            return datetime.date(*map(int, found.groups()))
    return None


def _has_beaver(sheet: Sheet) -> bool:
    kinds = " ".join(cell.kind for cell in sheet.cells)
    return "beaver" in kinds or "double double" in kinds


class _Match:
    """`cap` is the most points that the writer gives for a money game."""

    def __init__(self, sheets: Sheets, aligned: bool, *, jacoby: bool, cap: int = 0) -> None:
        self._sheets, self._aligned, self._cap = sheets, aligned, cap
        self._length = sheets.length or 0
        beavers = _is_on(sheets, "beaver") or any(map(_has_beaver, sheets.games))
        cube = sheets.tags.get("cubelimit") != "1"
        money = Rules(0, len(sheets.games), cube, jacoby and cube, beavers)
        self._rules = Rules(self._length, cube=cube) if self._length else money
        self._names = sheets.games[0].names or ("", "")
        self._games: list[PlayedGame] = []
        self._notes: list[str] = []

    def read(self) -> Transcript:
        sheets = self._sheets.games
        for sheet, following in zip(sheets, [*sheets[1:], None], strict=True):
            if following or sheet.cells or not self._games:
                self._games.append(self._play(sheet, following))
        left, right = self._games[-1].score_after
        if max(left, right) < self._length:
            note = Phrase(
                "the record stops at %(left)s-%(right)s, before the match is won",
                left=left,
                right=right,
            )
            self._notes.append(sheets[-1].end.with_fault(note))
        games, notes = tuple(self._games), tuple(self._notes)
        return Transcript(self._names, self._rules, games, _date(self._sheets), notes)

    def _play(self, sheet: Sheet, following: Sheet | None) -> PlayedGame:
        score, swap = self._checked_score(sheet), self._swap(sheet)
        crawford = self._is_crawford(sheet, score)
        start = State(self._rules, score=score, crawford=crawford, game_number=sheet.start.game)
        referee = Referee(start, self._names)
        actions = [cell for cell in sheet.cells if cell.kind not in _RESULTS]
        for index, cell in enumerate(actions):
            column = cell.column
            if index == 0 and column is None:
                column = int(len(actions) > 1 or cell.indent > _MIDDLE)
            seat = None if column is None else column ^ swap
            try:
                referee.take(cell, seat, last=cell is actions[-1])
            except MatError as error:
                if following or cell is not sheet.cells[-1]:
                    raise
                raise MatError(
                    cell.place, Phrase("the record is cut off, or %(fault)s", fault=error.fault)
                ) from None
        self._notes += referee.notes
        result = self._result(referee.state, sheet, following)
        return PlayedGame(
            score, crawford, tuple(referee.turns), result, referee.resignations(result)
        )

    def _swap(self, sheet: Sheet) -> int:
        return int(sheet.names != self._names and sheet.names == self._names[::-1])

    def _score(self, sheet: Sheet) -> tuple[int, int]:
        return sheet.score[::-1] if self._swap(sheet) else sheet.score

    def _checked_score(self, sheet: Sheet) -> tuple[int, int]:
        if sheet.names is None:
            raise MatError(sheet.end, Phrase("the record is cut off"))
        score = self._score(sheet)
        due = self._games[-1].score_after if self._games else score
        if self._length and max(due) >= self._length:
            raise MatError(sheet.start, Phrase("the match is already over"))
        if score != due:
            fault = Phrase(
                "the score is given as %s-%s, but the games so far make it %s-%s", *score, *due
            )
            raise MatError(sheet.start, fault)
        return score

    def _is_crawford(self, sheet: Sheet, score: tuple[int, int]) -> bool:
        match_point = self._length - 1
        if score.count(match_point) != 1 or not _is_on(self._sheets, "crawford", "on"):
            return False
        if self._games:
            return match_point not in self._games[-1].score_before
        if sheet.crawford is not None:
            return sheet.crawford
        if any(cell.kind == "double" for cell in sheet.cells):
            return False
        note = Phrase("with no double in it, this is taken as the Crawford game")
        self._notes.append(sheet.start.with_fault(note))
        return True

    def _result(self, state: State, sheet: Sheet, following: Sheet | None) -> GameResult:
        wins = next((cell for cell in sheet.cells if cell.kind == "wins"), None)
        if wins is None:
            return state.result or self._unfinished(sheet, following)
        if state.result:
            self._check_points(state, state.result, wins)
            return state.result
        winner = self._winner(state, wins, following, self._swap(sheet))
        points = self._resigned_points(state, wins, winner, following)
        return GameResult(winner, points, min(math.ceil(points / state.cube), 3), "resignation")

    def _unfinished(self, sheet: Sheet, following: Sheet | None) -> GameResult:
        if following or not (sheet.cells or _is_on(self._sheets, "unfinished")):
            raise MatError(sheet.end, Phrase("the record is cut off: the game has no result"))
        note = Phrase("the game has no result, and is read as far as it goes")
        self._notes.append(sheet.end.with_fault(note))
        return UNFINISHED

    def _check_points(self, state: State, result: GameResult, wins: Cell) -> None:
        written = wins.number or 0
        # Some writers cap the last game's points at what the match needed.
        before = state.score[result.winner] - result.points
        if written == result.points or 0 < self._length <= before + min(written, result.points):
            return
        fault = Phrase(
            "the game is worth %(points)s, not %(points2)s", points=result.points, points2=written
        )
        if not 0 < self._cap == written < result.points:
            raise MatError(wins.place, fault)
        self._notes.append(wins.place.with_fault(fault))

    def _resigned_points(
        self, state: State, wins: Cell, winner: int, following: Sheet | None
    ) -> int:
        written, cube = wins.number or 0, state.cube
        if written in (cube, 2 * cube, 3 * cube):
            return written
        fault = plural_phrase(
            "nobody can resign %(points)s point with the cube at %(cube)s",
            "nobody can resign %(points)s points with the cube at %(cube)s",
            written,
            points=written,
            cube=cube,
        )
        if not written:
            raise MatError(wins.place, fault)
        if following and self._score(following)[winner] == state.score[winner] + written:
            # The players went on from that score.
            self._notes.append(wins.place.with_fault(Phrase("%s, but the score stood", fault)))
            return written
        if not following and 0 < self._length <= state.score[winner] + written:
            # Backgammon Studio writes thousands of points for a match that was abandoned.
            points = min(written, max(3 * cube, self._length))
        else:
            points = cube * min(max(written // cube, 1), 3)
        if points != written:
            note = Phrase("%(points)s points are counted as %(most)s", points=written, most=points)
            self._notes.append(wins.place.with_fault(note))
        return points

    def _winner(self, state: State, wins: Cell, following: Sheet | None, swap: int) -> int:
        """Who won by resignation. Columns shift, so the scores speak first."""
        if following and following.names:
            seats = [seat for seat in (0, 1) if self._score(following)[seat] > state.score[seat]]
        else:
            needed = self._length - (wins.number or 0)
            seats = [seat for seat in (0, 1) if wins.text and state.score[seat] >= needed]
        if len(seats) == 1:
            return seats[0]
        if wins.column is None and not self._aligned:
            raise MatError(
                wins.place, Phrase("the columns have lost their spacing, so who won is unclear")
            )
        return (int(wins.indent > _MIDDLE) if wins.column is None else wins.column) ^ swap

"""Splits a .mat file's text into games and their cells. It knows no rules."""

import itertools
import re
import unicodedata
from dataclasses import dataclass, field
from typing import NamedTuple

from games.backgammon.mat._illegal import Counts, counts_in
from games.core import InputError
from games.core.errors import quoted
from games.core.phrases import Phrase

_MAX_LINE = 400
_NO_ROLL = "00:"  # Backgammon Studio's, for a player who resigns before rolling
_TAG = re.compile(r';\s*\[([^"]+)"(.*)"\s*\]')
_LENGTH = re.compile(r"(?i)([0-9]{1,4})[ -]points? match")
_GAME = re.compile(r"(?i)game [0-9]{1,4}")
_SCORES = re.compile(r"(.*?) ?: ?([0-9]{1,6}) (.*?) ?: ?([0-9]{1,6})")
# As in "Ida,1712", "Ida, 1712.5/340" and "Ida (1712)".
_RATING = re.compile(r"(?<=.)(?:, ?[0-9]{1,4}(?:[./][0-9]+){0,2}| ?\([0-9]{3,4}(?:\.[0-9]+)?\))$")
_MOVE_NUMBER = re.compile(r"\s*([0-9]{1,4})[).]")
_CUBE = r"(?: ?(?:==?>|to) ?(?P<number>[0-9]{1,5}))?"
_POINTS = r" (?P<number>[0-9]{1,6}) points?(?P<text> and the match)?"
_KINDS = {
    "roll": (r"[0-9]{2}:", r"(?P<text>.*)"),
    "double": ("doubles", _CUBE),
    "beaver": ("beavers", _CUBE),
    "raccoon": ("raccoons", _CUBE),
    "take": ("takes|accepts", ""),
    "pass": ("drops|passes|rejects", ""),
    "wins": ("wins", _POINTS),
    # Backgammon Galaxy repeats the move's number before it.
    "loses": (r"(?:[0-9]{1,4}\)\s+)?(?:losses|loses)", _POINTS),
    "resigns": ("resigned|resigns?", "(?: game| match| normal| gammon| backgammon)?"),
}
_HEADS = re.compile(
    r"(?i)(?<![\w/])(?:{})".format("|".join(f"(?P<{k}>{head})" for k, (head, _) in _KINDS.items()))
)


class Place(NamedTuple):
    """`game` and `move` are 0 before the first. An .sgf file has no `line`."""

    game: int
    move: int
    line: int

    def with_fault(self, fault: str) -> Phrase:
        named = self._asdict() | {"fault": fault}
        if not self.line and self.move:
            return Phrase("game %(game)d, move %(move)d: %(fault)s", **named)
        if not self.line:
            return Phrase("game %(game)d: %(fault)s", **named)
        if self.move:
            return Phrase("game %(game)d, move %(move)d, line %(line)d: %(fault)s", **named)
        if self.game:
            return Phrase("game %(game)d, line %(line)d: %(fault)s", **named)
        return Phrase("line %(line)d: %(fault)s", **named)


class MatError(InputError):
    """A fault at one `place` in a file: its `game`, `move` and `line`."""

    def __init__(self, place: Place, fault: str) -> None:
        super().__init__(place.with_fault(fault))
        self.place, self.fault = place, fault


class Cell(NamedTuple):
    """One column's part of a line. `column` is None if the cell has the line to itself."""

    place: Place
    kind: str
    head: str
    text: str
    number: int | None
    column: int | None
    indent: int
    stood: Counts | None = None
    """The checkers after an illegal play."""


@dataclass
class Sheet:
    """One game. `start` is its line of names and scores, and `end` its last line."""

    start: Place
    end: Place
    names: tuple[str, str] | None = None
    score: tuple[int, int] = (0, 0)
    cells: list[Cell] = field(default_factory=list)
    crawford: bool | None = None
    """None if the file does not say."""


@dataclass
class Sheets:
    length: int | None = None
    tags: dict[str, str] = field(default_factory=dict)
    games: list[Sheet] = field(default_factory=list)


def read_sheets(text: str) -> Sheets:
    """Raises MatError. Whatever stands above `N point match` and is no tag is passed over."""
    sheets = Sheets()
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text.rstrip("\x1a\0")), start=1):
        game = sheets.games[-1] if sheets.games else None
        place = game.end._replace(line=number) if game else Place(0, 0, number)
        words = " ".join(line.split())
        if words.startswith((";", "#")):
            _read_comment(sheets, words[:_MAX_LINE], place)
        elif length := _LENGTH.fullmatch(words):
            if game:
                raise MatError(
                    place, Phrase("a second match starts; save each in a file of its own")
                )
            sheets.length = int(length[1])
        elif words and sheets.length is not None:
            _read_line(sheets, line.rstrip().expandtabs(), words, place)
    return sheets


def _read_comment(sheets: Sheets, words: str, place: Place) -> None:
    if tag := _TAG.fullmatch(words):
        sheets.tags[tag[1].strip().lower()] = tag[2].strip()
    elif re.match(r"(?i); ?set pos", words):
        raise MatError(place, Phrase("a game from a set-up position cannot be read"))


def _read_line(sheets: Sheets, line: str, words: str, place: Place) -> None:
    if len(line) > _MAX_LINE:
        raise MatError(
            place, Phrase("a line has at most %(max_line)s characters", max_line=_MAX_LINE)
        )
    if _GAME.fullmatch(words):
        place = Place(len(sheets.games) + 1, 0, place.line)
        sheets.games.append(Sheet(place, place))
    elif not sheets.games:
        raise MatError(place, Phrase("expected 'Game 1', not %(words)s", words=quoted(words)))
    elif (game := sheets.games[-1]).names:
        _read_cells(game, line, place)
    elif (scores := _SCORES.fullmatch(words)) and not re.match(r"[0-9]+\) ", words):
        game.names = plain_name(scores[1]), plain_name(scores[3])
        game.score = int(scores[2]), int(scores[4])
        game.start = game.end = place
    else:
        raise MatError(
            place,
            Phrase("expected names and scores as in 'Ada : 0  Bo : 0': %s", quoted(words)),
        )


def plain_name(written: str) -> str:
    """Without a rating, and without control characters, since it may reach a terminal."""
    composed = unicodedata.normalize("NFC", written)
    name = "".join(each for each in composed if unicodedata.category(each) != "Cc")
    return _RATING.sub("", name).strip()


def _read_cells(game: Sheet, line: str, place: Place) -> None:
    numbered = _MOVE_NUMBER.match(line)
    start = numbered.end() if numbered else 0
    place = place._replace(move=int(numbered[1])) if numbered else place
    heads = list(_HEADS.finditer(line, start))
    if stray := line[start : heads[0].start() if heads else None].strip():
        raise MatError(place, Phrase("cannot read %(stray)s", stray=quoted(stray)))
    if place.move > game.end.move + 1 and any(head["roll"] for head in heads):
        raise MatError(place, Phrase("move %(move)s is missing", move=game.end.move + 1))
    for column, (head, following) in enumerate(itertools.zip_longest(heads, heads[1:])):
        kind, rest = str(head.lastgroup), line[head.end() : following and following.start()]
        if not (found := re.fullmatch(_KINDS[kind][1], re.sub(r"\s+", " ", rest).rstrip(), re.I)):
            raise MatError(
                place, Phrase("cannot read %(head)s", head=quoted(head[0] + rest.rstrip()))
            )
        if head[0] == _NO_ROLL and not found["text"].strip("? "):
            kind = "resigns"
        text, number = (found.groupdict().get(name) or "" for name in ("text", "number"))
        values = text.strip(), int(number) if number else None
        side = column if len(heads) > 1 and column < 2 else None
        game.cells.append(
            Cell(place, kind, head[0], *values, side, head.start(), counts_in(values[0]))
        )
    game.end = place

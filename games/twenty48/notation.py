"""Boards and spawn rules as text: written as the contest does, read as people type them."""

import math
import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction

from games.core import InputError, InvalidSettings
from games.core.errors import quoted
from games.core.phrases import Phrase
from games.twenty48.board import MAX_SIZE, MIN_SIZE, Cells, is_tile, rows_of
from games.twenty48.state import SpawnRule, checked_spawn_rule

MAX_TEXT = 4096
MAX_TYPED_EXPONENT = 99

_CONTEST_LINE = re.compile(r"\((?:\[[0-9]{1,30}(?:, [0-9]{1,30})*\],?)+\)\s*")
_LABEL = re.compile(r"""^\s*\{?\s*["']?(?:input|board|grid)["']?\s*[:=]""", re.IGNORECASE)
# The contest client's lines below a board, and NumPy's note after one.
_REMARK = re.compile(r"^ *(?:Round|Rule|Key):.*$|, *dtype=\w+", re.MULTILINE)
_THOUSANDS = re.compile(r"\b[0-9]{1,3}([,.])[0-9]{3}(?:\1[0-9]{3})*\b")
_BRACKETED = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
_BORDER = re.compile(r"```\w*|(?=.*(?:---|[+=─━═]))[-+=|:\s─-╿]*")
_BAR = re.compile(r"[│┃║]")
_SEPARATOR = re.compile(r"[,;|\t]")
_BLANK = re.compile(r"|[-._*x·–—]+|null|none", re.IGNORECASE)
_NUMBER = re.compile(r"([0-9]{1,30})(?:\.0*)?([kK]?)")
_PAIR = re.compile(r"([0-9]{1,9})\s*[,:=]\s*([0-9]{0,9}\.[0-9]{1,6}|[0-9]{1,9})\s*%?")


def format_board(cells: Cells) -> str:
    """The line that a contest bot receives, without its line end."""
    return f"({','.join(map(str, rows_of(cells)))})"


def format_spawn_rule(rule: SpawnRule) -> str:
    return f"[{','.join(f'({tile},{weight})' for tile, weight in rule)}]"


def parse_board(text: str) -> Cells:
    """Read a contest line, nested lists, a drawn or pasted table, or all cells in one row.

    Rows end at a line end, `/`, `;` or `|`. An empty cell is 0, `.`, `-`, `_`, or nothing
    between two separators. Raises InputError.
    """
    _check_length(text, Phrase("board"))
    if _CONTEST_LINE.fullmatch(text):
        rows = [list(map(int, row.split(","))) for row in _BRACKETED.findall(text)]
    else:
        rows = [list(map(_read_cell, row)) for row in _split_table(_row_texts(_board_text(text)))]
    if len(rows) == 1:
        rows = _fold_row(rows[0])
    return board_from_rows(rows)


def board_from_rows(rows: Sequence[Sequence[int]]) -> Cells:
    """Check that the rows make a board. Raises InputError."""
    if not MIN_SIZE <= len(rows) <= MAX_SIZE:
        raise InputError(
            "a board has %(least)s to %(most)s rows, not %(rows)s",
            least=MIN_SIZE,
            most=MAX_SIZE,
            rows=len(rows),
        )
    for number, row in enumerate(rows, start=1):
        if len(row) != len(rows):
            raise InputError(
                "a board of %(rows)s rows needs %(rows2)s cells in each, but row %(number)s has "
                "%(row)s",
                rows=len(rows),
                rows2=len(rows),
                number=number,
                row=len(row),
            )
        for column, tile in enumerate(row, start=1):
            if tile.bit_length() > MAX_TYPED_EXPONENT + 1:
                raise InputError(
                    "row %(number)s has a tile above 2^%(most)s",
                    number=number,
                    most=MAX_TYPED_EXPONENT,
                )
            if tile and not is_tile(tile):
                raise InputError(
                    "row %(number)s has %(tile)s in column %(column)s, "
                    "but tiles are 2, 4, 8 and so on",
                    number=number,
                    tile=tile,
                    column=column,
                )
    return tuple(tile for row in rows for tile in row)


def parse_spawn_rule(text: str) -> SpawnRule:
    """Read `[(2,9),(4,1)]`, `2:9 4:1`, `2=90%, 4=10%` or `{2: 0.9, 4: 0.1}`.

    A plain list such as `[2, 2, 2, 2, 4]` gives each entry the weight 1. Raises InputError.
    """
    _check_length(text, Phrase("spawn rule"))
    tidy = _tidy(text).replace('"', "").replace("'", "")
    groups = _BRACKETED.findall(tidy)
    nested = bool(re.search(r"[\[({]\s*[\[({]", tidy))
    if nested or len(groups) > 1 or re.search("[:=]", tidy) or tidy.strip().startswith("("):
        pairs, rest = _PAIR.findall(tidy), _PAIR.sub("", tidy)
    else:
        pairs = [(tile, "1") for tile in re.findall(r"[0-9]{1,9}", tidy)]
        rest = re.sub(r"[0-9]{1,9}\b", "", tidy)
    crowded = nested and len(pairs) != len(groups)
    if not pairs or crowded or not re.fullmatch(r"[\s,;\[\](){}]*", rest):
        raise InvalidSettings(
            "%s is not a spawn rule; write tiles and weights as in [(2,9),(4,1)]", quoted(text)
        )
    scale = math.lcm(*(Fraction(weight).denominator for _, weight in pairs))
    return checked_spawn_rule((int(tile), int(Fraction(weight) * scale)) for tile, weight in pairs)


def _check_length(text: str, what: str) -> None:
    if len(text) > MAX_TEXT:
        raise InputError("a %(what)s has at most %(most)s characters", what=what, most=MAX_TEXT)


def _tidy(text: str) -> str:
    """Drop what copying adds: invisible marks, odd spaces, a label, surrounding quotes."""
    text = "".join(c for c in text if unicodedata.category(c) != "Cf")
    text = unicodedata.normalize("NFKC", re.sub("[\u2018-\u201f]", "'", text))
    return _BAR.sub("|", _LABEL.sub("", text))


def _board_text(text: str) -> str:
    """Of the contest client's output, the `Input:` line is enough."""
    text = _REMARK.sub("", _tidy(text))
    return _THOUSANDS.sub(_ungrouped, text.rpartition("\nInput:")[2])


def _ungrouped(match: re.Match[str]) -> str:
    """A tile such as 16,384 or 16.384 is never a row: its groups of digits are not all tiles."""
    digits = match[0].replace(match[1], "")
    return digits if len(digits) <= 30 and digits[0] != "0" and is_tile(int(digits)) else match[0]


def _row_texts(text: str) -> list[str]:
    bracketed = _BRACKETED.findall(text)
    if bracketed and re.search("[0-9]", _BRACKETED.sub("", text)):
        raise InputError("the board's brackets do not match")
    if len(bracketed) > 1:
        return bracketed
    text = (bracketed[0] if bracketed else text).replace("\\n", "\n")
    rows = [row for row in text.splitlines() if row.strip(" ")]
    rows = [row for row in rows if not _BORDER.fullmatch(row.strip())]
    if len(rows) == 1:
        row_end = next((mark for mark in "/;|" if mark in rows[0]), "\n")
        return [row for row in rows[0].split(row_end) if row.strip()]
    return rows


def _split_table(rows: list[str]) -> list[list[str]]:
    """Blanks between separators are cells if that makes a square, and padding otherwise."""
    rows = [re.sub(r"""["'`]""", "", row) for row in rows]
    fields = [_SEPARATOR.split(row.strip(" ").removeprefix("|").removesuffix("|")) for row in rows]
    if all(len(row) == len(rows) and " " not in "".join(map(str.strip, row)) for row in fields):
        return fields
    words = [_SEPARATOR.sub(" ", row).split() for row in rows]
    return [row for row in words if row]


def _read_cell(word: str) -> int:
    word = word.strip()
    if _BLANK.fullmatch(word):
        return 0
    if not (match := _NUMBER.fullmatch(word)):
        raise InputError("%s is not a tile; write numbers, with 0 for an empty cell", quoted(word))
    return int(match[1]) * (1024 if match[2] else 1)


def _fold_row(cells: list[int]) -> list[list[int]]:
    if math.isqrt(len(cells)) ** 2 != len(cells) or len(cells) < MIN_SIZE**2:
        raise InputError("a square board has 4, 9, 16, 25 and so on cells, not %s", len(cells))
    return rows_of(tuple(cells))

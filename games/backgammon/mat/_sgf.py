"""Splits GNU Backgammon's .sgf into the same games and cells as a .mat file. It knows no rules."""

import itertools
import re
from collections.abc import Iterator

from sgfmill import sgf_grammar

from games.backgammon.kernels import BAR, OFF
from games.backgammon.mat._illegal import Counts
from games.backgammon.mat._sheets import Cell, MatError, Place, Sheet, Sheets, plain_name
from games.backgammon.position import START
from games.core import InputError
from games.core.errors import quoted
from games.core.phrases import Phrase

Node = dict[str, list[bytes]]

_START = re.compile(r"\(\s*;\s*[A-Z]{2}\s*\[")
_ANALYSIS = re.compile(rb"(?<=\])\s?\s?(?:A|DA|GS|LU|MR)(?:\s?\s?\[[^\[\]\\]*\])+")
_BACKGAMMON = "6"
_SEATS = {"W": 0, "B": 1}
_CUBE = {"double": "double", "take": "take", "drop": "pass"}
_PLAY = re.compile(r"([0-9]{2})((?:[a-z]{2}){0,4})")
_RESULT = re.compile(r"([WB])\+([0-9]{1,6})(?:R|Resign)?")
_NUMBER = re.compile(r"(length|ws|bs):([0-9]{1,4})")
_LETTERS = "abcdefghijklmnopqrstuvwx"


def is_sgf(text: str) -> bool:
    return bool(_START.search(text))


def without_analysis(data: bytes) -> bytes:
    """The evaluations in an analysed .sgf file make up nearly all of it. A .mat file has none."""
    return _ANALYSIS.sub(b"", data)


def read_sgf(text: str) -> Sheets:
    """Raises InputError."""
    try:
        trees = sgf_grammar.parse_sgf_collection(text.encode())
    except ValueError:
        raise InputError("this .sgf file is cut off or damaged") from None
    games: list[list[Node]] = [list(sgf_grammar.main_sequence_iter(tree)) for tree in trees]
    if any(_text(nodes[0], "GM") != _BACKGAMMON for nodes in games):
        raise InputError("this .sgf file holds another game than backgammon")
    root = games[0][0]
    rules = set(_text(root, "RU").split(":"))
    tags = {rule.lower(): "on" if rule in rules else "off" for rule in ("Crawford", "Jacoby")}
    tags["eventdate"] = _text(root, "DT")
    if "NoCube" in rules:
        tags["cubelimit"] = "1"
    if variants := [rule for rule in rules if "gammon" in rule]:
        tags["variation"] = min(variants)
    sheets = Sheets(_numbers(root).get("length", 0), tags)
    for number, nodes in enumerate(games, start=1):
        sheets.games.append(_sheet(nodes, Place(number, 0, 0)))
        if _numbers(nodes[0]).get("length", 0) != sheets.length:
            fault = Phrase("a second match starts; save each in a file of its own")
            raise MatError(Place(number, 0, 0), fault)
    return sheets


def _text(node: Node, name: str) -> str:
    text: str = sgf_grammar.simpletext_value(node.get(name, [b""])[0]).decode()
    return text.strip()


def _numbers(root: Node) -> dict[str, int]:
    found = (_NUMBER.fullmatch(value.decode()) for value in root.get("MI", ()))
    return {each[1]: int(each[2]) for each in found if each}


def _sheet(nodes: list[Node], start: Place) -> Sheet:
    root, numbers = nodes[0], _numbers(nodes[0])
    if any("CV" in node or "CP" in node for node in nodes):
        raise MatError(start, Phrase("a cube that was set by hand cannot be read"))
    sheet = Sheet(start, start, (plain_name(_text(root, "PW")), plain_name(_text(root, "PB"))))
    sheet.score = numbers.get("ws", 0), numbers.get("bs", 0)
    sheet.crawford = "CrawfordGame" in _text(root, "RU")
    sheet.cells = list(_cells(nodes, start))
    sheet.end = sheet.cells[-1].place if sheet.cells else start
    if result := _RESULT.fullmatch(_text(root, "RE")):
        sheet.cells.append(Cell(sheet.end, "wins", "", "", int(result[2]), _SEATS[result[1]], 0))
    return sheet


def _cells(nodes: list[Node], place: Place) -> Iterator[Cell]:
    """Moves are numbered as the lines of a .mat file are.

    Dice that were set count only if no play repeats them. A board that was set after them is
    the result of an illegal play.
    """
    previous = 1
    acts = [node for node in nodes if node.keys() & {"W", "B", "DI", "AE"}]
    for before, node, following in zip([{}, *acts], acts, [*acts[1:], {}], strict=False):
        mover = next((name for name in _SEATS if name in node), None)
        if "AE" in node:
            is_start = not place.move and _counts(node) == (list(START[1:]),) * 2
            if not (is_start or ("DI" in before and place.move)):
                raise MatError(place, Phrase("a game from a set-up position cannot be read"))
        elif mover or "AE" in following or not following:
            seat = _SEATS.get(mover or _text(node, "PL"), 0)
            place = place._replace(move=place.move + (previous == 1 or seat == 0))
            previous = seat
            cell = _cell(_text(node, mover or "DI"), seat, place)
            yield cell._replace(stood=_counts(following)) if "AE" in following else cell


def _cell(value: str, seat: int, place: Place) -> Cell:
    if value in _CUBE:
        return Cell(place, _CUBE[value], value, "", None, seat, 0)
    if not (found := _PLAY.fullmatch(value)):
        raise MatError(place, Phrase("cannot read %(head)s", head=quoted(value)))
    places = [_place(letter, seat) for letter in found[2]]
    steps = itertools.starmap("{}/{}".format, zip(places[::2], places[1::2], strict=True))
    return Cell(place, "roll", found[1], " ".join(steps), None, seat, 0)


def _place(letter: str, seat: int) -> int:
    if letter not in _LETTERS:
        return BAR if letter == "y" else OFF
    point = _LETTERS.index(letter) + 1
    return BAR - point if seat else point


def _counts(node: Node) -> Counts:
    first, second = (
        [_place(value.decode()[:1], seat) for value in node.get(f"A{name}", ())]
        for name, seat in _SEATS.items()
    )
    places = range(1, BAR + 1)
    return list(map(first.count, places)), list(map(second.count, places))

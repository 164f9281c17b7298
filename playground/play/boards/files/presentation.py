"""The texts and the art that a file's GAME may carry. docs/board-games.md describes them."""

from typing import Annotated, Any
from xml.etree import ElementTree

import msgspec
from django.utils.translation import get_language
from msgspec import Meta, Struct

from games.core.file_game import FileGame, GameFault

MAX_ART_BYTES = 60_000

_Color = Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}\Z")]
_Words = Annotated[str, Meta(min_length=1, max_length=60)]
_Sentences = Annotated[str, Meta(max_length=4000)]
_FORMS = {
    "title": "a text of up to 60 characters",
    "summary": "a text of up to 300 characters",
    "rules": "a text, or a list of up to 30 texts",
    "sides": "a list with a name for each seat",
    "translations": 'a dict such as {"de": {"Red": "Rot"}}',
    "art": 'a dict with any of pieces, cell, dark_cell, front, frame, colors (as "#1a2b3c"), turns',
}


class Art(Struct, frozen=True, forbid_unknown_fields=True):
    pieces: dict[str, str] = {}
    cell: str = ""
    dark_cell: str = ""
    front: str = ""
    frame: _Color = "#3d4a52"
    colors: Annotated[list[_Color], Meta(max_length=2)] = []
    turns: bool = False


class Presentation(Struct, frozen=True):
    title: _Words
    summary: Annotated[str, Meta(max_length=300)] = ""
    rules: _Sentences | Annotated[list[_Sentences], Meta(max_length=30)] = ""
    sides: list[_Words] = []
    translations: dict[str, dict[str, _Sentences]] = {}
    art: Art = Art()

    def say(self, text: str) -> str:
        """In the reader's language, if the file has it."""
        return self.translations.get(get_language() or "", {}).get(text, text)

    def sentences(self) -> list[str]:
        """A text's paragraphs count as one each."""
        given = self.rules
        parts = self.say(given).split("\n\n") if isinstance(given, str) else map(self.say, given)
        return [" ".join(each.split()) for each in parts if each.strip()]


def read_presentation(game: FileGame) -> Presentation:
    """Raises GameFault."""
    given: dict[str, Any] = {name: getattr(game.own, name, None) for name in _FORMS}
    # A game may well have a method `rules`, or `sides = 6` for its die.
    given = {name: each for name, each in given.items() if each and _is_text_or_collection(each)}
    if isinstance(art := given.get("art"), dict) and isinstance(art.get("pieces"), dict):
        given["art"] = art | {"pieces": {str(name): each for name, each in art["pieces"].items()}}
    for name, value in given.items():
        try:
            msgspec.convert({"title": "any", name: value}, Presentation)
        except msgspec.ValidationError as error:
            raise GameFault(f"GAME.{name} must be {_FORMS[name]}: {error}") from None
    found = msgspec.convert({"title": game.title[:60]} | given, Presentation)
    for name, each in {"sides": found.sides, 'art["colors"]': found.art.colors}.items():
        if each and len(each) != game.seats:
            raise GameFault(f"GAME.{name} must have one item for each of {game.seats} seats")
    _check_pictures(found.art)
    return found


def _is_text_or_collection(value: object) -> bool:
    return isinstance(value, str | list | tuple | dict)


def _check_pictures(art: Art) -> None:
    """A browser would show a broken picture as nothing at all."""
    pictures = {f'["{name}"]': getattr(art, name) for name in ("cell", "dark_cell", "front")}
    pictures |= {f'["pieces"]["{name}"]': each for name, each in art.pieces.items()}
    if len(msgspec.json.encode(art)) > MAX_ART_BYTES:
        raise GameFault(f"GAME.art is larger than {MAX_ART_BYTES // 1000} kB")
    for place, markup in pictures.items():
        try:
            ElementTree.fromstring(f"<g>{markup}</g>")
        except ElementTree.ParseError as error:
            raise GameFault(f"GAME.art{place} is no well-formed SVG: {error}") from None

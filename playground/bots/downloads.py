"""The code that authors get from us (starters, kits, the relay), and source as ZIP files."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from decimal import Decimal
from pathlib import Path

from django.conf import settings
from django.utils.module_loading import import_string
from django.utils.text import slugify
from django.utils.translation import gettext as _

from playground.bots.descriptor import get_bot_game
from playground.bots.history import room_matches
from playground.bots.kit_rules import files_of_kit, javascript_rules, python_rules
from playground.bots.models import Bot
from playground.classroom.export import Cell, as_csv
from playground.classroom.models import Room
from playground.common.languages.text import translated
from playground.contest import bot_process

ENDINGS = {"javascript": "js", "python": "py"}
FIRST_STARTER = "simple"

_HERE = Path(__file__).parent
_RELAYS_IMPORT = re.compile(r"# .*\nfrom playground\.contest\.bot_process import \([^)]*\)")

_TALLIED = ("source", "moves", "seconds", "invalid", "timeouts", "crashes")


def starter_titles(game: str) -> dict[str, str]:
    search = translated(get_bot_game(game).search_title)
    return {"line": _("One line"), FIRST_STARTER: _("Simple rules"), "search": search}


def offered_starters(game: str, visitor: str) -> list[str]:
    """Without one that would solve an exercise that the visitor has been set."""
    is_hidden = import_string(settings.HIDES_SEARCH)(visitor, get_bot_game(game).folder)
    return [name for name in starter_titles(game) if not (is_hidden and name == "search")]


def starter(game: str, language: str, name: str) -> str:
    folder = get_bot_game(game).folder
    if (folder, name) == ("turns", "search") and not has_rules(game, language):
        name = "ahead"
    return _read(_HERE / "starters" / folder / f"{name}.{ENDINGS[language]}")


def has_rules(game: str, language: str) -> bool:
    """Whether the kit for any game of turns comes with this game's whole rules."""
    return bool(python_rules(game) if language == "python" else javascript_rules(game))


def kit_files(game: str, language: str) -> dict[str, str]:
    """What a bot needs beside it, in the editor or behind the relay, by path."""
    return files_of_kit(get_bot_game(game).folder, game, language)


def relay() -> str:
    """As one file that runs alone: the module that it imports takes the place of the import."""
    module = _read(Path(bot_process.__file__)).partition("import annotations\n")[2]
    before, after = _RELAYS_IMPORT.split(_read(_HERE / "relay.py"))
    return before + module + after


def project(game: str, language: str, source: str) -> dict[str, str]:
    """The files with which a bot from the editor plays through the relay, by name."""
    return {f"bot.{ENDINGS[language]}": source, **kit_files(game, language), "relay.py": relay()}


def _read(path: Path) -> str:
    return path.read_text("utf-8")


def zipped(files: Iterable[tuple[str, str | bytes]]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files:
            archive.writestr(name, content)
    return packed.getvalue()


def room_files(room: Room) -> Iterator[tuple[str, str | bytes]]:
    """Every draft and version, and two tables: whose each file is, and which version played."""
    files: list[list[Cell]] = [["name", "game", "file", "saved"]]
    games: list[list[Cell]] = [["name", "game", "activity", "round", "version", *_TALLIED[1:]]]
    for student in room.students.all():
        # The number keeps apart names that differ only in what a file system cannot hold.
        folder = f"{student.id}-{slugify(student.name, allow_unicode=True)[:40]}".rstrip("-")
        for bot in student.bots.all():
            for name, text, saved in _sources(bot):
                path = f"{folder}/{bot.game}/{name}"
                files.append([student.name, bot.game, path, saved])
                yield path, text
            for match, _seat, tally in room_matches(bot):
                numbers = [match.round + 1, *(getattr(tally, name) for name in _TALLIED)]
                figures = [None if each is None else Decimal(str(each)) for each in numbers]
                games.append([student.name, bot.game, match.activity.title, *figures])
    yield "files.csv", as_csv(files, decimal_comma=False)
    yield "games.csv", as_csv(games, decimal_comma=False)


def _sources(bot: Bot) -> Iterator[tuple[str, str, str]]:
    for version in bot.versions.iterator():
        name = f"version-{version.number:03d}.{ENDINGS[version.language]}"
        yield name, version.text, version.created.isoformat(timespec="seconds")
    yield f"draft.{ENDINGS[bot.language]}", bot.draft, bot.updated.isoformat(timespec="seconds")

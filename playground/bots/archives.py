"""Source as ZIP files: a whole room's for its host, and one bot with all that it needs to run."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from decimal import Decimal

from django.utils.text import slugify

from playground.bots.handouts import ENDINGS
from playground.bots.history import room_matches
from playground.bots.models import Desk
from playground.classroom.export import Cell, as_csv
from playground.classroom.models import Room

_TALLIED = ("source", "moves", "seconds", "invalid", "timeouts", "crashes")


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
        for desk in student.desks.all():
            for name, text, saved in _sources(desk):
                path = f"{folder}/{desk.game}/{name}"
                files.append([student.name, desk.game, path, saved])
                yield path, text
            for match, _seat, tally in room_matches(desk):
                numbers = [match.round + 1, *(getattr(tally, name) for name in _TALLIED)]
                figures = [None if each is None else Decimal(str(each)) for each in numbers]
                games.append([student.name, desk.game, match.activity.title, *figures])
    yield "files.csv", as_csv(files, decimal_comma=False)
    yield "games.csv", as_csv(games, decimal_comma=False)


def _sources(desk: Desk) -> Iterator[tuple[str, str, str]]:
    for version in desk.versions.iterator():
        name = f"version-{version.number:03d}.{ENDINGS[version.language]}"
        yield name, version.text, version.created.isoformat(timespec="seconds")
    yield f"draft.{ENDINGS[desk.language]}", desk.draft, desk.updated.isoformat(timespec="seconds")

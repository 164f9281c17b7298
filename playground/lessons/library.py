"""The lessons to choose from: those that we ship, and those that a room's hosts have uploaded."""

import functools
import zlib
from pathlib import Path
from typing import NamedTuple

from django.db import transaction
from django.urls import reverse

from games.core import InputError
from playground.classroom.models import Room
from playground.common.errors import Refusal
from playground.lessons.checking import check_lesson
from playground.lessons.lesson import Lesson, in_language
from playground.lessons.models import MAX_OWN_LESSONS, OwnLesson
from playground.lessons.reading import read_lesson, text_of

_FILES = Path(__file__).with_name("files")


class LessonFile(NamedTuple):
    """`name` is a shipped file's, or the id of an OwnLesson of the room `room_id`."""

    name: str
    source: str
    lesson: Lesson
    room_id: str | None = None

    @property
    def title(self) -> str:
        return in_language(self.lesson.title)

    @property
    def edition(self) -> int:
        """Changes with every edit."""
        return zlib.crc32(self.source.encode())

    @property
    def url(self) -> str:
        """Where to take it alone. Its sheets and its file are below that."""
        if self.room_id:
            return reverse("lessons:own", args=[self.room_id, self.name])
        return reverse("lessons:alone", args=[self.name])


@functools.cache
def shipped() -> dict[str, LessonFile]:
    """In the order of the numbers before their names."""
    sources = {
        path.stem.partition("-")[2]: path.read_text(encoding="utf-8")
        for path in sorted(_FILES.glob("*.toml"))
    }
    return {name: LessonFile(name, text, read_lesson(text)) for name, text in sources.items()}


def find(name: str, room: Room | None) -> LessonFile:
    """Raises Refusal."""
    if name in shipped():
        return shipped()[name]
    if room and name.isdecimal() and (own := room.own_lessons.filter(id=name[:18]).first()):
        return LessonFile(str(own.id), own.source, read_lesson(own.source), room.id)
    raise Refusal("unknown_room", "There is no such lesson.")


def upload(room: Room, data: bytes) -> OwnLesson:
    """It replaces one of the same title. Raises InputError."""
    source = text_of(data)
    check_lesson(lesson := read_lesson(source), room)
    title = lesson.title if isinstance(lesson.title, str) else next(iter(lesson.title.values()))
    with transaction.atomic():
        Room.objects.select_for_update().get(id=room.id)
        if room.own_lessons.exclude(title=title).count() >= MAX_OWN_LESSONS:
            raise InputError("a room keeps at most %d lessons of its own", MAX_OWN_LESSONS)
        return room.own_lessons.update_or_create(title=title, defaults={"source": source})[0]

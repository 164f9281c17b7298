"""Keeps an author's source: one draft, and numbered versions."""

from datetime import datetime
from typing import Annotated, NamedTuple

import msgspec
from django.db import transaction
from django.db.models.functions import Length
from django.utils import timezone

from games.core import Json
from playground.bots import handouts, limits
from playground.bots.history import room_matches
from playground.bots.models import Desk, Language, Reached
from playground.classroom.models import Student, new_token
from playground.common.errors import Refusal
from playground.common.rates import SharedRateLimit
from playground.live.creation import admit_host
from playground.visitors.identity import lock_visitor

_saves = SharedRateLimit("saves", limits.SAVES_PER_SECOND, burst=60)


class Author(NamedTuple):
    """A visitor, with their seat if they work in a room."""

    visitor: str
    game: str
    student: Student | None = None

    def desk(self) -> Desk:
        """It is stored only once there is something to keep."""
        owner = {"student": self.student} if self.student else {"visitor_id": self.visitor}
        seat_token = self.student.bot_token if self.student else ""
        if (desk := Desk.objects.filter(game=self.game, **owner).first()) is None:
            return Desk(game=self.game, seat_token=seat_token, **owner)
        if desk.seat_token != seat_token:
            _replace_tokens(desk, seat_token)
        return desk


@transaction.atomic
def _replace_tokens(desk: Desk, seat_token: str) -> None:
    """The seat has changed hands, and whoever had it may have kept the old ones."""
    unchanged = Desk.objects.filter(id=desk.id, seat_token=desk.seat_token)
    if unchanged.update(token=new_token(), seat_token=seat_token):
        for run in desk.runs.all():
            desk.runs.filter(id=run.id).update(token=new_token())
    desk.refresh_from_db()


class Draft(msgspec.Struct):
    """`revision` is the one that the page started from. With `keep` it becomes a version too."""

    text: str
    language: Language
    revision: Annotated[int, msgspec.Meta(ge=0)]
    keep: bool = False


def opening_draft(author: Author) -> Draft:
    """A seat's first draft is the author's own from outside the room, or else a starter."""
    desk = author.desk()
    known = desk if desk.pk else Author(author.visitor, author.game).desk()
    starter = handouts.starter(author.game, known.language, handouts.FIRST_STARTER)
    return Draft(known.draft if known.pk else starter, Language(known.language), desk.revision)


@transaction.atomic
def save(author: Author, draft: Draft) -> Json:
    """A draft that another tab saved meanwhile is `rescued` as a version. Raises Refusal."""
    _check(draft.text)
    if not _saves.allow(author.visitor):
        raise Refusal("rate")
    if not author.desk().pk:
        _admit(author)
    lock_visitor(author.visitor)
    desk, rescued = author.desk(), None
    if desk.pk and draft.revision != desk.revision and draft.text != desk.draft:
        rescued = _keep(desk)
    if not desk.pk or (desk.draft, desk.language) != (draft.text, draft.language):
        desk.draft, desk.language = draft.text, draft.language
        desk.revision += 1
        desk.save()
    version = _keep(desk) if draft.keep else None
    return {"revision": desk.revision, "version": version, "rescued": rescued}


def _check(text: str) -> None:
    if len(text) > limits.MAX_SOURCE_CHARACTERS:
        numbers = {"most": limits.MAX_SOURCE_CHARACTERS, "count": len(text)}
        raise Refusal(
            "invalid",
            "A bot has at most %(most)d characters, and this one has %(count)d.",
            **numbers,
        )
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise Refusal("invalid", "Line %d holds a NUL character, which is not text.", line)


def _admit(author: Author) -> None:
    admit_host(author.visitor)
    if not author.student and Desk.objects.filter(student=None).count() >= limits.MAX_OWN_DESKS:
        raise Refusal("forbidden", "This server keeps no more bots outside its rooms.")


def _keep(desk: Desk) -> int:
    number = version_of(desk, desk.draft, desk.language, timezone.now())
    _make_room(desk, but=number)
    return number


def version_of(desk: Desk, text: str, language: str, written: datetime) -> int:
    """The number of the version with this text, which may be a new one."""
    numbers = desk.versions.values_list("number", flat=True)
    if same := numbers.filter(text=text, language=language).first():
        return same
    number = (numbers.last() or 0) + 1
    desk.versions.create(number=number, language=language, text=text)
    desk.versions.filter(number=number).update(created=written)
    return number


def _make_room(desk: Desk, but: int) -> None:
    """The oldest go, but never one that has played in the room or has a practice score."""
    sizes = desk.versions.order_by("-number").values_list("number", Length("text"))
    total, surplus = 0, []
    for count, (number, size) in enumerate(sizes, start=1):
        total += size
        if count > limits.KEPT_VERSIONS or total > limits.KEPT_CHARACTERS:
            surplus.append(number)
    if surplus:
        played = {tally.source for _bout, _seat, tally in room_matches(desk)}
        played |= {run.source for run in desk.runs.exclude(reached=Reached.NOTHING)}
        desk.versions.filter(number__in=set(surplus) - played - {but}).delete()

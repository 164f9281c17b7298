"""Keeps a bot's source: one draft, and numbered versions."""

import hashlib
from datetime import datetime
from typing import Annotated, Any, NamedTuple

import msgspec
from django.db import transaction
from django.db.models import Manager
from django.db.models.functions import Length

from games.core import Json
from playground.bots import downloads, limits
from playground.bots.history import room_matches
from playground.bots.models import Bot, Challenge, Language, Reached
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

    def bot(self) -> Bot:
        """Not in the database until its first save."""
        owner = {"student": self.student} if self.student else {"visitor_id": self.visitor}
        seat_token = self.student.bot_token if self.student else ""
        if (bot := Bot.objects.filter(game=self.game, **owner).first()) is None:
            return Bot(game=self.game, seat_token=seat_token, **owner)
        if bot.seat_token != seat_token:
            _replace_tokens(bot, seat_token)
        return bot


def owner_key(visitor: str, student: Student | None) -> str:
    """Under which a browser keeps unsaved text, so that its next user does not get that."""
    owner = f"{student.room_id} {student.id}" if student else visitor
    return hashlib.sha256(owner.encode()).hexdigest()[:16]


@transaction.atomic
def _replace_tokens(bot: Bot, seat_token: str) -> None:
    """The seat has changed hands, and whoever had it may have kept the old ones."""
    unchanged = Bot.objects.filter(id=bot.id, seat_token=bot.seat_token)
    if unchanged.update(token=new_token(), seat_token=seat_token):
        for run in bot.runs.all():
            bot.runs.filter(id=run.id).update(token=new_token())
        Challenge.objects.filter(bot=bot).update(
            token=new_token(), code="", shared=None, source=None
        )
    bot.refresh_from_db()


class Draft(msgspec.Struct):
    """`revision` is the one that the page started from. With `keep` it becomes a version too."""

    text: str
    language: Language
    revision: Annotated[int, msgspec.Meta(ge=0)]
    keep: bool = False


def opening_draft(author: Author) -> Draft:
    """A seat's first draft is the author's own from outside the room, or else a starter."""
    bot = author.bot()
    known = bot if bot.pk else Author(author.visitor, author.game).bot()
    starter = downloads.starter(author.game, known.language, downloads.FIRST_STARTER)
    return Draft(known.draft if known.pk else starter, Language(known.language), bot.revision)


@transaction.atomic
def save(author: Author, draft: Draft) -> Json:
    """A draft that another tab saved meanwhile is `rescued` as a version. Raises Refusal."""
    check_text(draft.text)
    if not _saves.allow(author.visitor):
        raise Refusal("rate")
    if not author.bot().pk:
        _admit(author)
    lock_visitor(author.visitor)
    bot, rescued = author.bot(), None
    if bot.pk and draft.revision != bot.revision and draft.text != bot.draft:
        rescued = _save_version(bot)
    if not bot.pk or (bot.draft, bot.language) != (draft.text, draft.language):
        bot.draft, bot.language = draft.text, draft.language
        bot.revision += 1
        bot.save()
    version = _save_version(bot) if draft.keep else None
    return {"revision": bot.revision, "version": version, "rescued": rescued}


def check_text(text: str) -> None:
    """Raises Refusal."""
    if len(text) > limits.MAX_SOURCE_CHARACTERS:
        numbers = {"most": limits.MAX_SOURCE_CHARACTERS, "count": len(text)}
        raise Refusal(
            "invalid", "Code has at most %(most)d characters, and this has %(count)d.", **numbers
        )
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise Refusal("invalid", "Line %d holds a NUL character, which is not text.", line)


def _admit(author: Author) -> None:
    admit_host(author.visitor)
    if not author.student and Bot.objects.filter(student=None).count() >= limits.MAX_OWN_BOTS:
        raise Refusal("forbidden", "This server keeps no more bots outside its rooms.")


def _save_version(bot: Bot) -> int:
    number = version_of(bot.versions, bot.draft, bot.language)
    _make_room(bot, but=number)
    return number


def version_of(
    versions: Manager[Any], text: str, language: str, written: datetime | None = None
) -> int:
    """The number of the version with this text, which may be a new one."""
    numbers = versions.values_list("number", flat=True)
    if same := numbers.filter(text=text, language=language).first():
        return int(same)
    number = (numbers.last() or 0) + 1
    versions.create(number=number, language=language, text=text)
    if written:
        versions.filter(number=number).update(created=written)
    return number


def surplus_of(versions: Manager[Any]) -> list[int]:
    """The numbers of the oldest versions, as far as they are past the limits."""
    sizes = versions.order_by("-number").values_list("number", Length("text"))
    total, surplus = 0, []
    for count, (number, size) in enumerate(sizes, start=1):
        total += size
        if count > limits.KEPT_VERSIONS or total > limits.KEPT_CHARACTERS:
            surplus.append(number)
    return surplus


def _make_room(bot: Bot, but: int) -> None:
    """The oldest go, but never one that has played in the room, has a score or takes challenges."""
    if surplus := surplus_of(bot.versions):
        played = {tally.source for _bout, _seat, tally in room_matches(bot)}
        played |= {run.source for run in bot.runs.exclude(reached=Reached.NOTHING)}
        played |= set(Challenge.objects.filter(bot=bot).values_list("source", flat=True))
        bot.versions.filter(number__in=set(surplus) - played - {but}).delete()


def merge_bots(kept: Student, gone: Student, **_signal: Any) -> None:
    """When two seats become one, so do their bots: every text and every score is kept."""
    for bot in gone.bots.all():
        if own := kept.bots.filter(game=bot.game).first():
            _merge(own, bot)
        else:
            gone.bots.filter(id=bot.id).update(student=kept)


def _merge(own: Bot, other: Bot) -> None:
    """The other's versions get new numbers. The later draft stays one, the earlier is a version."""
    numbers = {
        version.number: version_of(own.versions, version.text, version.language, version.created)
        for version in other.versions.all()
    }
    for run in other.runs.all():
        other.runs.filter(id=run.id).update(bot=own, source=numbers.get(run.source or 0))
    for beaten in other.beaten.all():
        own.beaten.get_or_create(agent=beaten.agent)
    if not Challenge.objects.filter(bot=own).exists():
        Challenge.objects.filter(bot=other).update(bot=own)
    for match, seat, tally in list(room_matches(other)):
        match.tallies[str(seat)]["source"] = numbers.get(tally.source or 0)
        match.save(update_fields=["tallies"])
    earlier, later = sorted((own, other), key=lambda bot: bot.updated)
    version_of(own.versions, earlier.draft, earlier.language, earlier.updated)
    own.draft, own.language = later.draft, later.language
    # An editor that is still open then keeps this draft before it saves its own.
    own.revision = 1 + max(own.revision, other.revision)
    own.seat_token = ""  # Its links are handed out anew.
    own.save()
    other.delete()

"""The editor's page and what it asks for, in a room or outside any."""

import functools
from collections.abc import Callable
from typing import Annotated, Any, Literal

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.core import Json
from playground.bots import challenges, downloads, limits, seasons, sources
from playground.bots.connection import MAX_ANSWER_CHARACTERS
from playground.bots.descriptor import bot_games, get_bot_game
from playground.bots.history import history
from playground.bots.models import Challenge, Language, Version
from playground.bots.practice import PracticeForm, open_run
from playground.bots.sources import Author, Draft
from playground.bots.views import files
from playground.bots.views.challenging import ChallengeForm
from playground.bots.views.relaying import read_json
from playground.classroom.views.access import hosted_room, room_or_refusal, seated_student
from playground.classroom.views.phones import is_local, origins, qr_image
from playground.common.downloads import attachment
from playground.common.errors import Refusal
from playground.common.modules import with_imports
from playground.common.names import MAX_NAME
from playground.common.policy import policy_for
from playground.common.rates import SharedRateLimit
from playground.live.descriptor import get_descriptor
from playground.visitors.identity import visitor_id

_View = Callable[..., HttpResponse]

_changes = SharedRateLimit("challenges and runs", per_second=1, burst=30)
_room_downloads = SharedRateLimit("sources", per_second=0.1, burst=10)


class _Practice(msgspec.Struct):
    source: int
    options: dict[str, str]


class _Tryout(msgspec.Struct):
    answers: list[Annotated[str, msgspec.Meta(max_length=MAX_ANSWER_CHARACTERS)]]


class _ChallengeChange(msgspec.Struct):
    do: Literal["open", "play", "share", "revoke", "rest"]
    name: str = ""
    side: str = ""
    settings: dict[str, str] = {}


class _RankedRun(msgspec.Struct):
    season: int
    key: Annotated[str, msgspec.Meta(pattern=r"^[\w.-]{1,32}$")]


def _for_author(view: _View) -> _View:
    @functools.wraps(view)
    def found(request: HttpRequest, game: str, room_id: str = "", **more: Any) -> HttpResponse:
        student = seated_student(request, room_or_refusal(room_id)) if room_id else None
        return view(request, Author(visitor_id(request), game, student), **more)

    return found


def editor_url(game: str, room_id: str = "") -> str:
    return reverse("bots:editor", args=[room_id, game] if room_id else [game])


def editors(room_id: str = "") -> list[Json]:
    return [
        {"game": game, "title": get_descriptor(game).title(), "url": editor_url(game, room_id)}
        for game in bot_games()
    ]


@require_safe
@never_cache  # The back button must not bring back an older draft.
@_for_author
def editor(request: HttpRequest, author: Author) -> HttpResponse:
    room_id = author.student.room_id if author.student else ""
    context = {
        "game_name": author.game,
        "game_title": get_descriptor(author.game).title(),
        "folder": get_bot_game(author.game).folder,
        "board_styles": get_descriptor(author.game).styles,
        "has_opponent": challenges.has_opponent(author.game),
        "own_game_form": ChallengeForm(
            Challenge(game=author.game), is_for_author=True, auto_id="own-%s"
        ),
        "takes_names": challenges.takes_names(author.student),
        "longest_name": MAX_NAME,
        "editors": editors(room_id),
        "student": author.student,
        "languages": Language.choices,
        "starters": downloads.starter_titles(author.game),
        "form": PracticeForm(author.game),
        "ace": files.ace_url("ace.js"),
        "modules": with_imports("bots/editor.js", get_descriptor(author.game).script),
        "limits": limits,
        "config": _config(request, author) | {"csrf": get_token(request), "url": request.path},
    }
    response = render(request, "bots/editor.html", context)
    # Ace brings its style sheets inside its script.
    response["Content-Security-Policy"] = f"style-src 'self' 'unsafe-inline'; {policy_for(request)}"
    return response


def _config(request: HttpRequest, author: Author) -> Json:
    game, student = author.game, author.student
    offered = downloads.offered_starters(game, author.visitor)
    return {
        "game": game,
        "folder": get_descriptor(game).folder,
        "watched_milliseconds": get_bot_game(game).watched_milliseconds,
        "move_seconds": limits.MOVE_SECONDS,
        "owner": sources.owner_key(author.visitor, student),
        "draft": msgspec.to_builtins(sources.opening_draft(author)),
        "history": _history(request, author),
        "starters": {
            language: {name: downloads.starter(game, language, name) for name in offered}
            for language in Language.values
        },
        "kits": {language: downloads.kit_files(game, language) for language in Language.values},
        "worker": files.worker_url(),
        "python": files.python_urls(),
        "ace": files.ace_url("ace.js"),
        "protocol": limits.PROTOCOL_VERSION,
        "most": limits.MAX_SOURCE_CHARACTERS,
        "seat": student and {"token": student.bot_token, "link": _link("seat", student.bot_token)},
    }


def _history(request: HttpRequest, author: Author) -> Json:
    found = history(bot := author.bot())
    if offer := found["challenge"]:
        offer["address"] = (path := offer.pop("link")) and _address(origins(request)[0] + path)
    return found | {
        "link": _link("practice", bot.token) if bot.pk else None,
        "seasons": seasons.running_seasons(author.student, author.game) if author.student else [],
    }


@functools.lru_cache(maxsize=256)  # An open editor asks again and again.
def _address(url: str) -> Json:
    return {"url": url, "picture": qr_image(url), "is_local": is_local(url)}


def _link(kind: str, token: str) -> str:
    return reverse(f"bots:{kind}_link", args=[token])


@require_POST
@_for_author
def save(request: HttpRequest, author: Author) -> HttpResponse:
    return JsonResponse(sources.save(author, read_json(request, Draft)))


@require_POST
@_for_author
def practise(request: HttpRequest, author: Author) -> HttpResponse:
    asked = read_json(request, _Practice)
    version = _version(author, asked.source)
    return JsonResponse({"token": open_run(version.bot, asked.options, version.number).token})


@require_POST
@_for_author
def challenge(request: HttpRequest, author: Author) -> HttpResponse:
    asked = read_json(request, _ChallengeChange)
    if not _changes.allow(author.visitor):
        raise Refusal("rate")
    offer, url = challenges.challenge_of(author.bot()), None
    match asked.do:
        case "play":
            form = ChallengeForm(offer, asked.settings | {"side": asked.side}, is_for_author=True)
            if "side" in form.errors:
                raise Refusal("invalid", "This game has no such side.")
            for name, errors in form.errors.items():
                said = f"{form[name].label}: {errors[0]}"
                raise Refusal("invalid", "%s", said)
            url = form.create(author.visitor).get_absolute_url()
        case "share":
            challenges.share(offer, asked.name)
        case "revoke":
            challenges.revoke(offer)
        case "rest":
            challenges.rest(offer)
    return JsonResponse({"token": offer.token, "url": url})


@require_POST
@_for_author
def ranked_run(request: HttpRequest, author: Author) -> HttpResponse:
    asked = read_json(request, _RankedRun)
    if not author.student:
        raise Refusal("no_seat")
    if not _changes.allow(author.visitor):
        raise Refusal("rate")
    seasons.start_run(author.student, author.game, asked.season, asked.key)
    return JsonResponse({})


@require_safe
@_for_author
def past(request: HttpRequest, author: Author) -> HttpResponse:
    return JsonResponse(_history(request, author))


@require_http_methods(["GET", "HEAD", "POST"])
@_for_author
def sample(request: HttpRequest, author: Author) -> HttpResponse:
    if request.method != "POST":
        return JsonResponse(get_bot_game(author.game).sample_turns())
    answers = read_json(request, _Tryout).answers
    return JsonResponse({"faults": get_bot_game(author.game).sample_faults(answers)})


@require_safe
@_for_author
def version(request: HttpRequest, author: Author, number: int) -> HttpResponse:
    found = _version(author, number)
    return JsonResponse({"text": found.text, "language": found.language})


@require_safe
@_for_author
def project(request: HttpRequest, author: Author) -> HttpResponse:
    draft = sources.opening_draft(author)
    packed = downloads.zipped(downloads.project(author.game, draft.language, draft.text).items())
    return attachment(packed, f"{author.game}-bot.zip", "application/zip")


@require_safe
def room_sources(request: HttpRequest, room_id: str) -> HttpResponse:
    room = hosted_room(request, room_id)
    if not _room_downloads.allow(room.id):
        raise Refusal("rate")
    packed = downloads.zipped(downloads.room_files(room))
    return attachment(packed, f"bots-{room.code}.zip", "application/zip")


def _version(author: Author, number: int) -> Version:
    bot = author.bot()
    if bot.pk and (found := bot.versions.filter(number=number).first()):
        return found
    raise Refusal("invalid", "There is no version %d of this bot.", number)

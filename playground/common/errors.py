"""Why a request was refused: a code for programs, a sentence for people, and the response."""

import codecs

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from games.core import InputError
from games.core.phrases import Phrase
from playground.common.languages.text import translated

_STATUS = {
    "rate": 429,
    "busy": 503,
    "storage": 503,
    "invalid": 400,
    "unknown_room": 404,
    "unavailable": 409,
}
_SENTENCES = {
    "oversized": Phrase("That message is too large."),
    "rate": Phrase("That was too fast. Wait a moment and try again."),
    "stale": Phrase("The game has moved on since then."),
    "repeated": Phrase("That has been done already."),
    "out_of_turn": Phrase("It is not your turn."),
    "spectator": Phrase("You are watching this game, not playing it."),
    "superseded": Phrase("This game is open in a newer tab."),
    "finished": Phrase("This game is over."),
    "waiting": Phrase("The game starts when the other player has joined."),
    "busy": Phrase("The server is busy. Try again in a moment."),
    "storage": Phrase("The server cannot save just now, so nothing changed."),
    "unknown_game": Phrase("There is no such game on this server."),
    "unknown_room": Phrase("There is no such room on this server."),
    "not_host": Phrase("This is for the room’s host. The private link restores the host’s place."),
    "no_seat": Phrase("You have no seat in this room."),
    "tabs": Phrase("This room is open in too many tabs. Use a newer one."),
    "sealed": Phrase(
        "This game belongs to a ranked activity, and stays sealed until that has ended."
    ),
    "ranked": Phrase("There is no advice while you take part in a ranked activity or run."),
    "held": Phrase("The host has paused the class."),
    "internal": Phrase("Something went wrong on the server. Nothing changed."),
}


class Refusal(InputError):
    """Without a template, it gives the usual sentence for its code."""

    def __init__(self, code: str, template: str = "", /, *values: object, **named: object) -> None:
        super().__init__(template or _SENTENCES[code], *values, **named)
        self.code = code


class RefusalPages(MiddlewareMixin):
    """Turns a Refusal that a view lets through into a page, or into JSON for a script.

    It also keeps from every view the text that a database cannot hold.
    """

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        request.COOKIES = {name: text for name, text in request.COOKIES.items() if "\0" not in text}
        # Other encodings, such as UTF-7, can spell half of a surrogate pair.
        if codecs.lookup(request.encoding or "utf-8").name != "utf-8":
            sentence = Phrase("This site reads requests in UTF-8 only.")
        elif "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            sentence = Phrase("That address holds a NUL character, which is not text.")
        else:
            return None
        return self.process_exception(request, Refusal("invalid", sentence))

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return refusal_response(request, error) if isinstance(error, Refusal) else None


def refusal_response(request: HttpRequest, refusal: Refusal, way_back: str = "") -> HttpResponse:
    status = _STATUS.get(refusal.code, 403)
    if "text/html" in request.headers.get("Accept", ""):
        context = {"reason": translated(refusal), "way_back": way_back}
        return render(request, "common/refused.html", context, status=status)
    return JsonResponse({"error": translated(refusal), "code": refusal.code}, status=status)

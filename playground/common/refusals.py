"""Middleware: a Refusal that a view lets through becomes a page, or JSON for a script.

It also keeps from every view the text that a database cannot hold.
"""

import codecs

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from games.core.phrases import Phrase
from playground.common.errors import Refusal
from playground.common.languages.text import translated

_STATUS = {"rate": 429, "busy": 503, "storage": 503, "invalid": 400, "unknown_room": 404}


class RefusalPages(MiddlewareMixin):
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

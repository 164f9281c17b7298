"""Gives each visitor their language: the switch, the choice for a socket, the scripts' catalog."""

import functools
import hashlib
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, parse_cookie
from django.urls import path
from django.utils import translation
from django.utils.cache import add_never_cache_headers, get_conditional_response
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

SEPARATE_FOLDERS = {
    "bots": "bots/",
    "coach": "coach/",
    "course": "play/backgammon/course/",
    "exercises": "exercises/",
    "show": "play/twenty48/show",  # With show.js beside it.
}
"""Under static/, by the name of their own catalog. Their pages include common/catalog.html."""

_REMEMBERED_SECONDS = 365 * 24 * 3600
# After an upgrade, an old catalog leaves only the new texts in English.
_CATALOG_SECONDS = 3600


def language_for(cookie: str, accepted: str) -> str:
    """As for a page with these Cookie and Accept-Language headers."""
    request = HttpRequest()
    request.COOKIES = parse_cookie(cookie)
    request.META["HTTP_ACCEPT_LANGUAGE"] = accepted
    return translation.get_language_from_request(request)


def in_this_language(work: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """For one call on another thread, such as a room's, where English is active."""
    return translation.override(translation.get_language())(work)


@require_safe
def switch(request: HttpRequest, language: str) -> HttpResponse:
    """A link and no form, so that error pages can offer it and it needs no token."""
    if language not in dict(settings.LANGUAGES):
        raise Http404
    back = request.GET.get("next", "")
    is_ours = back.isprintable() and url_has_allowed_host_and_scheme(back, request.get_host())
    response = HttpResponseRedirect(back if is_ours and len(back) < 2000 else "/")
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=_REMEMBERED_SECONDS,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )
    add_never_cache_headers(response)
    return response


@require_safe
def catalog(request: HttpRequest) -> HttpResponse:
    """Pages name their language, so that a switch never meets a cached catalog."""
    asked = request.GET.get("language", "")
    is_named = asked in dict(settings.LANGUAGES)
    part = request.GET.get("part", "")
    domain = f"{part}js" if part in SEPARATE_FOLDERS else "djangojs"
    script, tag = _script(asked if is_named else translation.get_language(), domain)
    headers = {
        "ETag": tag,
        "Cache-Control": f"private, max-age={_CATALOG_SECONDS if is_named else 0}",
    }
    response = HttpResponse(script, "text/javascript; charset=utf-8", headers=headers)
    return get_conditional_response(request, etag=tag, response=response) or response


@functools.cache
def _script(language: str, domain: str) -> tuple[bytes, str]:
    view = JavaScriptCatalog(packages=["playground.common.languages"])
    with translation.override(language):
        indented = view.get(HttpRequest(), domain=domain).content
    script = b"\n".join(map(bytes.lstrip, indented.splitlines()))
    return script, f'"{hashlib.sha256(script).hexdigest()[:16]}"'


urlpatterns = [
    path("jsi18n.js", catalog, name="javascript-catalog"),
    path("language/<slug:language>/", switch, name="language"),
]

"""The host key, which keeps strangers on the network from opening rooms and starting long jobs."""

import functools
import os
from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from playground.live.rates import RateLimit
from playground.site.codes import read_code

_View = Callable[..., HttpResponseBase]

_COOKIE_SECONDS = 400 * 24 * 3600
_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP", "Via")

# A whole class may share one address. At this rate a key takes billions of years to guess.
_attempts = RateLimit(per_second=1, burst=100)


def may_host(request: HttpRequest) -> bool:
    # A proxy's requests come from loopback too, so the sender's address proves nothing.
    proxied = os.environ.get("PLAYGROUND_HOSTS") or any(
        name in request.headers for name in _PROXY_HEADERS
    )
    if not (settings.LAN or proxied):
        return True
    return constant_time_compare(request.COOKIES.get(_cookie_name(), ""), _proof())


def require_host_key(view: _View) -> _View:
    """For views that are not async: whoever lacks the key is asked for it, and then sent back."""

    @functools.wraps(view)
    def guarded(request: HttpRequest, *arguments: Any, **named: Any) -> HttpResponseBase:
        if may_host(request):
            return view(request, *arguments, **named)
        safe = request.method in ("GET", "HEAD")
        back = request.get_full_path() if safe else request.headers.get("Referer", "/")
        return redirect(f"{reverse('host-key')}?{urlencode({'next': back})}")

    return guarded


def accept_key(request: HttpRequest, typed: str) -> str | None:
    """Check a typed key. Gives the reason if it is refused."""
    if not _attempts.allow(request.META.get("REMOTE_ADDR", "")):
        return _("Too many keys were tried. Wait a minute.")
    if not constant_time_compare(read_code(typed), read_code(settings.HOST_KEY)):
        return _("That is not the host key. The terminal that runs Playground shows it.")
    return None


def remember_key(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    response.set_cookie(
        _cookie_name(),
        _proof(),
        max_age=_COOKIE_SECONDS,
        httponly=True,
        samesite="Lax",
        secure=request.is_secure(),
    )
    return response


@require_http_methods(["GET", "HEAD", "POST"])
def enter_key(request: HttpRequest) -> HttpResponse:
    """The browser that `playground` opens brings the key in its address."""
    typed = request.POST.get("key", request.GET.get("key"))
    error = None if typed is None else accept_key(request, typed)
    if typed is None or error:
        return render(request, "host_key.html", {"error": error}, status=403 if error else 200)
    back = request.GET.get("next", "/")
    ours = url_has_allowed_host_and_scheme(back, request.get_host()) and "/" in back
    return remember_key(request, redirect(back if ours else "/"))


def _cookie_name() -> str:
    return f"host-{settings.VISITOR_COOKIE_NAME}"


def _proof() -> str:
    return salted_hmac("host key", settings.HOST_KEY, algorithm="sha256").hexdigest()

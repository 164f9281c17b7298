"""Host keys, which keep strangers on the network from opening rooms and starting long jobs.

The site has one of its own, and each teacher may have one that can be revoked.
"""

import functools
import os
from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.core import signing
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from playground.common.ids import read_code
from playground.common.network import is_loopback
from playground.common.rates import SharedRateLimit
from playground.visitors import keys

_View = Callable[..., HttpResponseBase]

_COOKIE_SECONDS = 400 * 24 * 3600
_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP", "Via")
_SHOWN = "playground.host_proof"

# A whole class may share one address. At this rate a key takes billions of years to guess.
_attempts = SharedRateLimit("host keys", per_second=1, burst=100)


def is_private(request: HttpRequest) -> bool:
    """Whether only this machine can reach the site."""
    # A proxy's requests come from loopback too, so the sender's address proves nothing.
    return not (settings.LAN or os.environ.get("PLAYGROUND_HOSTS") or _is_proxied(request))


def may_host(request: HttpRequest) -> bool:
    """It may ask the database, so never call it on the event loop."""
    cookie = request.COOKIES.get(_cookie_name(), "")
    if is_private(request) or constant_time_compare(cookie, _proof()):
        return True
    try:
        digest = _signer().unsign(cookie)
    except signing.BadSignature:
        return False
    request.META.setdefault(_SHOWN, cookie)
    return keys.is_valid(digest)


def has_key_cookie(cookies: Mapping[str, str]) -> bool:
    """Whether this browser once showed a key. It cannot tell whether that was revoked since."""
    cookie = cookies.get(_cookie_name(), "")
    try:
        return constant_time_compare(cookie, _proof()) or bool(_signer().unsign(cookie))
    except signing.BadSignature:
        return False


def is_at_the_server(request: HttpRequest) -> bool:
    """Whether the browser runs on the same machine as the site."""
    sender = request.META.get("REMOTE_ADDR", "")
    return is_loopback(sender) and not _is_proxied(request)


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


def accept_key(request: HttpRequest, typed: str, *, only_the_sites: bool = False) -> str | None:
    """Check a typed key. Gives the reason if it is refused."""
    if not _attempts.allow(request.META.get("REMOTE_ADDR", "")):
        return _("Too many keys were tried. Wait a minute.")
    if constant_time_compare(read_code(typed), read_code(settings.HOST_KEY)):
        request.META[_SHOWN] = _proof()
    elif not only_the_sites and keys.is_valid(digest := keys.digest_of(typed)):
        request.META[_SHOWN] = _signer().sign(digest)
    else:
        return _("That is not the host key, or it has been revoked.")
    return None


def remember_key(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """The key that this request has shown, so that a teacher's never becomes the site's."""
    response.set_cookie(
        _cookie_name(),
        request.META.get(_SHOWN) or _proof(),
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
        return render(
            request, "visitors/host_key.html", {"error": error}, status=403 if error else 200
        )
    back = request.GET.get("next", "/")
    ours = url_has_allowed_host_and_scheme(back, request.get_host()) and "/" in back
    return remember_key(request, redirect(back if ours else "/"))


def _is_proxied(request: HttpRequest) -> bool:
    return bool(settings.PUBLIC_URL) or any(name in request.headers for name in _PROXY_HEADERS)


def _cookie_name() -> str:
    return f"host-{settings.VISITOR_COOKIE_NAME}"


def _proof() -> str:
    return salted_hmac("host key", settings.HOST_KEY, algorithm="sha256").hexdigest()


def _signer() -> signing.Signer:
    return signing.Signer(salt="teacher's host key")

"""The content security policy: only our own files run, load or receive anything."""

import re
from collections.abc import Awaitable, Callable

from django.http import HttpRequest, HttpResponseBase
from django.utils.decorators import async_only_middleware

_Handler = Callable[[HttpRequest], Awaitable[HttpResponseBase]]

POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'; connect-src 'self'"
)


def policy_for(request: HttpRequest, *, may_be_framed: bool = False) -> str:
    """Even if it may be framed, only a page of ours can do so."""
    host = request.headers.get("Host", "")
    policy = POLICY.replace("ancestors 'none'", "ancestors 'self'") if may_be_framed else POLICY
    # Older Safari does not count a page's own sockets as 'self'.
    return policy + (f" ws://{host} wss://{host}" if re.fullmatch(r"[A-Za-z0-9.:-]+", host) else "")


@async_only_middleware
def content_security_policy(get_response: _Handler) -> _Handler:
    async def middleware(request: HttpRequest) -> HttpResponseBase:
        response = await get_response(request)
        response.setdefault("Content-Security-Policy", policy_for(request))
        return response

    return middleware

"""Logs that can be kept and passed on, since they hold nothing of the site's users."""

import json
import logging
import re
import time
import traceback
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from typing import Any

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponseBase
from django.utils.decorators import async_only_middleware

_Handler = Callable[[HttpRequest], Awaitable[HttpResponseBase]]

_MONITORS = ("/healthz", "/readyz", "/metrics")
_MAX_CAUSES = 5
# The ID of a room or a game is its secret link. Its start is enough to find the row.
_ID = re.compile(r"([0-9a-f]{6})[0-9a-f]{14,}")
# As Daphne describes a connection.
_CONNECTION = re.compile(r"<(\w+) [^<]*\b(?:uri|path)=.*>")

_log = logging.getLogger(__name__)


def route_of(request: HttpRequest) -> str:
    """The pattern that matched, such as /games/<slug:game_id>/."""
    if request.resolver_match:
        return f"/{request.resolver_match.route}"
    return "/static/" if request.path.startswith("/static/") else "(none)"


@async_only_middleware
def log_requests(get_response: _Handler) -> _Handler:
    if settings.LOG_FORMAT != "json":
        raise MiddlewareNotUsed

    async def middleware(request: HttpRequest) -> HttpResponseBase:
        began = time.perf_counter()
        response = await get_response(request)
        is_routine = request.path in _MONITORS and response.status_code == 200
        is_for_another_process = "X-Accel-Redirect" in response  # That one logs it.
        if not (is_routine or is_for_another_process):
            fields = {
                "method": (request.method or "")[:10],
                "route": route_of(request),
                "status": response.status_code,
                "ms": round(1000 * (time.perf_counter() - began), 1),
            }
            _log.info("request", extra={"fields": fields})
        return response

    return middleware


class RoutesForPaths(logging.Filter):
    """Django names the path of a request that failed, and a path can be a private link."""

    def filter(self, record: logging.LogRecord) -> bool:
        request = getattr(record, "request", None)
        if isinstance(request, HttpRequest) and isinstance(record.args, tuple):
            paths = (request.path, request.path.encode("unicode_escape").decode())
            record.args = tuple(route_of(request) if arg in paths else arg for arg in record.args)
        return True


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        # PostgreSQL quotes the offending row on the lines after the first.
        message = record.getMessage().partition("\n")[0]
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": _ID.sub(r"\1...", _CONNECTION.sub(r"<\1>", message)),
            **getattr(record, "fields", {}),
        }
        if record.exc_info and record.exc_info[1]:
            line["errors"] = _chain(record.exc_info[1])
        return json.dumps(line)


def _chain(error: BaseException | None) -> list[dict[str, Any]]:
    """An error and its causes, without their messages, which may quote what someone typed."""
    chain: list[dict[str, Any]] = []
    while error and len(chain) < _MAX_CAUSES:
        frames = traceback.extract_tb(error.__traceback__)
        stack = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames]
        chain.append({"type": type(error).__name__, "stack": stack})
        error = error.__cause__ or error.__context__
    return chain

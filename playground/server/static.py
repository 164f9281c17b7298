"""Repeats Django's answers for static files from memory.

A class fetches the same few dozen files at once, and for each Django starts two threads.
"""

from typing import Any

from django.conf import settings

from playground.common.guard import Application, Scope, header

_LARGEST_KEPT_BYTES = 100_000
_KEPT_ANSWERS = 500

# An answer depends on nothing else in a request. The host is in its content security policy.
_DECIDING_HEADERS = (
    "host",
    "x-forwarded-proto",
    "accept-encoding",
    "if-none-match",
    "if-modified-since",
    "range",
)

_Message = dict[str, Any]


def caching_static_files(application: Application) -> Application:
    if settings.DEBUG or settings.LOG_FORMAT == "json":  # Files change, or each request is logged.
        return application
    answers: dict[tuple[str, ...], list[_Message]] = {}

    async def serve(scope: Scope, receive: Any, send: Any) -> None:
        if scope["method"] != "GET" or not scope["path"].startswith(settings.STATIC_URL):
            await application(scope, receive, send)
            return
        headers = (header(scope, name) for name in _DECIDING_HEADERS)
        key = (scope["scheme"], scope["path"], *headers)
        if key in answers:
            for message in answers[key]:
                await send(dict(message))
        elif answer := await _record(application, scope, receive, send):
            if len(answers) >= _KEPT_ANSWERS:
                del answers[next(iter(answers))]
            answers[key] = answer

    return serve


async def _record(
    application: Application, scope: Scope, receive: Any, send: Any
) -> list[_Message] | None:
    """Lets the application answer. Returns what it sent, if that is a small file and whole."""
    messages: list[_Message] = []
    size = 0

    async def send_and_keep(message: _Message) -> None:
        nonlocal size
        size += len(message.get("body", b""))
        if size <= _LARGEST_KEPT_BYTES:
            messages.append(dict(message))
        await send(message)

    await application(scope, receive, send_and_keep)
    is_whole = (
        size <= _LARGEST_KEPT_BYTES and len(messages) > 1 and not messages[-1].get("more_body")
    )
    return messages if is_whole and messages[0]["status"] in (200, 304) else None

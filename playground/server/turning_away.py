"""Refusals that are made before Django sees a request. They need no thread, file or database."""

import json
from collections.abc import Callable
from contextlib import AbstractContextManager

from django.template.loader import render_to_string
from django.utils import translation

from playground.common.languages.choosing import language_for
from playground.common.policy import POLICY


def speaking(header: Callable[[str], str]) -> AbstractContextManager[None]:
    """In the language of whoever sent these headers."""
    return translation.override(language_for(header("cookie"), header("accept-language")))


def refusal(
    accept: str, code: str, title: str, reason: str
) -> tuple[list[tuple[bytes, bytes]], bytes]:
    """The headers and body of a page, or of JSON for a script."""
    if "text/html" in accept:
        kind = b"text/html; charset=utf-8"
        body = render_to_string(
            "server/turned_away.html", {"title": title, "reason": reason}
        ).encode()
    else:
        kind, body = b"application/json", json.dumps({"error": reason, "code": code}).encode()
    headers = [
        (b"content-type", kind),
        (b"content-length", b"%d" % len(body)),
        (b"cache-control", b"no-store"),
        (b"content-security-policy", POLICY.encode()),
        (b"x-content-type-options", b"nosniff"),
    ]
    return headers, body

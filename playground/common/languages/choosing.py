"""Which language a socket speaks, and how a language follows work to another thread."""

import functools
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from django.http import HttpRequest, parse_cookie
from django.utils import translation

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def language_for(cookie: str, accepted: str) -> str:
    """As for a page with these Cookie and Accept-Language headers."""
    request = HttpRequest()
    request.COOKIES = parse_cookie(cookie)
    request.META["HTTP_ACCEPT_LANGUAGE"] = accepted
    return translation.get_language_from_request(request)


def in_this_language(work: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """For work that a view hands to a room, which speaks English."""
    return functools.partial(_in_language, translation.get_language(), work)


def _in_language(
    language: str | None,
    work: Callable[Arguments, Result],
    /,
    *arguments: Arguments.args,
    **options: Arguments.kwargs,
) -> Result:
    with translation.override(language):
        return work(*arguments, **options)

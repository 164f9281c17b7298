"""The legal notice and the privacy page. The functions for the operator raise InputError."""

from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from games.core import InputError
from games.core.files import decode_text
from playground.common.markdown import parse, render_tokens
from playground.live import retention
from playground.ops.models import LegalText

_PAGES = ("notice", "privacy")
MAX_TEXT_BYTES = 100_000


class Shown(NamedTuple):
    language: str
    html: SafeString


def read_text(file: Path) -> str:
    try:
        with file.open("rb") as opened:
            data = opened.read(MAX_TEXT_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}") from None
    if len(data) > MAX_TEXT_BYTES:
        raise InputError(f"{file} is larger than {MAX_TEXT_BYTES // 1000} kB")
    text = decode_text(data)
    if "\0" in text or "\ufffd" in text:
        raise InputError(f"{file} is not text. Save it as UTF-8")
    if not text.strip():
        raise InputError(f"{file} is empty")
    return text


def set_text(page: str, language: str, markdown: str) -> None:
    _check(page, language)
    LegalText.objects.update_or_create(
        page=page, language=language, defaults={"markdown": markdown}
    )


def stored(page: str, language: str) -> LegalText:
    _check(page, language)
    if (text := LegalText.objects.filter(page=page, language=language).first()) is None:
        raise InputError(f"the {page} page has no text in {language}")
    return text


def shown(page: str, language: str | None) -> Shown | None:
    """In another language rather than not at all."""
    texts = LegalText.objects.filter(page=page)
    text = texts.filter(language=language).first() or texts.first()
    return Shown(text.language, _render(text.markdown)) if text else None


def _check(page: str, language: str) -> None:
    if page not in _PAGES:
        raise InputError(f"the page must be {' or '.join(_PAGES)}")
    if language not in (languages := dict(settings.LANGUAGES)):
        raise InputError(f"the language must be {' or '.join(languages)}")


def _render(markdown: str) -> SafeString:
    """An address keeps its lines."""
    tokens = parse(markdown)
    for token in tokens:
        if token.tag == "h1":  # The page has its own.
            token.tag = "h2"
    return render_tokens(tokens, keep_lines=True)


@require_safe
def notice(request: HttpRequest) -> HttpResponse:
    return render(request, "ops/notice.html", {"text": shown("notice", get_language())})


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {
        "text": shown("privacy", get_language()),
        "keep_days": settings.KEEP_DAYS,
        "unfinished_days": retention.UNFINISHED_DAYS,
        "barely_begun_days": retention.BARELY_BEGUN_DAYS,
        "visitor_cookie": settings.VISITOR_COOKIE_NAME,
        "language_cookie": settings.LANGUAGE_COOKIE_NAME,
    }
    return render(request, "ops/privacy.html", context)

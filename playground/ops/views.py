"""The legal notice and the privacy page."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from playground.live import retention
from playground.ops import legal


@require_safe
def notice(request: HttpRequest) -> HttpResponse:
    return render(request, "ops/notice.html", {"text": legal.shown("notice", get_language())})


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {
        "text": legal.shown("privacy", get_language()),
        "keep_days": settings.KEEP_DAYS,
        "unfinished_days": retention.UNFINISHED_DAYS,
        "barely_begun_days": retention.BARELY_BEGUN_DAYS,
        "visitor_cookie": settings.VISITOR_COOKIE_NAME,
        "language_cookie": settings.LANGUAGE_COOKIE_NAME,
    }
    return render(request, "ops/privacy.html", context)

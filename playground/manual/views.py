from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from playground.manual import pages
from playground.manual.search import MAX_QUERY_CHARACTERS, search

# The headings of the README's tables, so that a reader of any language finds their part.
_READERS = {
    "For players": gettext_lazy("For players"),
    "For teachers": gettext_lazy("For teachers"),
    "For authors of bots and games": gettext_lazy("For authors of bots and games"),
    "For administrators": gettext_lazy("For administrators"),
    "For reference": gettext_lazy("For reference"),
}


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "").strip()
    is_too_long = len(query) > MAX_QUERY_CHARACTERS
    context = {
        "groups": [(_READERS[group.readers], group.entries) for group in pages.contents()],
        "query": query[:MAX_QUERY_CHARACTERS],
        "longest_query": MAX_QUERY_CHARACTERS,
        "hits": search(query) if query and not is_too_long else [],
        "error": is_too_long and _("A search has at most %d characters.") % MAX_QUERY_CHARACTERS,
    }
    return render(request, "manual/home.html", context, status=400 if is_too_long else 200)


@require_safe
def page(request: HttpRequest, name: str) -> HttpResponse:
    if name not in pages.files():
        raise Http404
    shown = pages.read_page(name)
    context = {
        "page": shown,
        "headings": [section for section in shown.sections if section.level == 2],
        "longest_query": MAX_QUERY_CHARACTERS,
    }
    return render(request, "manual/page.html", context)


@require_safe
@cache_control(private=True, max_age=3600)
def image(request: HttpRequest, name: str) -> HttpResponse:
    if name not in pages.images():
        raise Http404
    return HttpResponse(pages.images()[name].read_bytes(), content_type="image/png")

"""The way back for whoever runs the site, once their browser is no longer known as a host."""

import functools

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from playground.classroom.models import Room
from playground.classroom.rooms import MAX_ROOMS_EACH, add_host
from playground.classroom.service import change_room
from playground.common.errors import Refusal
from playground.common.paths import forget_loss, was_secret_lost
from playground.visitors.hosting import accept_key, is_at_the_server, remember_key
from playground.visitors.identity import become, visitor_id
from playground.visitors.models import Visitor


def are_cookies_void() -> bool:
    """With PostgreSQL the secret key is in the database, and its file does not matter."""
    return not settings.DATABASE_URL and was_secret_lost(settings.DATA_DIR)


def may_recover(request: HttpRequest) -> bool:
    """Colleagues may know the site's key, so from other machines it takes a lost secret too."""
    return is_at_the_server(request) or are_cookies_void()


@require_http_methods(["GET", "HEAD", "POST"])
def recover(request: HttpRequest) -> HttpResponse:
    if not may_recover(request):
        raise Refusal("forbidden", "This works only on the computer that runs Playground.")
    if request.method != "POST":
        return render(request, "classroom/recover.html")
    if error := accept_key(request, request.POST.get("key", ""), only_the_sites=True):
        return render(request, "classroom/recover.html", {"error": error}, status=403)
    if are_cookies_void() and (earlier := _earlier_visitor(request)):
        become(request, earlier)
    visitor = visitor_id(request)
    space = max(0, MAX_ROOMS_EACH - Room.objects.filter(hosts=visitor).count())
    for room in Room.objects.exclude(hosts=visitor).order_by("-created")[:space]:
        change_room(room.id, functools.partial(add_host, visitor=visitor))
    forget_loss(settings.DATA_DIR)
    messages.info(
        request, _("This browser hosts the rooms again. Students get their seats by personal code.")
    )
    return remember_key(request, redirect("classroom:rooms"))


def _earlier_visitor(request: HttpRequest) -> str | None:
    """Who owns the host's games, plans and runs. The host key vouches for the old cookie."""
    named = [
        value.partition(":")[0]
        for name, value in request.COOKIES.items()
        if name.startswith("visitor-") and name != settings.VISITOR_COOKIE_NAME
    ]
    return Visitor.objects.filter(id__in=named).values_list("id", flat=True).first()

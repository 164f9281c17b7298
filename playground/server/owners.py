"""Middleware: a request that needs a loaded room goes to the room's owner, before its view runs."""

import re
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from games.core import Json
from playground.bots.views.relaying import room_to_enter
from playground.classroom.models import Room
from playground.classroom.rooms import rooms_pushing
from playground.classroom.service import room_domain
from playground.cluster.routing import redirect_to_owner
from playground.common.errors import Refusal, refusal_response
from playground.ops.outages import OutagePages

_FindRoom = Callable[[HttpRequest, Json], str | None]


def _in_the_path(_request: HttpRequest, arguments: Json) -> str | None:
    return arguments.get("room_id")


def _of_private_link(_request: HttpRequest, arguments: Json) -> str | None:
    return Room.objects.filter(host_token=arguments["token"]).values_list("id", flat=True).first()


def _showing_the_run(_request: HttpRequest, arguments: Json) -> str | None:
    return rooms_pushing(reverse("lab:run", kwargs=arguments)).values_list("id", flat=True).first()


ROOM_OF_A_POST: dict[str, _FindRoom] = {
    "bots:enter": lambda request, _arguments: room_to_enter(request),
    "lab:delete": _showing_the_run,
    "lab:follow": lambda request, _arguments: request.POST.get("room"),
}
"""By the route's name. Any other POST goes to the room in its path, if it has one."""

ROOM_OF_A_GET: dict[str, _FindRoom] = {
    "classroom:finish_replacing": _in_the_path,
    "classroom:private_link": _of_private_link,
    "classroom:season": _in_the_path,
}
"""Other pages only read the database, which any process can do."""


class ToOwner(MiddlewareMixin):
    def __init__(self, get_response: Any) -> None:
        if not settings.DATABASE_URL:
            raise MiddlewareNotUsed
        super().__init__(get_response)

    def process_view(
        self, request: HttpRequest, _view: Any, _positional: Any, arguments: Json
    ) -> HttpResponse | None:
        assert request.resolver_match
        name = request.resolver_match.view_name
        is_post = request.method == "POST"
        find = ROOM_OF_A_POST.get(name, _in_the_path) if is_post else ROOM_OF_A_GET.get(name)
        try:  # Django shows other middleware only the errors of views.
            room_id = find(request, arguments) if find else None
            if room_id and re.fullmatch(r"\w{1,32}", room_id):
                return redirect_to_owner(request, room_domain(room_id))
        except Refusal as refusal:
            return refusal_response(request, refusal)
        except Error as error:
            if outage := OutagePages(self.get_response).process_exception(request, error):
                return outage
            raise
        return None

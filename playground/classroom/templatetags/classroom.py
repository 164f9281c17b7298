"""Tags and filters for the pages of rooms."""

from typing import Any

from django import template
from django.conf import settings
from django.utils.formats import number_format

from games.core import Json
from playground.classroom.formats import shown_title
from playground.classroom.models import SeatStatus
from playground.classroom.standings import Row, Standings
from playground.classroom.views.phones import interrupted_room, reach
from playground.classroom.views.recovery import are_cookies_void, may_recover
from playground.common.paths import real_place
from playground.visitors.hosting import is_at_the_server

register = template.Library()
register.filter(shown_title)


@register.inclusion_tag("classroom/phones.html", takes_context=True)
def phones(context: Any) -> Json:
    """For the console, whose `room`, `origin` and `origins` it uses."""
    room = context["room"]
    return {name: context[name] for name in ("room", "origin", "origins")} | {
        "state": reach(context["request"]),
        "has_students": room.students.filter(status=SeatStatus.SEATED).exists(),
    }


@register.inclusion_tag("classroom/host_notices.html", takes_context=True)
def host_notices(context: Any) -> Json:
    request = context["request"]
    return {
        "room": interrupted_room(request),
        "is_locked_out": is_at_the_server(request) and are_cookies_void(),
    }


@register.simple_tag(takes_context=True)
def offers_recovery(context: Any) -> bool:
    return may_recover(context["request"])


@register.simple_tag(takes_context=True)
def data_folder(context: Any) -> str:
    """Nothing for a host at another machine, or if the data is in PostgreSQL."""
    is_shown = is_at_the_server(context["request"]) and not settings.DATABASE_URL
    return str(real_place(settings.DATA_DIR)) if is_shown else ""


@register.filter
def figures(row: Row, standings: Standings) -> list[str]:
    return [
        "–"
        if value is None
        else number_format(round(value, column.digits), column.digits, force_grouping=True)
        for column, value in zip(standings.columns, row.cells, strict=True)
    ]

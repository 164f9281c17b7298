"""The header's links to the site's sections."""

from typing import NamedTuple

from django import template
from django.db import Error
from django.http import HttpRequest
from django.urls import ResolverMatch, reverse
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.core import Json
from playground.classroom.models import Room
from playground.classroom.restrictions import restrictions_of
from playground.visitors.identity import visitor_in_cookies

register = template.Library()

_SECTIONS = {
    "play": _("Play"),
    "lessons:home": _("Learn"),
    "lab:home": _("Lab"),
    "bots:home": _("Bots"),
    "manual:home": _("Help"),
}

# By a route's name or else its namespace: its section, and its page of the manual.
_PLACES = {
    "backgammon": ("play", "backgammon"),
    "boards": ("play", "board-games"),
    "coach": ("play", "backgammon-coach"),
    "live": ("play", ""),
    "pacman": ("play", "pacman"),
    "play": ("play", ""),
    "twenty48": ("play", "2048"),
    "lessons": ("lessons:home", "lessons"),
    "exercises": ("lessons:home", "exercises"),
    "lab": ("lab:home", "lab"),
    "bots": ("bots:home", "bots"),
    "manual": ("manual:home", ""),
    "assignments": ("", "assignments"),
    "classroom": ("", "classroom"),
    "classroom:roster": ("", "class-lists"),
    "classroom:season": ("", "contests"),
    "host-key": ("", "running"),
}


class Link(NamedTuple):
    title: str | Promise
    url: str
    is_current: bool


@register.simple_tag(takes_context=True)
def site_sections(context: template.Context) -> Json:
    """Help leads to the part of the manual that is about the page."""
    request = context["request"]
    if _is_in_class(request, context):
        return {}
    match = request.resolver_match
    view = match.view_name if match else ""
    current, manual_page = _place(match, context)
    urls = {name: reverse(name) for name in _SECTIONS}
    if manual_page:
        urls["manual:home"] = reverse("manual:page", args=[manual_page])
    return {
        "links": [Link(title, urls[name], name == current) for name, title in _SECTIONS.items()],
        "is_overview": view == "home" or view in _SECTIONS,
    }


def _place(match: ResolverMatch | None, context: template.Context) -> tuple[str, str]:
    if match is None:
        return "", ""
    name = match.view_name
    if name == "live:game" and (descriptor := context.get("descriptor")):
        name = descriptor.folder.split("/")[1]
    return _PLACES.get(name) or _PLACES.get(match.namespace, ("", ""))


def _is_in_class(request: HttpRequest, context: template.Context) -> bool:
    """Whether a student is on a page of their room, or a ranked activity closes the rest."""
    visitor = visitor_in_cookies(request.headers.get("Cookie", ""))
    if visitor is None:
        return False
    room_id = request.resolver_match and request.resolver_match.kwargs.get("room_id")
    try:
        if room_id:
            return not Room.objects.filter(id=room_id, hosts=visitor).exists()
        if context.get("class_game"):
            return True
        has_seat = bool(context.get("class_bar"))
        return has_seat and any(each.is_total for each in restrictions_of(visitor))
    except Error:  # The page may be about that very failure.
        return False

"""An address for every route and socket that the site has, read from the site itself."""

import re

from django.urls import URLResolver, get_resolver

from playground.server.gate import name_of
from playground.server.sockets import ROUTES

_ARGUMENT = re.compile(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>")
_USUAL = {"game": "2048", "ending": "csv"}


def _filled(route, values):
    path = _ARGUMENT.sub(lambda found: (_USUAL | values).get(found[1] or found[2], "1"), route)
    return "/" + re.sub(r"[\\^$]", "", path)


def _routes(resolver, prefix=""):
    for entry in resolver.url_patterns:
        route = prefix + str(entry.pattern)
        yield from _routes(entry, route) if isinstance(entry, URLResolver) else [(entry, route)]


def every_path(**values):
    """Pairs of a view's name and a path. An argument that is not given becomes 1."""
    routes = _routes(get_resolver())
    return [(name_of(entry.callback), _filled(route, values)) for entry, route in routes]


def every_socket(**values):
    """The same for sockets, without the leading /ws."""
    return [(name_of(route.serves), _filled(route.pattern, values)[3:]) for route in ROUTES]

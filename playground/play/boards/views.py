import functools

import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from playground.live.descriptor import get_descriptor
from playground.live.views import new_game_page
from playground.play.boards.descriptor import BoardDescriptor
from playground.play.boards.files.descriptor import FileDescriptor
from playground.play.boards.forms import BoardGameForm, SoloGameForm


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest, game: str) -> HttpResponse:
    if not isinstance(descriptor := get_descriptor(game), BoardDescriptor):
        raise Http404
    form = functools.partial(BoardGameForm if descriptor.seats > 1 else SoloGameForm, descriptor)
    return new_game_page(request, form, "play/boards/new.html", descriptor=descriptor)


@require_safe
@never_cache
def look(request: HttpRequest, game: str) -> HttpResponse:
    """What the board of a one-file game needs besides its views."""
    if not isinstance(descriptor := get_descriptor(game), FileDescriptor):
        raise Http404
    return HttpResponse(msgspec.json.encode(descriptor.look()), content_type="application/json")

import functools

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from playground.live.descriptor import all_descriptors
from playground.live.views import new_game_page
from playground.play.boards.descriptor import BoardDescriptor
from playground.play.boards.forms import BoardGameForm


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest, game: str) -> HttpResponse:
    descriptor = next((each for each in all_descriptors() if each.name == game), None)
    if not isinstance(descriptor, BoardDescriptor):
        raise Http404
    form = functools.partial(BoardGameForm, descriptor)
    return new_game_page(request, form, "play/boards/new.html", descriptor=descriptor)

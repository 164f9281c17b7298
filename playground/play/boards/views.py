from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from playground.live.descriptor import all_descriptors
from playground.play.boards.descriptor import BoardDescriptor
from playground.play.boards.forms import NewGameForm
from playground.visitors.identity import visitor_id


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest, game: str) -> HttpResponse:
    descriptor = next((each for each in all_descriptors() if each.name == game), None)
    if not isinstance(descriptor, BoardDescriptor):
        raise Http404
    posted = request.method == "POST"
    form = NewGameForm(descriptor, request.POST if posted else None, initial=request.GET.dict())
    if address := form.open_game(visitor_id(request)):
        return redirect(address)
    context = {"form": form, "descriptor": descriptor}
    return render(request, "play/boards/new.html", context, status=400 if posted else 200)

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from playground.play.boards.catalog import KINDS
from playground.play.boards.forms import NewGameForm
from playground.visitors.identity import visitor_id


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest, game: str) -> HttpResponse:
    if game not in KINDS:
        raise Http404
    kind, posted = KINDS[game], request.method == "POST"
    form = NewGameForm(kind, request.POST if posted else None, initial=request.GET.dict())
    if address := form.open_game(visitor_id(request)):
        return redirect(address)
    context = {"form": form, "kind": kind}
    return render(request, "play/boards/new.html", context, status=400 if posted else 200)

"""A snapshot as a file, an opponent or an autoplayer, and a file as a snapshot."""

from pathlib import Path
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from playground.common.downloads import attachment
from playground.common.errors import Refusal
from playground.common.languages.text import translated
from playground.lab import files, players
from playground.lab.importing import import_weights
from playground.lab.models import Snapshot
from playground.lab.views import access
from playground.lab.views.learners import home_context
from playground.live.classroom_game import Heats, get_classroom_game
from playground.visitors.hosting import require_host_key
from playground.visitors.identity import visitor_id


@require_safe
@access.costly
def download(request: HttpRequest, snapshot_id: str) -> HttpResponseBase:
    snapshot = _visible(request, snapshot_id)
    name = f"{snapshot.run.learner}-{snapshot.games}.npz"
    return attachment(_weights(snapshot).read_bytes(), name, "application/zip")


@require_safe
@access.costly
def scene(request: HttpRequest, snapshot_id: str) -> HttpResponse:
    snapshot = _visible(request, snapshot_id)
    if not (subject := snapshot.run.subject).replays:
        raise Http404
    return access.json_response(subject.experiment_class().replay(_weights(snapshot)))


@require_POST
@access.costly
def use(request: HttpRequest, snapshot_id: str) -> HttpResponse:
    snapshot, way = _visible(request, snapshot_id), request.POST.get("as")
    if way != "class":
        return redirect(players.open_game(snapshot, visitor_id(request), watch=way == "watch"))
    room = access.posted_room(request)
    agent, game = players.offer(snapshot, room), players.board_of(snapshot).game
    races = isinstance(get_classroom_game(game), Heats)
    activity, field = ("shootout", "marks") if races else ("free", "level")
    plan = reverse("classroom:plan", args=[room.id, activity, game])
    chosen = {field: agent} | players.SnapshotPlayers().settings(agent)
    return redirect(f"{plan}?{urlencode(chosen)}")


@require_POST
@require_host_key
@access.costly
def upload(request: HttpRequest) -> HttpResponse:
    subject = access.subject_or_404(request.POST.get("learner", ""))
    try:
        if "file" not in request.FILES:
            raise Refusal("invalid", "Choose a weight file.")
        return redirect(
            import_weights(visitor_id(request), subject, request.FILES.getlist("file")[0])
        )
    except Refusal as refusal:
        context = home_context(request) | {
            "import_error": translated(refusal),
            "imported": subject.name,
        }
        return render(request, "lab/home.html", context, status=400)


def _weights(snapshot: Snapshot) -> Path:
    try:
        path = files.snapshot_path(snapshot)
    except OSError:  # There is no room for a copy.
        raise Refusal("storage") from None
    if not path.is_file():
        raise Http404
    return path


def _visible(request: HttpRequest, snapshot_id: str) -> Snapshot:
    snapshot = get_object_or_404(Snapshot, id=snapshot_id)
    snapshot.run = access.visible_run(request, snapshot.run_id)
    return snapshot

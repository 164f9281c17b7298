"""One run: its page, its news, and the buttons that steer it."""

from urllib.parse import urlencode

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from agents.lab import all_subjects
from playground.classroom.models import SeatStatus, Student
from playground.classroom.views.access import hosted_room, is_host
from playground.common.errors import Refusal
from playground.common.languages.text import translated
from playground.common.modules import with_imports
from playground.common.paths import pages_folder
from playground.lab import class_lab, runs, serializers, variants, wording
from playground.lab.models import Ending, Run
from playground.lab.views import access
from playground.lab.views.learners import overlay_url
from playground.live.classroom_game import Duels, classroom_games
from playground.visitors.hosting import may_host
from playground.visitors.identity import visitor_id

_ACTIONS = {"pause": runs.pause, "resume": runs.resume, "stop": runs.stop}
_OVERLAID_AT_ONE_CLICK = 6


@require_safe
def page(request: HttpRequest, run_id: str) -> HttpResponse:
    try:
        run = access.visible_run(request, run_id)
    except Http404:
        return _back_to_class(request)
    subject, steers = run.subject, access.may_steer(request, run)
    room, form = access.latest_room(request), reverse("lab:new", args=[run.learner])
    if run.student:
        room = run.student.room if is_host(request, run.student.room) else None
        form = reverse("lab:room", args=[run.student.room_id])
    alike = [each.name for each in all_subjects() if each.shares_charts_with(subject)]
    kin = runs.all_runs().filter(owner=run.owner_id, student=run.student_id, learner__in=alike)
    others = kin.exclude(id=run.id).exclude(ending=Ending.IMPORTED).order_by("-created")
    overlaid = list(others[: _OVERLAID_AT_ONE_CLICK - 1]) if steers else []
    duels = [each.name for each in classroom_games() if isinstance(each, Duels)]
    panel, board = _panel_of(run.learner), run.board
    context = {
        "run": run,
        "subject": subject,
        "title": wording.title_of(run),
        "is_imported": run.ending == Ending.IMPORTED,
        "steers": steers,
        "may_delete": steers and (room is not None or not run.student),
        "room": room,
        "csv": overlay_url([run], "lab:csv"),
        "clone": f"{form}?{urlencode(run.values | {'seed': run.seed})}",
        "overlay": overlay_url([run, *overlaid]) if overlaid else None,
        "parameters": [
            (each.title, wording.value_text(each, run.values[each.name]))
            for each in subject.parameters
            if each.name in run.values
        ],
        "command": wording.command_of(run),
        "variants": variants.of(run) if access.may_vary(request, run) else [],
        "is_duel": board and board.game in duels,
        "panel": panel,
        "modules": with_imports("lab/run.js", *([f"{panel}.js"] if panel else [])),
        "config": {
            "subject": serializers.describe_subject(subject, [run]),
            "has_panel": bool(panel),
        },
    }
    return render(request, "lab/run.html", context)


def _back_to_class(request: HttpRequest) -> HttpResponse:
    """The class may have been looking at a run when it was deleted."""
    seats = Student.objects.filter(visitor_id=visitor_id(request), status=SeatStatus.SEATED)
    if (seat := seats.last()) is None:
        raise Http404
    messages.info(request, _("That run has been deleted."))
    return redirect(seat.room)


def _panel_of(learner: str) -> str | None:
    """Its files under static/, without their endings."""
    name = f"lab/{learner}/panel"
    return name if (pages_folder() / "static" / f"{name}.js").is_file() else None


@require_safe
def news(request: HttpRequest, run_id: str) -> HttpResponse:
    known = [_count(request.GET.get(name, "0")) for name in ("points", "scenes")]
    return access.json_response(serializers.news(access.visible_run(request, run_id), *known))


def _count(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise Refusal("invalid", "Points and scenes are counted in whole numbers.")
    return int(text)


@require_POST
@access.costly
def steer(request: HttpRequest, run_id: str) -> HttpResponse:
    run, action = access.own_run(request, run_id), request.POST.get("action", "")
    if action not in _ACTIONS:
        raise Refusal("invalid", "A run can pause, resume or stop.")
    if action == "resume":
        _require_key(request, run)
    _ACTIONS[action](run)
    return access.json_response({})


def _require_key(request: HttpRequest, run: Run) -> None:
    """Whoever started the run may have lost their key since."""
    if not (run.student or may_host(request)):
        raise Refusal("forbidden", "Training takes the host key. Enter it at /host-key/.")


@require_POST
def vary(request: HttpRequest, run_id: str) -> HttpResponse:
    """Starts a variant of the run, and shows it beside the run and its other variants."""
    run = access.visible_run(request, run_id)
    if not access.may_vary(request, run):
        raise Refusal("spectator", "Only whoever started this run can vary it.")
    offered = {str(number): variant for number, variant, _tried in variants.of(run)}
    if not (variant := offered.get(request.POST.get("variant", ""))):
        raise Refusal("invalid", "This run has no such variant.")
    try:
        _require_key(request, run)
        variants.start(run, run.subject.values(run.values | variant.changes))
    except Refusal as refusal:
        messages.error(request, translated(refusal))
        return redirect(run)
    return redirect(overlay_url(variants.family(run)))


@require_POST
def delete(request: HttpRequest, run_id: str) -> HttpResponse:
    """A student cannot delete a run, which would give them one more."""
    run = access.own_run(request, run_id)
    room = run.student and hosted_room(request, run.student.room_id)
    class_lab.delete_run(run)
    return redirect("lab:room", room.id) if room else redirect("lab:home")


@require_POST
def follow(request: HttpRequest, run_id: str) -> HttpResponse:
    run, room = access.visible_run(request, run_id), access.posted_room(request)
    try:
        class_lab.follow(room, run)
        messages.success(request, _("The students of %s now see this run.") % room)
    except Refusal as refusal:
        messages.error(request, translated(refusal))
    return redirect(run)

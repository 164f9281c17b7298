"""The lab's first page, each learner's form and lesson, and the matrix games."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from agents.lab import Preset, Subject, all_subjects
from games.core import InputError, Json
from playground.common.errors import Refusal
from playground.common.languages.text import translated
from playground.common.modules import with_imports
from playground.lab import files, limits, runs, serializers, wording
from playground.lab.forms import RunForm
from playground.lab.models import Run
from playground.lab.views import access
from playground.visitors.hosting import accept_key, may_host, remember_key
from playground.visitors.identity import visitor_id


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "lab/home.html", home_context(request))


def home_context(request: HttpRequest) -> Json:
    own = list(runs.all_runs().filter(owner_id=visitor_id(request)).order_by("-created"))
    families: dict[str, list[Run]] = {}  # of runs that can be overlaid
    for run in own:
        first = next(each for each in all_subjects() if each.shares_charts_with(run.subject))
        families.setdefault(first.name, []).append(run)
    return {
        "subjects": all_subjects(),
        "groups": [
            (learners_of(family), list(map(serializers.summary, family)))
            for family in families.values()
        ],
        "has_runs": bool(own),
        "room": access.latest_room(request),
        "used_mb": files.used_bytes() // 10**6,
        "disk_mb": limits.DISK_BYTES // 10**6,
        "upload_mb": limits.UPLOAD_BYTES // 10**6,
    }


@require_http_methods(["GET", "HEAD", "POST"])
def new_run(request: HttpRequest, name: str) -> HttpResponse:
    subject, posted = access.subject_or_404(name), request.method == "POST"
    initial = asked_values(request, subject)
    form, key_error = RunForm(subject, request.POST if posted else None, initial), None
    if posted and not may_host(request):
        key_error = accept_key(request, request.POST.get("key", ""))
    if form.is_valid() and not key_error:
        try:
            started = _start(request, form)
        except Refusal as refusal:
            form.add_error(None, translated(refusal))
        else:
            response = redirect(started[0] if len(started) == 1 else overlay_url(started))
            return response if may_host(request) else remember_key(request, response)
    context = {"subject": subject, "form": form, "error": key_error}
    context |= {"needs_key": not may_host(request), "obstacle": wording.obstacle_text(subject)}
    return render(request, "lab/new.html", context, status=400 if posted else 200)


def _start(request: HttpRequest, form: RunForm) -> list[Run]:
    """Raises Refusal."""
    visitor, subject = visitor_id(request), form.subject
    if "compare" not in request.POST:
        return runs.start(visitor, subject, form.values(), form.seeds(), form.cleaned_data["name"])
    return runs.compare_presets(visitor, subject, form.cleaned_data["seed"])


def asked_values(request: HttpRequest, subject: Subject, seed: int = 1) -> Json:
    """What the address asks for, as a preset's or a clone's link does. Raises Refusal."""
    names = [each.name for each in subject.parameters]
    try:
        values = subject.values({name: request.GET[name] for name in names if name in request.GET})
    except InputError as error:
        raise Refusal("invalid", "That link is faulty: %s.", error) from None
    return values | {"seed": request.GET.get("seed", seed)}


def learners_of(listed: list[Run]) -> list[str]:
    return list(dict.fromkeys(_(run.subject.title) for run in listed))


def overlay_url(overlaid: list[Run], route: str = "lab:overlay") -> str:
    return f"{reverse(route)}?{urlencode([('run', run.id) for run in overlaid])}"


@require_POST
@access.costly
def prepare(request: HttpRequest, name: str) -> HttpResponse:
    if may_host(request):
        runs.prepare(visitor_id(request), access.subject_or_404(name).name)
    return access.json_response({})


@require_safe
def lesson(request: HttpRequest, name: str) -> HttpResponse:
    """With a step from the run that is asked for, or else from the visitor's latest."""
    subject = access.subject_or_404(name)
    run = (
        runs.all_runs().filter(owner_id=visitor_id(request), learner=name).exclude(values={}).last()
    )
    if (
        "run" in request.GET
        and (run := access.visible_run(request, request.GET["run"])).learner != name
    ):
        raise Refusal("invalid", "That run is of another learner.")
    snapshots = list(run.snapshots.exclude(step={})) if run else []
    asked = [each for each in snapshots if each.id == request.GET.get("snapshot")]
    snapshot = next(reversed(asked or snapshots), None)
    form = reverse("lab:new", args=[name])
    if run and run.student:
        form = reverse("lab:room", args=[run.student.room_id])
    context = {
        "subject": subject,
        "run": run,
        "values": run.values if run else subject.values({}),
        "snapshots": snapshots,
        "snapshot": snapshot,
        "step": snapshot.step if snapshot else {},
        "suggestions": [(each, _preset_url(form, each)) for each in subject.suggestions],
    }
    templates = [f"lab/lessons/{name}.html", "lab/lesson.html"]
    return render(request, templates, context)


@require_safe
def matrix(request: HttpRequest) -> HttpResponse:
    """The page of matrix games. The browser does all its arithmetic."""
    examples = [
        (_("Just inside"), 0.5, 1),
        (_("Less α"), 0.3, 1),
        (_("Less β"), 0.5, 0.5),
        (_("Short steps"), 0.1, 4),
        (_("The paper’s pair"), 0.03, 0.1),
    ]
    context = {"examples": examples, "modules": with_imports("lab/matrix/page.js")}
    return render(request, "lab/matrix.html", context)


def _preset_url(url: str, preset: Preset) -> str:
    return f"{url}?{urlencode(preset.changes)}".removesuffix("?")

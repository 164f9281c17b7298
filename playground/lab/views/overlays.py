"""Several runs on the same charts, and as CSV."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from playground.classroom.export import as_csv
from playground.classroom.views.access import hosted_room
from playground.common.downloads import attachment
from playground.common.errors import Refusal
from playground.lab import class_lab, limits, serializers, variants
from playground.lab.models import Run
from playground.lab.views import access
from playground.lab.views.learners import learners_of, overlay_url
from playground.lab.views.rooms import asked_activity

_POINTS_EACH = 200


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    first, *_others = runs = _asked(request)
    context = {
        "subject": first.subject,
        "config": serializers.describe_subject(first.subject, runs),
        "csv": overlay_url(runs, "lab:csv"),
        "learners": learners_of(runs),
        "run": first,
    }
    # Among other runs, it would not be clear which one a click varies.
    if access.may_vary(request, first) and set(runs) <= set(variants.family(first)):
        context["variants"] = variants.of(first)
    return render(request, "lab/overlay.html", context)


@require_safe
def curves(request: HttpRequest) -> HttpResponse:
    """Variants of the first run go by what they change."""
    runs = _asked(request)
    titles = {run.id: _(variant.title) for _number, variant, run in variants.of(runs[0]) if run}
    described = serializers.with_curves(runs, _POINTS_EACH)
    if runs[1:] and set(titles) >= {run.id for run in runs[1:]}:
        names = {"learner": _(runs[0].subject.title), "run": described[0]["title"]}
        described[0]["title"] = _("%(learner)s (%(run)s)") % names
        for each in described[1:]:
            each["title"] = titles[each["id"]]
    return access.json_response({"runs": described})


@require_safe
@access.costly
def download(request: HttpRequest) -> HttpResponse:
    """Of the runs that are named, or of all the short runs in a room's lab."""
    if "room" in request.GET:
        activity = asked_activity(request, hosted_room(request, request.GET["room"]))
        runs = list(class_lab.short_runs(activity)) if activity else []
    else:
        runs = _asked(request)
    body = as_csv(serializers.table_of(runs), decimal_comma="comma" in request.GET)
    return attachment(body, "curves.csv", "text/csv; charset=utf-8")


def _asked(request: HttpRequest) -> list[Run]:
    ids = list(dict.fromkeys(request.GET.getlist("run")))
    if not 0 < len(ids) <= limits.RUNS_OVERLAID:
        raise Refusal("invalid", "Choose from 1 to %d runs.", limits.RUNS_OVERLAID)
    runs = [access.visible_run(request, run_id) for run_id in ids]
    if not all(run.subject.shares_charts_with(runs[0].subject) for run in runs):
        raise Refusal("invalid", "Only runs with the same curves can be overlaid.")
    return runs

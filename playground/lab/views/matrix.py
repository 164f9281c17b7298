"""The page of matrix games. The browser does all its arithmetic."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from playground.common.modules import with_imports


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    examples = [
        (_("Just inside"), 0.5, 1),
        (_("Less α"), 0.3, 1),
        (_("Less β"), 0.5, 0.5),
        (_("Short steps"), 0.1, 4),
        (_("The paper’s pair"), 0.03, 0.1),
    ]
    context = {"examples": examples, "modules": with_imports("lab/matrix/page.js")}
    return render(request, "lab/matrix.html", context)

"""The page on which a host gets Python for the browser."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from games.core import InputError
from playground.bots import pyodide
from playground.common.languages.text import translated
from playground.visitors.hosting import require_host_key


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    return _render(request)


@require_POST
@require_host_key
def install(request: HttpRequest) -> HttpResponse:
    try:
        pyodide.install(settings.DATA_DIR, pyodide.usual_source())
    except InputError as error:
        return _render(request, translated(error))
    return redirect("bots:python")


def _render(request: HttpRequest, error: str = "") -> HttpResponse:
    installed = pyodide.is_installed(settings.DATA_DIR)
    context = {"installed": installed, "version": pyodide.VERSION, "error": error}
    return render(request, "bots/python.html", context, status=502 if error else 200)

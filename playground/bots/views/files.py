"""Files that are not served as static ones: the sandbox's worker, Ace and Pyodide.

Each address names its version, so browsers keep them for good.
"""

import functools
import gzip
import hashlib
from importlib import resources
from pathlib import PurePath

import django_ace
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from games.core import InputError
from playground.bots import pyodide
from playground.common.languages.text import translated
from playground.common.paths import pages_folder
from playground.visitors.hosting import require_host_key

_WORKER_POLICY = "default-src 'none'; script-src 'unsafe-eval' 'wasm-unsafe-eval'"
"""A worker obeys the policy that its own script came with: it may compute, and load nothing."""
_ACE_FILES = ("ace.js", "mode-javascript.js", "mode-python.js", "ext-searchbox.js")
_TYPES = {".js": "text/javascript; charset=utf-8", ".wasm": "application/wasm"}


def worker_url() -> str:
    return reverse("bots:worker", args=[hashlib.sha256(_worker()).hexdigest()[:16]])


def ace_url(name: str) -> str:
    return reverse("bots:ace", args=[django_ace.__version__, name])


def python_urls() -> dict[str, str] | None:
    """By name. None until the host has got Pyodide."""
    if not pyodide.is_installed(settings.DATA_DIR):
        return None
    return {name: reverse("bots:pyodide", args=[pyodide.VERSION, name]) for name in pyodide.HASHES}


@require_safe
def worker(request: HttpRequest, digest: str) -> HttpResponse:
    response = _cached_forever(request, "worker.js", _worker())
    response["Content-Security-Policy"] = _WORKER_POLICY
    return response


@require_safe
def ace(request: HttpRequest, version: str, name: str) -> HttpResponse:
    if name not in _ACE_FILES:
        raise Http404
    return _cached_forever(request, name, _ace(name))


@require_safe
def python(request: HttpRequest, version: str, name: str) -> HttpResponse:
    if version != pyodide.VERSION or name not in (python_urls() or ()):
        raise Http404
    return _cached_forever(request, name, _python(name))


@require_safe
def python_page(request: HttpRequest) -> HttpResponse:
    """On this page a host gets Python for the browser."""
    return _python_page(request, "")


@require_POST
@require_host_key
def install_python(request: HttpRequest) -> HttpResponse:
    try:
        pyodide.install(settings.DATA_DIR, pyodide.usual_source())
    except InputError as error:
        return _python_page(request, translated(error))
    return redirect("bots:python")


def _python_page(request: HttpRequest, error: str) -> HttpResponse:
    installed = pyodide.is_installed(settings.DATA_DIR)
    context = {"installed": installed, "version": pyodide.VERSION, "error": error}
    return render(request, "bots/python.html", context, status=502 if error else 200)


@functools.cache
def _worker() -> bytes:
    return gzip.compress((pages_folder() / "static/bots/worker.js").read_bytes(), mtime=0)


@functools.cache
def _ace(name: str) -> bytes:
    """As an installed app, its 670 files would be copied and compressed at every start."""
    file = resources.files(django_ace).joinpath("static", "django_ace", "ace", name)
    return gzip.compress(file.read_bytes(), compresslevel=6)


@functools.cache  # A whole class asks at once, and shares one copy.
def _python(name: str) -> bytes:
    return pyodide.stored(settings.DATA_DIR, name).read_bytes()


def _cached_forever(request: HttpRequest, name: str, packed: bytes) -> HttpResponse:
    kind = _TYPES.get(PurePath(name).suffix, "application/octet-stream")
    headers = {"Cache-Control": "max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    if "gzip" not in request.headers.get("Accept-Encoding", ""):
        return HttpResponse(gzip.decompress(packed), kind, headers=headers)
    return HttpResponse(packed, kind, headers=headers | {"Content-Encoding": "gzip"})

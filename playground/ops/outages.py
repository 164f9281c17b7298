"""Middleware: a database that is down, or a full disk, gets a page that says so."""

import errno
import logging
import sqlite3

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.log import log_response
from django.utils.translation import gettext as _

_RETRY_SECONDS = 5

_log = logging.getLogger(__name__)


class OutagePages(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not _is_outage(error):
            return None
        reason = _("The server cannot reach its storage just now, or that is full. Try again soon.")
        response: HttpResponse
        if "text/html" in request.headers.get("Accept", ""):
            response = render(request, "ops/outage.html", {"reason": reason}, status=503)
            if request.method == "GET":
                response["Refresh"] = _RETRY_SECONDS
        elif request.method == "GET":  # A page's script takes JSON for a final answer.
            response = HttpResponse(reason, "text/plain; charset=utf-8", status=503)
        else:
            response = JsonResponse({"error": reason, "code": "storage"}, status=503)
        response["Retry-After"], response["Cache-Control"] = _RETRY_SECONDS, "no-store"
        log_response(
            "Storage failed for %s: %s",
            request.path,
            str(error).partition("\n")[0],
            response=response,
            request=request,
            logger=_log,
        )
        return response


def _is_outage(error: Exception) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    # SQLite reports a fault in our own SQL as an OperationalError too.
    is_our_fault = getattr(error.__cause__, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR
    return isinstance(error, OperationalError | InterfaceError) and not is_our_fault

"""Middleware: a Refusal that a view lets through becomes a page, or JSON for a script."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from playground.live.errors import Refusal

_STATUS = {"rate": 429, "busy": 503, "storage": 503, "invalid": 400, "unknown_room": 404}


class RefusalPages(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Refusal):
            return None
        status = _STATUS.get(error.code, 403)
        if "text/html" in request.headers.get("Accept", ""):
            return render(request, "refused.html", {"reason": str(error)}, status=status)
        return JsonResponse({"error": str(error), "code": error.code}, status=status)

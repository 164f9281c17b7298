"""Middleware: a view that needs what another process owns is run again over there."""

from django.core.handlers.asgi import ASGIRequest
from django.http import HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.log import log_response

from playground.cluster.leases import OwnedElsewhere
from playground.cluster.routing import WANTED_DOMAIN
from playground.common.errors import Refusal
from playground.common.refusals import RefusalPages


class ToOwner(MiddlewareMixin):
    def process_exception(self, request: ASGIRequest, error: Exception) -> HttpResponse | None:
        """The answer given here is sent only if the owner cannot be reached."""
        if not isinstance(error, OwnedElsewhere):
            return None
        request.scope[WANTED_DOMAIN] = error.domain  # type: ignore[index]
        busy = RefusalPages(self.get_response).process_exception(request, Refusal("busy"))
        log_response("Passed on to the owner", response=busy, level="debug")  # Not as an error.
        return busy

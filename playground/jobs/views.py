from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from playground.jobs import service
from playground.jobs.models import Job
from playground.visitors.identity import visitor_id


@require_safe
@never_cache
def status(request: HttpRequest, job_id: str) -> HttpResponse:
    return JsonResponse(service.describe(get_object_or_404(Job, id=job_id), visitor_id(request)))


@require_POST
def cancel(request: HttpRequest, job_id: str) -> HttpResponse:
    service.cancel(get_object_or_404(Job, id=job_id, owner=visitor_id(request)))
    return JsonResponse({})

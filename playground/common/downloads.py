"""Answering with a file."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header


def attachment(content: str | bytes, name: str, content_type: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type=content_type, headers=headers)

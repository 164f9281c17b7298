"""A visitor is a signed cookie. A recovery code moves it to another browser or address."""

from collections.abc import Callable

from django.conf import settings
from django.core import signing
from django.db import connection, transaction
from django.http import HttpRequest, HttpResponse, JsonResponse, parse_cookie

from playground.common.errors import Refusal
from playground.common.ids import grouped, new_code, new_id, read_code
from playground.common.names import MAX_NAME, printable
from playground.visitors.models import Visitor

_Handler = Callable[[HttpRequest], HttpResponse]

_COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers keep one.
_CODE_LENGTH = 12
_META_KEY = "playground.visitor"


def visitor_cookie(get_response: _Handler) -> _Handler:
    """Middleware: whoever asked for `visitor_id` leaves with the cookie, which pages renew."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if visitor := request.META.get(_META_KEY):
            # A late answer to another tab's poll must not bring back a cookie that was replaced.
            is_known = visitor == visitor_in_cookies(request.headers.get("Cookie", ""))
            if not (is_known and isinstance(response, JsonResponse)):
                response.set_cookie(
                    settings.VISITOR_COOKIE_NAME,
                    _signer().sign(visitor),
                    max_age=_COOKIE_SECONDS,
                    httponly=True,
                    samesite="Lax",
                    secure=request.is_secure(),
                )
            response.setdefault("Cache-Control", "private, no-cache")
        return response

    return middleware


def visitor_id(request: HttpRequest) -> str:
    """Who is asking. No row is stored until they play."""
    if _META_KEY not in request.META:
        become(request, visitor_in_cookies(request.headers.get("Cookie", "")) or new_id())
    return str(request.META[_META_KEY])


def become(request: HttpRequest, visitor: str) -> None:
    request.META[_META_KEY] = visitor


def visitor_in_cookies(header: str) -> str | None:
    try:
        return _signer().unsign(parse_cookie(header).get(settings.VISITOR_COOKIE_NAME, ""))
    except signing.BadSignature:
        return None


def remember(visitor: str) -> None:
    Visitor.objects.get_or_create(id=visitor, defaults={"recovery_code": new_code(_CODE_LENGTH)})


def lock_visitor(visitor: str) -> None:
    """Until this transaction ends, others that lock the same stored visitor wait.

    Call it before counting or reading what decides a write. SQLite has one writer anyway.
    """
    if connection.features.has_select_for_update:
        list(Visitor.objects.select_for_update(no_key=True).filter(id=visitor).values_list("id"))


def recovery_code(visitor: str) -> str | None:
    """The code in groups of four, once the visitor has a game to recover."""
    code = Visitor.objects.filter(id=visitor).values_list("recovery_code", flat=True).first()
    return grouped(code) if code else None


def recover(typed: str) -> str | None:
    """The visitor with this code, however it was spaced, cased or misread."""
    found = Visitor.objects.filter(recovery_code=read_code(typed))
    return found.values_list("id", flat=True).first()


@transaction.atomic
def move_belongings(old: str, new: str) -> None:
    """Leaves nothing to the old cookie and recovery code, whoever has copied them."""
    remember(new)
    for link in Visitor._meta.get_fields(include_hidden=True):
        if link.one_to_many:
            field, rows = link.remote_field.name, link.related_model._default_manager  # type: ignore[union-attr]
            rows.filter(**{field: old}).update(**{field: new})


def clean_name(typed: str) -> str:
    """A name in any script, without control characters or text-direction overrides."""
    if len(name := printable(typed)) > MAX_NAME:
        raise Refusal("invalid", "A name has at most %d characters.", MAX_NAME)
    return name


def _signer() -> signing.Signer:
    return signing.Signer(salt="visitor")

"""What the coach's views share: refusals, JSON, a rate limit, and the agents' threads."""

import contextlib
import functools
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import msgspec
from asgiref.sync import async_to_sync
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from games.core import InputError, Json
from playground.common.errors import Refusal
from playground.common.languages.choosing import in_this_language
from playground.common.languages.text import sentence_of
from playground.play.backgammon.descriptor import Backgammon
from playground.realtime.thinking import Priority, pool
from playground.realtime.warmup import warm_up
from playground.visitors.identity import visitor_id
from playground.visitors.shares import FairRate, Rate, Share

View = Callable[..., HttpResponse]
Result = TypeVar("Result")

_questions = FairRate("coach", each=Rate(4, burst=60), together=Rate(20, burst=300))


def json_view(view: Callable[..., Json]) -> View:
    @functools.wraps(view)
    def encoded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        return HttpResponse(msgspec.json.encode(view(request, **arguments)), "application/json")

    return never_cache(as_refusal()(encoded))


@contextlib.contextmanager
def as_refusal() -> Iterator[None]:
    """The rules' own errors become sentences that the site shows."""
    try:
        yield
    except Refusal:
        raise
    except InputError as error:
        raise Refusal("invalid", "%s", sentence_of(error)) from None


def admit(request: HttpRequest) -> Share:
    """Before work that takes a noticeable time. Raises Refusal."""
    return _questions.admit(visitor_id(request), request.META.get("REMOTE_ADDR", ""))


def think(request: HttpRequest, work: Callable[[], Result]) -> Result:
    """Run on the agents' pool, behind the opponents of games in progress."""
    share = admit(request)
    work = in_this_language(work)

    async def wait() -> Result:
        await warm_up(Backgammon.name).wait()
        return await pool.run(Priority.HINT, work, share)

    return async_to_sync(wait)()

"""/readyz and /metrics. Both answer within two seconds, even if a service hangs."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from typing import Generic, TypeVar

from django.conf import settings
from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from playground.common.metrics import REGISTRY
from playground.common.redis import shared_redis
from playground.jobs.service import queue_depths
from playground.live.models import Game
from playground.visitors.hosting import is_private

Answer = TypeVar("Answer")

_PATIENCE_SECONDS = 1.5


class _Probe(Generic[Answer]):
    """Asks on a thread of its own. Callers share a question that is still open."""

    def __init__(self, question: Callable[[], Answer]) -> None:
        self._question, self._lock = question, threading.Lock()
        self._open: Future[Answer] | None = None

    def ask(self) -> Future[Answer]:
        with self._lock:
            if self._open is None or self._open.done():
                self._open = Future()
                threading.Thread(target=self._find, args=(self._open,), daemon=True).start()
            return self._open

    def _find(self, answer: Future[Answer]) -> None:
        try:
            answer.set_result(self._question())
        except Exception as error:
            answer.set_exception(error)
        finally:
            connection.close()


_database = _Probe[object](lambda: Game.objects.exists())
_redis = _Probe[object](lambda: shared_redis().ping())
_jobs = _Probe(queue_depths)


@require_safe
@never_cache
def readiness(request: HttpRequest) -> HttpResponse:
    asked = {"database": _database.ask()} | ({"redis": _redis.ask()} if settings.REDIS_URL else {})
    wait(asked.values(), _PATIENCE_SECONDS)
    states = {name: "ok" if _has_come(answer) else "down" for name, answer in asked.items()}
    return JsonResponse(states, status=503 if "down" in states.values() else 200)


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    if not _may_read_metrics(request):
        raise Http404
    text = generate_latest(REGISTRY) + generate_latest(_JobQueues())
    return HttpResponse(text, content_type="text/plain; version=0.0.4; charset=utf-8")


def _may_read_metrics(request: HttpRequest) -> bool:
    if not settings.METRICS_TOKEN:
        return is_private(request)
    given = request.headers.get("Authorization", "")
    return constant_time_compare(given, f"Bearer {settings.METRICS_TOKEN}")


class _JobQueues(Collector):
    """Absent while the database is down, when the other metrics matter most."""

    def collect(self) -> Iterator[Metric]:
        wait([depths := _jobs.ask()], _PATIENCE_SECONDS)
        if _has_come(depths):
            gauge = GaugeMetricFamily(
                "playground_job_queue", "The site's jobs that wait for a worker.", labels=["queue"]
            )
            for queue, depth in depths.result().items():
                gauge.add_metric([queue], depth)
            yield gauge


def _has_come(answer: Future[Answer]) -> bool:
    return answer.done() and answer.exception() is None

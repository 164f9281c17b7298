import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from playground.play.backgammon.course.tasks import TASKS
from playground.play.backgammon.descriptor import Backgammon
from playground.realtime.warmup import warm_up
from playground.visitors.identity import visitor_id

_TEXTS = ("title", "text", "praise", "miss")


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    visitor_id(request)  # Without the cookie, a double click would start games as two visitors.
    context = {"descriptor": Backgammon(), "tasks": TASKS}
    return render(request, "play/backgammon/course.html", context)


@require_safe
@never_cache
async def tasks(request: HttpRequest) -> HttpResponse:
    await warm_up(Backgammon.name).wait()
    from playground.play.backgammon.course.playing import played_tasks

    shown = [
        played | {name: str(getattr(task, name)) for name in _TEXTS}
        for task, played in zip(TASKS, played_tasks(), strict=True)
    ]
    return HttpResponse(msgspec.json.encode(shown), "application/json")

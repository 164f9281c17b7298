"""The course's list, and the page of one exercise."""

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.utils.safestring import SafeString
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.core import Json
from playground.bots.limits import MAX_SOURCE_CHARACTERS
from playground.bots.models import Language
from playground.bots.sources import owner_key
from playground.bots.views import files
from playground.common.markdown import to_html
from playground.common.modules import with_imports
from playground.common.policy import policy_for
from playground.exercises.catalog import NAMES, all_exercises, find_exercise
from playground.exercises.drafts import find_work
from playground.exercises.exercise import Exercise
from playground.exercises.models import Work
from playground.exercises.solvers import Solver, active_language
from playground.exercises.views.access import alone, for_solver
from playground.exercises.views.saving import hints_of, history_of


@require_safe
@never_cache  # The back button must show what has been solved meanwhile.
def course(request: HttpRequest) -> HttpResponse:
    solver = alone(request)
    solved = dict(solver.all_work().values_list("exercise", "solved"))
    cards = [
        _card(solver, each)
        | {"is_begun": each.name in solved, "is_solved": bool(solved.get(each.name))}
        for each in all_exercises()
    ]
    context = {
        "cards": cards,
        "solved": sum(card["is_solved"] for card in cards),
        "next": next((card for card in cards if not card["is_solved"]), None),
    }
    return render(request, "exercises/course.html", context)


def _card(solver: Solver, exercise: Exercise) -> Json:
    return {
        "number": NAMES.index(exercise.name) + 1,
        "texts": exercise.texts(active_language()),
        "picture": SafeString(exercise.picture()),
        "url": solver.url_of(exercise),
        "languages": [(each, Language(each).label) for each in exercise.programming_languages],
    }


@require_safe
@never_cache  # The back button must not bring back an older draft.
@for_solver
def page(request: HttpRequest, solver: Solver, exercise: Exercise) -> HttpResponse:
    work = find_work(solver, exercise)
    texts = {
        each: exercise.texts(active_language(), each) for each in exercise.programming_languages
    }
    later = (_card(solver, find_exercise(name)) for name in NAMES[NAMES.index(exercise.name) + 1 :])
    context = _card(solver, exercise) | {
        "exercise": exercise,
        "total": len(NAMES),
        "student": solver.student,
        "work": work,
        "course_url": solver.course_url(),
        "next": next((card for card in later if card["url"]), None),
        "statements": {language: to_html(each.statement) for language, each in texts.items()},
        "endings": {language: to_html(each.ending) for language, each in texts.items()},
        "ace": files.ace_url("ace.js"),
        "modules": with_imports("exercises/page.js"),
        "config": _config(solver, exercise, work)
        | {
            "csrf": get_token(request),
            "url": request.path,
            "starters": {language: {"simple": each.starter} for language, each in texts.items()},
        },
    }
    response = render(request, "exercises/page.html", context)
    # Ace brings its style sheets inside its script.
    response["Content-Security-Policy"] = f"style-src 'self' 'unsafe-inline'; {policy_for(request)}"
    return response


def _config(solver: Solver, exercise: Exercise, work: Work) -> Json:
    languages = exercise.programming_languages
    return {
        "exercise": exercise.name,
        "owner": owner_key(solver.visitor, solver.student),
        "draft": {"text": work.draft, "language": work.language, "revision": work.revision},
        "history": history_of(work),
        "hints": hints_of(exercise, work.hints),
        "hint_count": len(exercise.texts().hints),
        "is_solved": bool(work.solved),
        "status": solver.status(exercise)._asdict(),
        "stops": {language: _stops(exercise, language) for language in languages},
        "failure_view": exercise.failure_view or "exercises/drawings.js",
        "ending": exercise.ending,
        "ending_data": exercise.ending_data(),
        "game": exercise.game,
        "kits": {language: exercise.kit(language) for language in languages},
        "worker": files.worker_url(),
        "python": files.python_urls(),
        "ace": files.ace_url("ace.js"),
        "most": MAX_SOURCE_CHARACTERS,
    }


def _stops(exercise: Exercise, language: str) -> dict[str, str]:
    """For the ending, which no judge sees. As plain text."""
    return {
        key.removeprefix("stop-"): message.replace("`", "")
        for key, message in exercise.texts(active_language(), language).messages.items()
        if key.startswith("stop-")
    }

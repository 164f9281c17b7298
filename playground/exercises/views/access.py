"""Finds the solver and the exercise that a request is about."""

import functools
from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse

from playground.exercises.catalog import NAMES, find_exercise
from playground.exercises.solvers import Solver
from playground.visitors.identity import visitor_id

_View = Callable[..., HttpResponse]


def alone(request: HttpRequest) -> Solver:
    return Solver(visitor_id(request))


def for_solver(view: _View) -> _View:
    """The view gets the solver and the exercise, and the route's `number` if it has one."""

    @functools.wraps(view)
    def found(
        request: HttpRequest, name: str, find_solver: Callable[..., Solver] = alone, **route: Any
    ) -> HttpResponse:
        if name not in NAMES:
            raise Http404
        own = [route.pop("number")] if "number" in route else []
        solver, exercise = find_solver(request, **route), find_exercise(name)
        solver.admit(exercise)
        return view(request, solver, exercise, *own)

    return found

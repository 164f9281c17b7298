"""Looks up what a lesson names on this site: pictures, boards, exhibits, links and activities."""

import re
from collections.abc import Collection
from typing import Any

from django.urls import Resolver404, resolve

from games.core import InputError, Json, get_game
from games.core.errors import quoted
from games.core.shapes import read_value
from playground.classroom.activities import ActivityForm
from playground.classroom.formats import all_formats
from playground.classroom.models import Room
from playground.lessons.exhibits import EXHIBITS
from playground.lessons.lesson import Board, Lesson, Step, Task
from playground.lessons.pictures import PICTURES
from playground.lessons.reading import at_step, at_task
from playground.live.classroom_game import Questions
from playground.live.descriptor import TurnDescriptor, all_descriptors


def check_lesson(lesson: Lesson, room: Room) -> None:
    """Raises InputError."""
    _check_picture(lesson.picture)
    for number, step in enumerate(lesson.steps, start=1):
        with at_step(number):
            figure_of(step)
            for link in filter(None, [step.link, step.alone.link if step.alone else ""]):
                _check_link(link)
            if step.activity is not None:
                activity_form(step, room)
    for number, task in enumerate(lesson.tasks, start=1):
        with at_task(number):
            figure_of(task)


def figure_of(part: Step | Task) -> Json:
    """What it shows, worked out, so that a room can store that. Raises InputError."""
    if part.board:
        return {"board": _board(part.board)}
    if isinstance(part, Step) and part.exhibit is not None:
        return {"exhibit": _exhibit(part.exhibit, is_shared=part.kind == "together")}
    _check_picture(part.picture)
    return {"picture": part.picture} if part.picture else {}


def activity_form(step: Step, room: Room) -> ActivityForm:
    """Raises InputError."""
    options = dict(step.activity or {})
    formats = {each.name: each for each in all_formats() if each.becomes_current}
    name = _one_of(options.pop("format", ""), formats, "activity.format")
    games = [each.name for each in formats[name].games()]
    game = _one_of(options.pop("game", ""), games, "activity.game")
    fields = ActivityForm(room, name, game).fields
    for key, value in options.items():
        _one_of(key, fields, "activity")
        read_value(value, str | int | float | bool | list[str], f"activity.{key}")
    return ActivityForm.filled(room, name, game, options)


def _one_of(given: Any, known: Collection[str], field: str) -> str:
    name: str = read_value(given, str, field)
    if name not in known:
        names = {"field": field, "given": quoted(name), "known": ", ".join(known)}
        raise InputError("%(field)s has no %(given)s; choose from %(known)s", **names)
    return name


def _check_picture(name: str) -> None:
    if name:
        _one_of(name, PICTURES, "picture")


def _check_link(link: str) -> None:
    try:
        if not re.fullmatch(r"(/[\w.-]+)*/?(\?[\w=&%+.,:/-]*)?", link):
            raise Resolver404
        resolve(link.partition("?")[0])
    except Resolver404:
        raise InputError(
            "link must be a page of this site, such as /2048/new, not %(given)s", given=quoted(link)
        ) from None


def _board(board: Board) -> Json:
    games = {each.name: each for each in all_descriptors() if isinstance(each, TurnDescriptor)}
    descriptor = games[_one_of(board.game, games, "board.game")]
    rules = get_game(descriptor.name)
    if not board.position:
        state = rules.start(rules.settings({}))
    elif isinstance(descriptor, Questions):
        state = descriptor.read_position(board.position)
    else:
        raise InputError("a board of this game takes moves, and no position")
    for move in board.moves:
        try:
            state = rules.apply(state, move)
        except InputError as error:
            raise InputError("the move %(move)s: %(why)s", move=quoted(move), why=error) from None
    return {"game": descriptor.name, "view": descriptor.view(rules, state)}


def _exhibit(given: Json, *, is_shared: bool) -> Json:
    options = dict(given)
    names = [name for name, each in EXHIBITS.items() if not is_shared or each.can_be_shared]
    name = _one_of(options.pop("name", ""), names, "exhibit.name")
    options = EXHIBITS[name].check(options)
    return {"name": name, "options": options, "beats": EXHIBITS[name].beats(options)}

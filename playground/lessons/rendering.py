"""A lesson's parts as pages get them, in the active language. See static/lessons/types.d.ts."""

import functools

from django.templatetags.static import static
from django.urls import resolve, reverse

from games.core import Json
from playground.common.markdown import to_html
from playground.lessons.exhibits import EXHIBITS
from playground.lessons.lesson import Step, Text, in_language
from playground.lessons.pictures import PICTURES
from playground.live.descriptor import get_descriptor


def markup(text: Text) -> str:
    """HTML that is safe to show."""
    return _render(in_language(text))


def step_on_show(step: Step, figure: Json) -> Json:
    """All that may be seen before a reveal."""
    return {
        "kind": step.kind,
        "title": in_language(step.title),
        "text": markup(step.text),
        "choices": in_language(step.choices),
        **figure_on_show(figure),
    }


def solution_of(step: Step) -> Json:
    """`answer` counts from 0, and a vote has none."""
    answer = step.answer - 1 if step.answer else None
    return {"answer": answer, "why": markup(step.why)}


def figure_on_show(figure: Json) -> Json:
    if name := figure.get("picture"):
        url = static(f"lessons/pictures/{name}.svg")
        return {"picture": {"url": url, "description": str(PICTURES[name])}}
    if board := figure.get("board"):
        return {"board": {"folder": get_descriptor(board["game"]).folder, "view": board["view"]}}
    if exhibit := figure.get("exhibit"):
        return {"exhibit": exhibit | {"script": static(EXHIBITS[exhibit["name"]].script)}}
    return {}


def step_alone(step: Step, figure: Json) -> Json:
    shown = step_on_show(step, figure) | {"link": step.link}
    if step.kind == "together":
        shown["kind"] = "try"
    if alone := step.alone:
        shown["title"] = in_language(alone.title or step.title)
        shown["text"] = markup(alone.text or step.text)
        shown["link"] = alone.link or step.link
    return shown | {"solution": solution_of(step)}


def link_in_room(link: str, room_id: str) -> str:
    """A student's bot belongs to their seat, so the editor has another address in a room."""
    if link and (page := resolve(link.partition("?")[0])).view_name == "bots:editor":
        return reverse(page.view_name, kwargs=page.kwargs | {"room_id": room_id})
    return link


@functools.lru_cache(maxsize=512)
def _render(markdown: str) -> str:
    """As a plain string, since a frame's encoder takes no subclass."""
    return to_html(markdown, without=("image", "heading", "lheading")) + ""

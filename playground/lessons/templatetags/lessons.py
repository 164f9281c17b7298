"""Tags and filters for the pages that list lessons."""

from django import template

from games.core import Json
from playground.lessons import library
from playground.lessons.lesson import in_language
from playground.lessons.rendering import figure_on_show

register = template.Library()
register.filter(in_language)


@register.simple_tag
def shipped_lessons() -> list[library.LessonFile]:
    return list(library.shipped().values())


@register.filter
def picture(name: str) -> Json:
    shown: Json = figure_on_show({"picture": name})["picture"]
    return shown

"""Brings the coach's suggestion to the forms for a new game, whose layer is below the coach."""

from django import template

from games.core import Json
from playground.coach.next_level import next_level
from playground.visitors.identity import visitor_in_cookies

register = template.Library()


@register.simple_tag(takes_context=True, name="next_level")
def visitors_next_level(context: template.RequestContext) -> Json | None:
    # Looking at the home page must not make anyone a visitor.
    visitor = visitor_in_cookies(context.request.headers.get("Cookie", ""))
    return next_level(visitor) if visitor else None

"""Brings the coach's suggestion to the form for a new game, whose layer is below the coach."""

from django import template

from games.core import Json
from playground.coach.next_level import next_level
from playground.visitors.identity import visitor_id

register = template.Library()


@register.simple_tag(takes_context=True, name="next_level")
def visitors_next_level(context: template.RequestContext) -> Json | None:
    return next_level(visitor_id(context.request))

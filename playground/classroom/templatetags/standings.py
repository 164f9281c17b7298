from django import template
from django.utils.formats import number_format

from playground.classroom.standings import Row, Standings

register = template.Library()


@register.filter
def figures(row: Row, standings: Standings) -> list[str]:
    return [
        "–"
        if value is None
        else number_format(round(value, column.digits), column.digits, force_grouping=True)
        for column, value in zip(standings.columns, row.cells, strict=True)
    ]

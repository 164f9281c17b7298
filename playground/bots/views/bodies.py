"""Reading a script's request."""

from typing import TypeVar, cast

from django.http import HttpRequest

from games.core import shapes
from playground.common.downloads import attachment as attachment
from playground.common.errors import Refusal
from playground.common.nesting import check_nesting

Shape = TypeVar("Shape")


def read_json(request: HttpRequest, shape: type[Shape]) -> Shape:
    check_nesting(request.body.decode(errors="replace"), "invalid")
    try:
        return cast(Shape, shapes.read_json(request.body, shape))
    except shapes.ShapeError as error:
        raise Refusal("invalid", "That message is malformed: %s", error) from None

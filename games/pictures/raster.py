"""Turns a drawing into pixels with Pillow, whose own font is the same on every machine."""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.pictures.drawing import PAPER, Box, Disc, Drawing, Line, Point, Polygon, Shape, Text
from games.pictures.extra import needing_the_extra

with needing_the_extra():
    from PIL import Image, ImageDraw, ImageFont

_SCALE = 3
"""Pillow does not smooth edges, so it draws larger and shrinks the result."""


def pixels_of(drawing: Drawing) -> NDArray[np.uint8]:
    image = Image.new("RGB", (_SCALE * drawing.width, _SCALE * drawing.height), PAPER)
    pen = ImageDraw.Draw(image)
    for shape in drawing.shapes:
        _draw(pen, shape)
    return np.array(image.reduce(_SCALE))


def _draw(pen: ImageDraw.ImageDraw, shape: Shape) -> None:
    match shape:
        case Box(x, y, width, height, fill, radius):
            pen.rounded_rectangle(_scaled((x, y), (x + width, y + height)), _SCALE * radius, fill)
        case Disc(x, y, radius, fill, edge):
            corners = _scaled((x - radius, y - radius), (x + radius, y + radius))
            pen.ellipse(corners, fill, edge, _SCALE)
        case Polygon(points, fill, edge):
            pen.polygon(_scaled(*points), fill)
            if edge:
                pen.line(_scaled(*points, points[0]), edge, _SCALE)
        case Line(start, end, fill, width):
            pen.line(_scaled(start, end), fill, round(_SCALE * width))
            for x, y in (start, end):
                _draw(pen, Disc(x, y, width / 2, fill))
        case Text(x, y, text, size, fill):
            font = _font(max(1, round(_SCALE * size)))
            pen.text(_scaled((x, y + 0.35 * size))[0], " ".join(text.split()), fill, font, "ms")


def _scaled(*points: Point) -> list[Point]:
    return [(round(_SCALE * x), round(_SCALE * y)) for x, y in points]


@functools.cache
def _font(size: int) -> Any:
    return ImageFont.load_default(size)

"""A drawing is a list of plain shapes, so that SVG and pixels can show the same."""

import html
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

Point = tuple[float, float]

PAPER, INK, GOLD = "#f6f2ea", "#1d2628", "#f6c445"
_LETTER_WIDTH = 0.58


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str
    radius: float = 0


class Disc(NamedTuple):
    x: float
    y: float
    radius: float
    fill: str
    edge: str | None = None


class Polygon(NamedTuple):
    points: list[Point]
    fill: str
    edge: str | None = None


class Line(NamedTuple):
    """With round ends."""

    start: Point
    end: Point
    fill: str
    width: float = 1


class Text(NamedTuple):
    """Centred on its place."""

    x: float
    y: float
    text: str
    size: float
    fill: str = INK


Shape = Box | Disc | Polygon | Line | Text


@dataclass
class Drawing:
    """In pixels from the top left. Later shapes cover earlier ones."""

    width: int
    height: int
    shapes: list[Shape] = field(default_factory=list)

    def add(self, *shapes: Shape) -> None:
        self.shapes += shapes

    def svg(self, title: str) -> str:
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{self.width}" height="{self.height}" '
            f'viewBox="0 0 {self.width} {self.height}" role="img" font-family="sans-serif" '
            'text-anchor="middle" stroke-linecap="round" stroke-linejoin="round">'
            f"<title>{_escaped(title)}</title>{''.join(map(_element, self.shapes))}</svg>"
        )


def placed(outline: Iterable[Point], x: float, y: float, scale: float) -> list[Point]:
    """An outline around (0, 0), moved and enlarged. A negative scale turns it upside down."""
    return [(x + scale * right, y + scale * down) for right, down in outline]


def fitting_size(text: str, width: float, largest: float) -> float:
    return min(largest, width / (_LETTER_WIDTH * max(1, len(text))))


def _element(shape: Shape) -> str:
    match shape:
        case Box(x, y, width, height, fill, radius):
            size = f'width="{width:g}" height="{height:g}" rx="{radius:g}"'
            return f'<rect x="{x:g}" y="{y:g}" {size} {_paint(fill)}/>'
        case Disc(x, y, radius, fill, edge):
            return f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" {_paint(fill, edge)}/>'
        case Polygon(points, fill, edge):
            corners = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
            return f'<polygon points="{corners}" {_paint(fill, edge)}/>'
        case Line((x1, y1), (x2, y2), fill, width):
            path = f"M{x1:g} {y1:g}L{x2:g} {y2:g}"
            return f'<path d="{path}" stroke-width="{width:g}" {_paint("none", fill)}/>'
        case Text(x, y, text, size, fill):
            place = f'x="{x:g}" y="{y:g}" dy=".35em" font-size="{size:.1f}"'
            return f"<text {place} {_paint(fill)}>{_escaped(text)}</text>"
    raise TypeError(shape)


def _paint(fill: str, edge: str | None = None) -> str:
    return f'fill="{fill}" stroke="{edge}"' if edge else f'fill="{fill}"'


def _escaped(text: str) -> str:
    """XML has no way to write most control characters."""
    return html.escape("".join(each if each.isprintable() else " " for each in text))

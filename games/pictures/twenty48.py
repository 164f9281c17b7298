"""The picture of 2048."""

from games.pictures.base import Picture
from games.pictures.drawing import INK, Box, Drawing, Text, fitting_size

_SIDE, _GAP = 320, 8
# By exponent, as on the site.
_TILES = (
    *("#26353b", "#3a5b6f", "#265fa4", "#5f52cb", "#9444be", "#c5338c", "#f45977", "#fd6f50"),
    *("#fe913e", "#f8ad5d", "#fbbe21", "#f8d904", "#baf147", "#70fcb3", "#6ef8fc", "#d7e8ff"),
    *("#ffe8fc", "#ffffff"),
)
_RINGS = (
    *("#6f9607", "#059f64", "#0a999d", "#0c84fa", "#ae59db"),
    *("#de4181", "#e54723", "#bd7200", "#9a8602"),
)
_FIRST_BRIGHT, _LAST_WITHOUT_RING = 6, 11


class Twenty48Picture(Picture):
    def caption(self) -> str:
        caption = f"Score {self.state.score}, move {self.state.moves}"
        return f"{caption}, game over" if self.game.outcome(self.state) else caption

    def lines(self) -> list[str]:
        cells, size = self.state.cells, self.state.rules.size
        width = max(4, len(str(max(cells))))
        texts = [str(tile or ".").rjust(width) for tile in cells]
        return [" ".join(texts[start : start + size]) for start in range(0, len(cells), size)]

    def board(self) -> Drawing:
        size = self.state.rules.size
        drawing = Drawing(_SIDE, _SIDE, [Box(0, 0, _SIDE, _SIDE, "#18242a", 10)])
        side = (_SIDE - _GAP) / size - _GAP
        for cell, tile in enumerate(self.state.cells):
            y, x = (_GAP + place * (side + _GAP) for place in divmod(cell, size))
            rank = max(0, tile.bit_length() - 1)
            ring = 0.0
            if (rings := min(rank - _LAST_WITHOUT_RING, len(_RINGS))) > 0:
                ring = _SIDE * (0.024 + 0.006 * rings) / size
                drawing.add(Box(x, y, side, side, _RINGS[rings - 1], 6))
            inner, colour = side - 2 * ring, _TILES[min(rank, len(_TILES) - 1)]
            drawing.add(Box(x + ring, y + ring, inner, inner, colour, max(1, 6 - ring)))
            if tile:
                ink = "#ffffff" if rank < _FIRST_BRIGHT else INK
                height = fitting_size(str(tile), 0.76 * side, 0.48 * side)
                drawing.add(Text(x + side / 2, y + side / 2, str(tile), height, ink))
        return drawing

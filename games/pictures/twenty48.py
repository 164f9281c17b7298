"""The picture of 2048."""

from games.pictures.base import Picture
from games.pictures.drawing import INK, Box, Drawing, Text, fitting_size

_SIDE, _GAP = 320, 8
# By exponent, as on the site.
_TILES = (
    *("#3b5055", "#e9f3ee", "#bfe6d8", "#7fd4bd", "#4bbcc4", "#72aaf0", "#a79bf5", "#d995ea"),
    *("#f58fb8", "#fa8a72", "#fba544", "#ffd633", "#0b8574", "#2364d2", "#8440d1", "#cc2566"),
    *("#c7400f", "#7a4a12"),
)
_FIRST_DARK = 12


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
        drawing = Drawing(_SIDE, _SIDE, [Box(0, 0, _SIDE, _SIDE, "#2b3d41", 10)])
        side = (_SIDE - _GAP) / size - _GAP
        for cell, tile in enumerate(self.state.cells):
            y, x = (_GAP + place * (side + _GAP) for place in divmod(cell, size))
            rank = min(max(0, tile.bit_length() - 1), len(_TILES) - 1)
            drawing.add(Box(x, y, side, side, _TILES[rank], 6))
            if tile:
                ink = INK if rank < _FIRST_DARK else "#ffffff"
                height = fitting_size(str(tile), 0.76 * side, 0.48 * side)
                drawing.add(Text(x + side / 2, y + side / 2, str(tile), height, ink))
        return drawing

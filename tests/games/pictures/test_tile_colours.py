"""The scale of 2048's tiles, on the site and in pictures."""

import itertools
import re
from pathlib import Path

from games.pictures import picture
from games.twenty48 import position

ROOT = Path(__file__).parents[3]
RULE = re.compile(r'\[data-rank="([1-9][0-9]?)"\] \{ (.*) \}')


def luminance(colour):
    digits = colour[1:] if len(colour) == 7 else "".join(2 * digit for digit in colour[1:])
    parts = [part / 255 for part in bytes.fromhex(digits)]
    linear = [x / 12.92 if x <= 0.04045 else ((x + 0.055) / 1.055) ** 2.4 for x in parts]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def tiles():
    """Each tile's properties, from 2 upwards."""
    rules = RULE.findall((ROOT / "static/play/twenty48/board.css").read_text("utf-8"))
    assert [int(rank) for rank, _ in rules] == list(range(1, 21))
    return [dict(re.findall(r"--(\w+): ([^;]+);", body)) for _, body in rules]


def test_tiles_brighten_up_to_131072_and_rings_widen_beyond():
    scale = tiles()
    brightness = [luminance(tile["tile"]) for tile in scale[:17]]
    assert all(lower < higher for lower, higher in itertools.pairwise(brightness))
    assert [int(tile["rings"]) for tile in scale[11:]] == list(range(1, 10))


def test_every_number_is_legible():
    for tile in tiles():
        dark, light = sorted(map(luminance, (tile["tile"], tile.get("ink", "#132123"))))
        assert (light + 0.05) / (dark + 0.05) >= 4.5, tile


def test_pictures_have_the_sites_colours():
    for rank, tile in enumerate(tiles(), start=1):
        drawn = picture("2048", position((2**rank, 0, 0, 0))).svg()
        assert tile["tile"] in drawn and tile.get("ring", "") in drawn

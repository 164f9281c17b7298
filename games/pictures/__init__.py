"""Any game's state as text, as SVG and as pixels. Loads no kernels and no rules by itself."""

from games.pictures.base import Picture
from games.pictures.choice import picture, shown_as_picture

__all__ = ["Picture", "picture", "shown_as_picture"]

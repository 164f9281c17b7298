"""The .mat text format in which programs exchange matches. See docs/backgammon-coach.md."""

from games.backgammon.mat._reader import MAX_MAT_BYTES, read_mat
from games.backgammon.mat._sheets import MatError
from games.backgammon.mat._writer import write_mat

__all__ = ["MAX_MAT_BYTES", "MatError", "read_mat", "write_mat"]

"""Match files: the .mat text that programs exchange, and GNU Backgammon's .sgf.

See docs/backgammon-files.md.
"""

from games.backgammon.mat._reader import MAX_FILE_BYTES, MAX_MAT_BYTES, read_mat
from games.backgammon.mat._sgf import without_analysis
from games.backgammon.mat._sheets import MatError
from games.backgammon.mat._writer import write_mat

__all__ = [
    "MAX_FILE_BYTES",
    "MAX_MAT_BYTES",
    "MatError",
    "read_mat",
    "without_analysis",
    "write_mat",
]

"""One five-point match, which Zoë wins 5-0 against Bo Li, as four programs would write it."""

from pathlib import Path

FOLDER = Path(__file__).parents[1] / "games" / "backgammon" / "mat_files"
DIALECTS = ["gnubg.mat", "galaxy.txt", "studio.txt", "xg.mat"]

# Zoë wrecks her board, doubles from far behind, and Bo passes. Any sound network sees the blunders.
BLUNDERS = """\
; [EventDate "2026.03.15"]
 3 point match

 Game 1
 Zoë : 0                        Bo Li : 0
  1) 31: 6/2                     42: 8/4 6/4
  2) 61: 8/2 6/5                 11: 8/7 8/7 6/5 6/5
  3)  Doubles => 2                Drops
      Wins 1 point
"""


def match_text(name="gnubg.mat"):
    return (FOLDER / name).read_text("utf-8")

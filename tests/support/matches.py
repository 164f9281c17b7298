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


def essence(transcript):
    turns = [
        (turn.seat, turn.state.sides, turn.state.cube, sorted(turn.state.dice or ()))
        for turn in transcript.turns
    ]
    return transcript.players, turns, [game.result for game in transcript.games]


def short_match(*lines):
    """A match to 7, in which both sides have made a point before these lines."""
    head = " 7 point match", " Game 1", " Zoë : 0    Bo Li : 0", "  1) 31: 8/5 6/5   42: 8/4 6/4"
    return "\n".join([*head, *lines, ""])


RIGHT = " " * 36
# Zoë plays 6-5 as 24/14. The board is as Bo Li sees it afterwards.
ILLEGAL = short_match(
    "  2) 65: Illegal play (7;0;0;0;0;Bo Li;Zoë;0;0;0;1;0;"
    "0;-1;0;0;2;0;4;0;2;0;0;-1;-5;5;0;0;0;-2;0;-4;-2;0;0;0;2;0;2;1;) 21: 13/10",
    RIGHT + "Wins 1 point",
)

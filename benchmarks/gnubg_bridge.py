"""Runs inside GNU Backgammon's own Python, and answers the requests of gnubg_driver.py.

Answers go to standard error, since the program draws its boards on standard output.
"""

import json
import sys
import time
from typing import Any

import gnubg

SETUP = ("player 0 human", "player 1 human", "automatic roll off", "display off", "threads 1")


def situation(plies: int, cubeful: int = 1) -> tuple[Any, ...]:
    context = {"plies": plies - 1, "cubeful": cubeful, "prune": 1, "deterministic": 1, "noise": 0.0}
    return gnubg.board(), gnubg.cubeinfo(), context


def best_play(plies: int, cubeful: int = 1) -> tuple[list[int], float]:
    arguments, started = situation(plies, cubeful), time.process_time()
    return gnubg.findbestmove(*arguments), time.process_time() - started


def plays(plies: int) -> list[tuple[str, float, int]]:
    gnubg.command(f"set evaluation chequerplay evaluation plies {plies - 1}")
    hints = gnubg.hint(4000)["hint"]
    return [(hint["move"], hint["equity"], hint["context"]["plies"] + 1) for hint in hints]


def cube(plies: int) -> list[float]:
    return gnubg.cfevaluate(*situation(plies))[1:3]


def serve() -> None:
    for setting in SETUP:
        gnubg.command(f"set {setting}")
    gnubg.command("new session")
    questions = {"best_play": best_play, "plays": plays, "cube": cube}
    questions["cubeless_play"] = lambda plies: best_play(plies, cubeful=0)
    questions["id"] = lambda _plies: gnubg.gnubgid()
    for line in sys.stdin:
        command, question, plies = json.loads(line)
        gnubg.command(command)
        print("\nanswer", json.dumps(questions[question](plies)), file=sys.stderr, flush=True)


serve()

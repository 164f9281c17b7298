"""GNU Backgammon as a peer. Plies are ours: 1 is its bare network, which it calls 0-ply."""

import json
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from agents.core import Budget, Decision
from games.backgammon import Phase, State
from games.backgammon.game import move_action
from games.backgammon.ids import gnubg_id
from games.backgammon.notation import read_play
from tests.support.programs import find_gnubg


class Gnubg:
    """Also an agent, at `plies` unless the budget says otherwise."""

    def __init__(self, process: subprocess.Popen[str], plies: int = 1) -> None:
        self._process, self._plies = process, plies

    def decide(self, state: State, budget: Budget) -> Decision:
        """A play's `seconds` is the processor time of the search alone."""
        plies = budget.plies or self._plies
        if state.phase is Phase.MOVE:
            question = "best_play" if state.rules.cube else "cubeless_play"
            places, seconds = self._ask(state, question, plies)
            steps = zip(places[::2], places[1::2], strict=True)
            text = " ".join(f"{origin}/{max(target, 0)}" for origin, target in steps if origin > 0)
            return Decision(_action(state, text), seconds=seconds)
        if state.phase is Phase.RESIGNED:
            return Decision("reject")
        if not state.may_double(state.turn):
            return Decision("roll")
        no_double, double_take = self.cube(state, plies)
        if state.phase is Phase.DOUBLED:
            return Decision("take" if double_take <= 1 else "pass")
        return Decision("double" if min(double_take, 1) >= no_double else "roll")

    def plays(self, state: State, plies: int) -> list[tuple[str, float, int]]:
        """Each play's action, equity and depth: deepest first, then best first."""
        ranked = self._ask(state, "plays", plies)
        return [(_action(state, text), equity, depth) for text, equity, depth in ranked]

    def cube(self, state: State, plies: int) -> list[float]:
        """The equities of no double and of double, take."""
        before = replace(state, phase=Phase.ROLL)
        return self._ask(before, "cube", plies)

    def id_after(self, command: str) -> str:
        return self._send(command, "id", 1)

    def _ask(self, state: State, question: str, plies: int) -> Any:
        return self._send(f"set gnubgid {gnubg_id(state)}", question, plies)

    def _send(self, *request: object) -> Any:
        print(json.dumps(request), file=self._process.stdin, flush=True)
        remarks = []
        for line in self._process.stderr:
            if line.startswith("answer "):
                return json.loads(line.removeprefix("answer "))
            remarks.append(line)
        raise RuntimeError(f"GNU Backgammon stopped at {request}: {''.join(remarks)}")


@contextmanager
def running_gnubg(plies: int = 1) -> Iterator[Gnubg]:
    if not (program := find_gnubg()):
        raise SystemExit("This needs GNU Backgammon: sudo apt install gnubg gnubg-data")
    command = [program, "-t", "-q", "-r", "-p", Path(__file__).with_name("gnubg_bridge.py")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as process:
        try:
            yield Gnubg(process, plies)
        finally:
            process.kill()


def _action(state: State, play: str) -> str:
    return move_action(read_play(state.position, state.dice, play))

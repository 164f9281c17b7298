"""The gauntlet's opponents. A program keeps its own board, which is compared with ours."""

import re
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from agents.core import Budget, make_agent
from games.core import InputError, Json

_VARIANTS = Path(__file__).with_name("gauntlet_variants.ini")


class Disagreement(Exception):
    """A peer's rules are not ours, so its games would measure nothing."""


def agree(what: str, ours: object, theirs: object) -> None:
    if ours != theirs:
        raise Disagreement(f"{what}: we have {ours}, and the peer has {theirs}")


class Peer:
    """Lasts for one game."""

    def choose(self, state: Any) -> str:
        """Its move, which it does not make until it is told of it."""
        raise NotImplementedError

    def tell(self, seat: int, action: str) -> None:
        """Of each move by either side."""

    def check(self, view: Json, actions: list[str]) -> None:
        """Raises Disagreement."""

    def points(self, view: Json) -> float | None:
        """Seat 0's in a finished game as the peer judges it, if it can."""
        return None

    def close(self) -> None:
        pass


class OwnAgent(Peer):
    def __init__(self, game: str, name: str, budget: Budget, seed: int) -> None:
        self._agent, self._budget = make_agent(game, name, seed=seed), budget

    def choose(self, state: Any) -> str:
        return self._agent.decide(state, self._budget).action


class _Program(Peer):
    def __init__(self, program: str, *arguments: str) -> None:
        if not (path := shutil.which(program) or shutil.which(program, path="/usr/games")):
            raise InputError(f"{program} is missing: apt install gnugo grhino fairy-stockfish")
        self._process = subprocess.Popen(
            [path, *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def close(self) -> None:
        self._process.kill()
        self._process.communicate()

    def _exchange(self, command: str, last_line: str) -> str:
        """The answer, up to the line that starts so."""
        assert self._process.stdin and self._process.stdout
        print(command, file=self._process.stdin, flush=True)
        answer = ""
        for line in self._process.stdout:
            answer += line
            if line.startswith(last_line):
                return answer
        raise Disagreement(f"the peer stopped at {command!r}")


class _GtpProgram(_Program):
    _COLOURS = ("black", "white")

    def ask(self, command: str) -> str:
        answer = self._exchange(command, "\n")
        if not answer.startswith("="):
            raise Disagreement(f"the peer refuses {command!r}: {answer.strip()}")
        return answer[1:].strip().lower()

    def choose(self, state: Any) -> str:
        return self.ask(f"reg_genmove {self._COLOURS[state.plies % 2]}")

    def tell(self, seat: int, action: str) -> None:
        self.ask(f"play {self._COLOURS[seat]} {action}")

    def points(self, view: Json) -> float | None:
        return {"b": 1, "w": 0}.get(self.ask("final_score")[0], 0.5)


class GnuGo(_GtpProgram):
    """Told to capture dead stones before it passes, since our rules count them as alive."""

    def __init__(self, settings: Json, level: int, seed: int) -> None:
        rules = "--chinese-rules --positional-superko --capture-all-dead --never-resign --komi 7.5"
        options = f"--mode gtp --boardsize {settings['size']} --level {level} --seed {seed + 1}"
        super().__init__("gnugo", *rules.split(), *options.split())

    def check(self, view: Json, actions: list[str]) -> None:
        if actions:
            theirs = self.ask(f"all_legal {self._COLOURS[view['turn']]}").split()
            agree("the moves", set(actions) - {"pass", *view["repeats"]}, set(theirs))

    def tell(self, seat: int, action: str) -> None:
        # A repetition loses by our rules, and is illegal by its own.
        if self.ask(f"is_legal {self._COLOURS[seat]} {action}") == "1":
            super().tell(seat, action)

    def points(self, view: Json) -> float | None:
        return None if view["ending"]["reason"] == "repetition" else super().points(view)


class Rhino(_GtpProgram):
    def __init__(self, settings: Json, level: int, seed: int) -> None:
        super().__init__("gtp-rhino", f"--level={level}", "--book=0")

    def tell(self, seat: int, action: str) -> None:
        if action != "pass":  # It passes by itself.
            super().tell(seat, action)

    def check(self, view: Json, actions: list[str]) -> None:
        rows = re.findall(r"^ *\d ([.xo ]+)$", self.ask("showboard"), re.MULTILINE)
        cells = "".join(rows).translate(str.maketrans("xo", "bw", " "))
        agree("the board", view["cells"], cells)


class FairyStockfish(_Program):
    def __init__(self, variant: str, nodes: int) -> None:
        super().__init__("fairy-stockfish")
        self._nodes, self._moves, self._actions = nodes, list[str](), dict[str, str]()
        self._is_shogi = variant == "animal-shogi"
        self._exchange("uci", "uciok")
        for name, value in (("VariantPath", _VARIANTS), ("UCI_Variant", variant)):
            self._exchange(f"setoption name {name} value {value}\nisready", "readyok")

    def choose(self, state: Any) -> str:
        move = self._go(f"nodes {self._nodes}", "bestmove").split("bestmove")[1].split()[0]
        return self._actions[move]

    def tell(self, seat: int, action: str) -> None:
        self._moves += [move for move, each in self._actions.items() if each == action]

    def check(self, view: Json, actions: list[str]) -> None:
        if actions:
            moves = re.findall(r"^(\S+): 1$", self._go("perft 1", "Nodes searched"), re.MULTILINE)
            self._actions = {move: self._action(move) for move in moves}
            agree("the moves", set(actions), set(self._actions.values()))

    def points(self, view: Json) -> float | None:
        """It says only when the side to move has lost, or has no move."""
        answer = self._go("depth 1", "bestmove")
        if "score mate 0" in answer:
            return view["plies"] % 2
        return None if view["ending"]["winner"] is None and "(none)" not in answer else 0.5

    def _go(self, limit: str, last_line: str) -> str:
        position = f"position startpos moves {' '.join(self._moves)}"
        return self._exchange(f"{position}\ngo {limit}", last_line)

    def _action(self, move: str) -> str:
        if move[1] == "@":
            return f"{move[0]}*{move[2]}{5 - int(move[3])}"
        if self._is_shogi:  # Its ranks count from the other end.
            return f"{move[0]}{5 - int(move[1])}-{move[2]}{5 - int(move[3])}"
        return f"{move[:2]}-{move[2:4]}" + f"={move[4:].upper()}" * (len(move) > 4)


class Opponent(NamedTuple):
    title: str  # with a place for its strength
    strength: int
    opening_plies: int
    start: Callable[[Json, int, int], Peer]  # from the game's settings, a strength and a seed


OPPONENTS = {
    "go": Opponent("GNU Go at level {}", 10, 2, GnuGo),
    "othello": Opponent("GRhino at level {}", 3, 6, Rhino),
    "gardner-chess": Opponent(
        "Fairy-Stockfish at {:,} nodes", 20_000, 2, lambda _, n, __: FairyStockfish("gardner", n)
    ),
    "animal-shogi": Opponent(
        "Fairy-Stockfish at {:,} nodes",
        20_000,
        4,
        lambda _, n, __: FairyStockfish("animal-shogi", n),
    ),
    # Debian has no program for these two, so they meet baselines of our own.
    "hex": Opponent(
        "uct with {:,} playouts",
        10_000,
        2,
        lambda _, playouts, seed: OwnAgent("hex", "uct", Budget(simulations=playouts), seed),
    ),
    "checkers": Opponent(
        "material at {} plies",
        8,
        4,
        lambda _, plies, seed: OwnAgent("checkers", "material", Budget(plies), seed),
    ),
}

"""Runs a search of agents/search within the stepper's limits, and gives its trace."""

import time
from typing import Any

import msgspec

from agents.core import Budget
from agents.search.alpha_beta import AlphaBeta
from agents.search.expectimax import Expectimax
from agents.search.minimax import Minimax
from agents.search.uct import Uct
from agents.search.values import final_value, guessed_value
from games.core import Entry, InputError, Json
from games.core.registry import game_info
from playground.stepper.examples import EXAMPLES, Tree, TreeGame
from playground.stepper.options import Options
from playground.stepper.positions import Position
from playground.stepper.recorders import DepthRecorder, Nodes, Scale, UctRecorder

VERSION = 1
MAX_POSITIONS = 1000
MAX_BOARD_BYTES = 1_000_000
MAX_SECONDS = 3
"""Of processor time, for all of one request’s searches."""
NARROW = 3
"""How many of each position’s moves are tried, if all would be too many."""
_UCT_SECONDS = 2
_SIMULATIONS_IN_EXAMPLES, _SIMULATIONS_IN_GAMES = 10, 30


class _TooLarge(Exception):
    pass


class _AlphaBeta(AlphaBeta):
    remembers = False


class _Expectimax(Expectimax):
    remembers = False


class _ExpectimaxToLastMove(_Expectimax):
    """Judges the board after the last move, before its roll or tile, as our own agents do."""

    def leaf_value(self, state: Any, actor: int | None, depth: int) -> float | None:
        return super().leaf_value(state, actor, depth or -1)


_SEARCHES: dict[str, type[Minimax | AlphaBeta | Expectimax]] = {
    "minimax": Minimax,
    "alpha-beta": _AlphaBeta,
    "expectimax": _Expectimax,
}


def trace_of(options: Options) -> Json:
    """A game's has `setup` too, and no steps once that game is over. Raises InputError."""
    if not options.game:
        example = EXAMPLES[options.algorithm][options.example]
        return trace_of_tree(example.tree(options.leaves, options.percent), options)
    position = Position(options)
    if game_info(options.game).has_chance and options.algorithm in ("minimax", "alpha-beta"):
        raise InputError("a game with chance needs expectimax or UCT")
    head = {
        "version": VERSION,
        "algorithm": options.algorithm,
        "board": position.descriptor.folder,
        "setup": position.describe(),
    }
    if position.rules.actor(position.state) is None:
        return head | {"nodes": [], "steps": []}
    return head | _GameSearch(position, options).trace()


def trace_of_tree(tree: Tree, options: Options) -> Json:
    game: Any = TreeGame()
    nodes = Nodes(game, tree, _describe_tree)
    nodes.add_all_below()
    if options.algorithm == "uct":
        counter = UctRecorder(nodes, "number", None, has_phases=options.phases)
        simulations = options.simulations or _SIMULATIONS_IN_EXAMPLES
        search = Uct(game, options.seed, simulations=simulations, observe=counter)
        counter.choose(search.decide(tree, Budget()).action)
        steps = counter.steps
    else:
        recorder = DepthRecorder(nodes, shows_leaves=options.algorithm != "alpha-beta")
        _SEARCHES[options.algorithm](game, observe=recorder).search(tree, len(nodes.all))
        steps = recorder.steps
    head = {"version": VERSION, "algorithm": options.algorithm, "scale": "number"}
    return head | {"nodes": nodes.all, "steps": steps}


def _describe_tree(_before: Tree, action: str, tree: Tree) -> Json:
    return {"move": action} if tree.children else {"move": action, "value": tree.value}


class _LimitedRules:
    """A position's rules. They watch the time, and may offer only the `width` best moves."""

    def __init__(self, position: Position) -> None:
        self._rules, self._evaluate, self.width = position.rules, position.evaluate, 0
        self._deadline = time.thread_time() + MAX_SECONDS

    def __getattr__(self, name: str) -> Any:
        return getattr(self._rules, name)

    def apply(self, state: Any, action: str) -> Any:
        if time.thread_time() > self._deadline:
            raise _TooLarge
        return self._rules.apply(state, action)

    def legal_actions(self, state: Any) -> list[str]:
        actions = list(self._rules.legal_actions(state))
        if not self.width:
            return actions
        seat = self._rules.actor(state)
        actions.sort(key=lambda action: -self._worth(self.apply(state, action), seat))
        return actions[: self.width]

    def _worth(self, state: Any, seat: int) -> float:
        if self._rules.actor(state) is None:
            return final_value(self._rules, state, seat)
        return guessed_value(self._rules, self._evaluate, state, seat)


class _GameSearch:
    """A search that is too large is made smaller, and the trace says what was searched."""

    def __init__(self, position: Position, options: Options) -> None:
        self._position, self._options, self._state = position, options, position.state
        self._rules: Any = _LimitedRules(position)
        self._scale: Scale = "result" if position.rules.seats > 1 else "score"
        self._zero = position.rules.scores(self._state)[0] if self._scale == "score" else 0

    def trace(self) -> Json:
        sides = getattr(self._position.descriptor, "sides", None)
        seat = self._rules.actor(self._state)
        found = self._simulated() if self._options.algorithm == "uct" else self._deepest()
        if not found:
            raise InputError("even the smallest search of this position is too large to show")
        return {"scale": self._scale, "seat": seat, "side": sides and str(sides[seat])} | found

    def _simulated(self) -> Json | None:
        """It stops early in a slow game. Those simulations that it has made are the usual ones."""
        options, nodes = self._options, self._new_tree()
        wanted = options.simulations or _SIMULATIONS_IN_GAMES
        recorder = UctRecorder(
            nodes, self._scale, self._view, zero=self._zero, has_phases=options.phases
        )
        search = Uct(self._rules, options.seed, simulations=wanted, observe=recorder)
        try:
            recorder.choose(search.decide(self._state, Budget(seconds=_UCT_SECONDS)).action)
        except _TooLarge:
            return None
        searched = {
            "simulations": recorder.simulations,
            "is_reduced": recorder.simulations < wanted,
        }
        return {"searched": searched, "nodes": nodes.all, "steps": recorder.steps}

    def _deepest(self) -> Json | None:
        """Looks further and further ahead, so that little time goes into trees that do not fit."""
        options, found = self._options, None
        wanted = options.depth or (2 if game_info(options.game).has_chance else 3)
        depth, width = 1, options.width
        while depth <= wanted:
            try:
                tree = self._searched(depth, width)
            except _TooLarge:
                # Without an evaluation, nothing would say which moves to leave out.
                if 0 < width <= NARROW or not self._position.evaluate:
                    break
                width = NARROW
                continue
            is_reduced = (depth, width) != (wanted, options.width)
            found = tree | {"searched": {"depth": depth, "width": width, "is_reduced": is_reduced}}
            depth += 1
        return found

    def _searched(self, depth: int, width: int) -> Json:
        method, nodes = _SEARCHES[self._options.algorithm], self._new_tree()
        if method is _Expectimax and not game_info(self._options.game).file:
            method = _ExpectimaxToLastMove
        recorder, self._rules.width = DepthRecorder(nodes, zero=self._zero), width
        search = method(self._rules, evaluate=self._position.evaluate, observe=recorder)
        search.search(self._state, depth)
        return {"nodes": nodes.all, "steps": recorder.steps}

    def _new_tree(self) -> Nodes:
        self._positions = self._bytes = 0
        return Nodes(self._rules, self._state, self._describe)

    def _describe(self, before: Any, action: str, state: Any) -> Json:
        if before is None:
            return {"move": "", "view": self._position.view_of_root()}
        entry = Entry(self._rules.actor(before), action)
        return {"move": self._position.label(entry, state), "view": self._view(state, entry)}

    def _view(self, state: Any, last: Entry | None = None) -> Json:
        view = self._position.view(state, last)
        self._positions += 1
        self._bytes += len(msgspec.json.encode(view))
        if self._positions >= MAX_POSITIONS or self._bytes > MAX_BOARD_BYTES:
            raise _TooLarge
        return view

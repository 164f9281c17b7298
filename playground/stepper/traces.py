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
from games.core import CHANCE, Entry, InputError, Json
from games.core.registry import game_info
from playground.stepper.examples import EXAMPLES, Tree, TreeGame
from playground.stepper.options import Options
from playground.stepper.positions import Position
from playground.stepper.recorders import DepthRecorder, Nodes, Scale, UctRecorder

VERSION = 1
MAX_POSITIONS = 1000
MAX_BOARD_BYTES = 1_000_000
MAX_MOVES_MADE = 30_000
MAX_SECONDS = 3
"""Of processor time. Only a slow game's file meets it, so that links show the same everywhere."""
NARROW = 3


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


_SEARCHES = {"minimax": Minimax, "alpha-beta": _AlphaBeta, "expectimax": _Expectimax}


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
        steps = _simulate(
            game, tree, UctRecorder(nodes, "number", None, has_phases=options.phases), options
        )
    else:
        recorder = DepthRecorder(nodes, shows_leaves=options.algorithm != "alpha-beta")
        _SEARCHES[options.algorithm](game, observe=recorder).search(tree, len(nodes.all))
        steps = recorder.steps
    head = {"version": VERSION, "algorithm": options.algorithm, "scale": "number"}
    return head | {"nodes": nodes.all, "steps": steps}


def _describe_tree(_before: Tree, action: str, tree: Tree) -> Json:
    return {"move": action} if tree.children else {"move": action, "value": tree.value}


def _simulate(game: Any, state: Any, recorder: UctRecorder, options: Options) -> list[Json]:
    search = Uct(game, options.seed, simulations=options.simulations, observe=recorder)
    recorder.choose(search.decide(state, Budget()).action)
    return recorder.steps


class _LimitedRules:
    """A position's rules. They count the moves that are made, and may offer only `width`."""

    def __init__(self, position: Position) -> None:
        self._rules, self._evaluate = position.rules, position.evaluate
        self.width, self.moves_made = 0, 0
        self._deadline = time.thread_time() + MAX_SECONDS

    def __getattr__(self, name: str) -> Any:
        return getattr(self._rules, name)

    def apply(self, state: Any, action: str) -> Any:
        self.moves_made += 1
        if self.moves_made > MAX_MOVES_MADE:
            raise _TooLarge
        if time.thread_time() > self._deadline:
            raise InputError("this search takes too long; choose a smaller one")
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
        head = {"scale": self._scale, "seat": seat, "side": str(sides[seat]) if sides else None}
        for number, size in enumerate(self._sizes()):
            self._rules.moves_made = self._positions = self._bytes = 0
            try:
                nodes = Nodes(self._rules, self._state, self._describe)
                steps = self._run(nodes, **size)
            except _TooLarge:
                continue
            searched = size | {"is_reduced": number > 0}
            return head | {"searched": searched, "nodes": nodes.all, "steps": steps}
        raise InputError("even the smallest search of this position is too large to show")

    def _sizes(self) -> list[dict[str, int]]:
        options = self._options
        if options.algorithm == "uct":
            counts = (options.simulations >> halved for halved in range(8))
            return [{"simulations": count} for count in counts if count]
        deepest = options.depth or (2 if game_info(options.game).has_chance else 3)
        narrow = min(options.width or NARROW, NARROW)
        widths = dict.fromkeys((options.width, narrow))
        if not self._position.evaluate:  # Nothing would say which moves to leave out.
            widths = {options.width: None}
        return [
            {"depth": depth, "width": width} for depth in range(deepest, 0, -1) for width in widths
        ]

    def _run(
        self, nodes: Nodes, depth: int = 0, width: int = 0, simulations: int = 0
    ) -> list[Json]:
        options, self._rules.width = self._options, width
        if simulations:
            watcher = UctRecorder(
                nodes, self._scale, self._view, zero=self._zero, has_phases=options.phases
            )
            options = msgspec.structs.replace(options, simulations=simulations)
            return _simulate(self._rules, self._state, watcher, options)
        method = _SEARCHES[options.algorithm]
        if method is _Expectimax and not game_info(options.game).file:
            method = _ExpectimaxToLastMove
        recorder = DepthRecorder(nodes, zero=self._zero)
        search = method(self._rules, evaluate=self._position.evaluate, observe=recorder)
        search.search(self._state, depth)
        return recorder.steps

    def _describe(self, before: Any, action: str, state: Any) -> Json:
        if before is None:
            return {"move": "", "view": self._position.describe()["view"]}
        actor = self._rules.actor(before)
        label = action if actor == CHANCE else self._position.descriptor.label(action, state)
        return {"move": label, "view": self._view(state, Entry(actor, action))}

    def _view(self, state: Any, last: Entry | None = None) -> Json:
        view = self._position.view(state, last)
        self._positions += 1
        self._bytes += len(msgspec.json.encode(view))
        if self._positions >= MAX_POSITIONS or self._bytes > MAX_BOARD_BYTES:
            raise _TooLarge
        return view

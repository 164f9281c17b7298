"""Observers that write down what a search does. static/stepper/types.d.ts describes the trace."""

import math
from collections.abc import Callable
from typing import Any, Literal

from games.core import CHANCE, Json

Path = tuple[str, ...]
Scale = Literal["number", "result", "score"]
"""What a value is: an example's number, a result from -1 to 1, or a score in a game for one."""


class Nodes:
    """The tree. `describe(parent state, action, state)` gives a node's further fields."""

    def __init__(self, game: Any, root: Any, describe: Callable[[Any, str, Any], Json]) -> None:
        self._game, self._describe, self._seat = game, describe, game.actor(root)
        self.all: list[Json] = [{"parent": None, "kind": "max", **describe(None, "", root)}]
        self._found: dict[Path, tuple[int, Any]] = {(): (0, root)}

    def number(self, path: Path, state: Any = None) -> int:
        """Adds the node if it is new."""
        if path not in self._found:
            (parent, before), action = self._found[path[:-1]], path[-1]
            state = self._game.apply(before, action) if state is None else state
            node = {"parent": parent, "kind": self._kind(state)}
            if self.all[parent]["kind"] == "chance":
                weights = dict(self._game.chance_outcomes(before))
                node["probability"] = weights[action] / sum(weights.values())
            self._found[path] = len(self.all), state
            self.all.append(node | self._describe(before, action, state))
        return self._found[path][0]

    def add_all_below(self, path: Path = ()) -> None:
        for action in self._game.legal_actions(self._found[path][1]):
            self.number((*path, action))
            self.add_all_below((*path, action))

    def _kind(self, state: Any) -> str:
        kinds = {None: "end", CHANCE: "chance", self._seat: "max"}
        return kinds.get(self._game.actor(state), "min")


class _Visit:
    """A node that the search has entered and not yet left."""

    def __init__(self, node: int) -> None:
        self.node = node
        self.found: list[tuple[int, float]] = []
        """Each child's value."""
        self.ranges: list[tuple[float, float]] = []
        """Where each child's true value lies. A cut-off leaves one end open."""
        self.window: Json = {}
        self.skipped: list[int] = []


class DepthRecorder:
    """For minimax, alpha-beta and expectimax. A step is one value becoming known."""

    def __init__(self, nodes: Nodes, *, zero: float = 0, shows_leaves: bool = False) -> None:
        """Values count from `zero`. If the page `shows_leaves` from the start, they get no step."""
        self._nodes, self._zero, self._shows_leaves = nodes, zero, shows_leaves
        self.steps: list[Json] = [{"kind": "start", "node": 0}]
        self._open: list[_Visit] = []

    def __call__(self, event: str, path: Path, state: Any, /, **facts: Any) -> None:
        if event == "enter":
            self._open.append(_Visit(self._nodes.number(path, state)))
        elif event == "prune":
            self._open[-1].skipped = [self._nodes.number((*path, x)) for x in facts["skipped"]]
        elif event == "leave":
            self._leave(self._open.pop(), facts["value"])
        elif "alpha" in facts:
            window = {name: self._shown(facts[name]) for name in ("alpha", "beta")}
            self._open[-1].window, step = window, self.steps[-1]
            step["so_far"] = self._shown(facts["value"])
            if step["kind"] != "cut":  # That step shows the bounds which have met.
                step |= window

    def _leave(self, visit: _Visit, value: float) -> None:
        node, low, high = self._nodes.all[visit.node], value, value
        step: Json = {"kind": "value", "node": visit.node, "value": self._shown(value)}
        if not visit.found:
            step["kind"] = "leaf"
            node["kind"] = "end" if node["kind"] == "end" else "guess"
        elif node["kind"] != "chance":
            better = max if node["kind"] == "max" else min
            ranges = visit.ranges + [(-math.inf, math.inf)] * len(visit.skipped)
            low, high = map(better, zip(*ranges, strict=True))
            step["best"] = next(child for child, found in visit.found if found == value)
        if low != high:
            step["bound"] = "at least" if value == low else "at most"
        if visit.skipped:
            step |= {"kind": "cut", "skipped": visit.skipped, **visit.window}
        if step["kind"] == "leaf" and self._shows_leaves:
            node["is_shown"] = True
        else:
            self.steps.append(step)
        if self._open:
            self._open[-1].found.append((visit.node, value))
            self._open[-1].ranges.append((low, high))

    def _shown(self, value: float) -> float | None:
        return None if math.isinf(value) else round(value - self._zero, 6) + 0.0


class UctRecorder:
    """A simulation is one step, or one for each of its phases. A win counts 1, and a draw 0.5."""

    def __init__(
        self,
        nodes: Nodes,
        scale: Scale,
        view: Callable[[Any], Json] | None,
        *,
        zero: float = 0,
        has_phases: bool = False,
    ) -> None:
        """Without `view`, the whole tree is on show, and a playout ends at one of its nodes."""
        self._nodes, self._view, self._has_phases = nodes, view, has_phases
        self._scale, self._zero, self._unit = scale, zero, 1.0
        if scale == "result":
            self._zero, self._unit = -1, 2
        self.steps: list[Json] = [{"kind": "start", "node": 0}]
        self.simulations = 0
        self._playout: Json = {}
        self._begin()

    def __call__(self, event: str, path: Path, state: Any, /, **facts: Any) -> None:
        node = self._nodes.number(path, None if event == "simulate" else state)
        if event == "select":
            self._bounds += [
                [self._nodes.number((*path, action)), self._for_chooser(node, bound)]
                for action, bound in facts["bounds"].items()
                if math.isfinite(bound)
            ]
        elif event == "expand":
            self._is_new = True
        elif event == "simulate":
            self._playout = self._played_out(path, state, facts["actions"], facts["value"])
        else:
            total = facts["visits"] * self._shown(facts["value"])
            self._counts.append([node, facts["visits"], round(total, 6) + 0.0])
            if not path:
                self._finish()

    def choose(self, action: str) -> None:
        self.steps.append({"kind": "choice", "node": 0, "best": self._nodes.number((action,))})

    def _begin(self) -> None:
        self._bounds: list[list[float]] = []
        self._counts: list[list[Any]] = []
        self._is_new = False

    def _played_out(self, path: Path, end: Any, actions: list[str], value: float) -> Json:
        playout: Json = {"value": self._shown(value), "length": len(actions)}
        if self._view:
            return playout | {"view": self._view(end)}
        return playout | {"end": self._nodes.number((*path, *actions))}

    def _finish(self) -> None:
        self.simulations += 1
        node = self._counts[0][0]
        shared = {"node": node, "simulation": self.simulations}
        if self._has_phases:
            selected = self._counts[self._is_new][0]
            self.steps += [
                shared | {"kind": "select", "node": selected, "bounds": self._bounds},
                *[shared | {"kind": "expand"}] * self._is_new,
                shared | {"kind": "play out", **self._playout},
                shared | {"kind": "back up", **self._playout, "counts": self._counts},
            ]
        else:
            self.steps.append(
                shared | {"kind": "simulation", **self._playout, "counts": self._counts}
            )
        self._begin()

    def _for_chooser(self, node: int, bound: float) -> float:
        """As the share of wins of whoever chooses there, plus the bonus."""
        if self._scale == "number" and self._nodes.all[node]["kind"] == "min":
            bound += 1
        return round(self._shown(bound), 6)

    def _shown(self, value: float) -> float:
        return (value - self._zero) / self._unit

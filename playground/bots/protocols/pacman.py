"""Pac-Man as JSON lines, one a tick. Thirty bots share one Wi-Fi, so the large parts are rare."""

from games.core import Json, MalformedAction
from games.core.errors import quoted
from games.pacman.game import PACMAN
from games.pacman.layout import INPUTS, Layout
from games.pacman.records import ACTOR, GHOSTS, WORLD
from games.pacman.state import State, word_of
from games.pacman.tables import tables_of
from games.pacman.view import view_of
from playground.bots.descriptor import LineProtocol, json_line

# What the kits' model needs besides the view. Words are read much faster than NumPy's fields.
_COUNTERS = {
    name: word_of(WORLD, name)
    for name in ("level_tick", "mode_tick", "edible_ticks", "freeze", "ghost_points")
}
_EXTRA_LIFE, _PACMAN = word_of(WORLD, "had_extra_life"), word_of(WORLD, "pacman")
_GHOSTS = [word_of(WORLD, "ghosts") + number * ACTOR.itemsize // 8 for number in range(GHOSTS)]
_PROGRESS, _TURNING = word_of(ACTOR, "progress"), word_of(ACTOR, "turning")


class Lines(LineProtocol):
    _layout: Layout | None = None
    _pills = ""

    def line(self, state: State, bank: float) -> str:
        view, layout = view_of(state), state.layout
        fruit, words = view["fruit"], memoryview(state.data).cast("q")
        facts = {
            **{name: view[name] for name in ("tick", "level", "score", "lives")},
            "pacman": _place(view["pacman"], words[_PACMAN:]),
            "ghosts": [
                _ghost(ghost, words[at:]) for ghost, at in zip(view["ghosts"], _GHOSTS, strict=True)
            ],
            "fruit": fruit and {"node": fruit["node"], "points": fruit["points"]},
            "actions": [INPUTS[way] for way in layout.nodes[view["pacman"]["node"]].exits],
            **{name: words[at] for name, at in _COUNTERS.items()},
            "had_extra_life": bool(words[_EXTRA_LIFE]),
        }
        if layout is not self._layout or view["pills"] != self._pills:
            facts |= _pills_left(layout, view["pills"])
        if layout is not self._layout:
            facts["maze"] = _maze(layout)
        self._layout, self._pills = layout, view["pills"]
        return json_line(facts, bank)

    def action(self, state: State, answer: str) -> str:
        if not (answer.isascii() and answer.upper() in INPUTS):
            raise MalformedAction("a move is N, E, S, W or -, not %s", quoted(answer))
        return answer.upper()

    def substitute(self, state: State) -> str:
        return "-"

    def sample_states(self) -> list[State]:
        """Only the first tick: any other would have to wait for the kernels."""
        return [PACMAN.start(PACMAN.settings({}))]

    def is_out_of_rounds(self, state: State, faults: int, limits: Json) -> bool:
        return 0 < (limits.get("moves") or 0) <= state.tick


def _maze(layout: Layout) -> Json:
    tables = tables_of(layout)
    return {
        "nodes": [(node.x, node.y, *node.neighbours) for node in layout.nodes],
        "start": layout.start,
        "door": layout.door,
        "tunnels": tables["nodes"]["in_tunnel"].nonzero()[0].tolist(),
        "retreats": tables["retreats"].tolist(),
    }


def _place(actor: Json, words: memoryview) -> Json:
    heading = INPUTS[actor["heading"]]
    return {"node": actor["node"], "heading": heading, "progress": words[_PROGRESS]}


def _ghost(ghost: Json, words: memoryview) -> Json:
    timers = {name: ghost.get(name, 0) for name in ("edible", "lair")}
    flags = {"eyes": ghost.get("eyes", False), "turning": bool(words[_TURNING])}
    return _place(ghost, words) | timers | flags


def _pills_left(layout: Layout, bitmap: str) -> Json:
    bits, first = int.from_bytes(bytes.fromhex(bitmap), "little"), len(layout.power_pills)
    return {
        "power_pills": [node for bit, node in enumerate(layout.power_pills) if bits >> bit & 1],
        "pills": [node for bit, node in enumerate(layout.pills, first) if bits >> bit & 1],
    }

"""Pac-Man as JSON lines, one a tick. Thirty bots share one Wi-Fi, so the large parts are rare."""

from games.core import Json, MalformedAction
from games.core.errors import quoted
from games.pacman.game import PACMAN
from games.pacman.layout import INPUTS, Layout
from games.pacman.state import State
from games.pacman.view import view_of
from playground.bots.descriptor import LineProtocol, json_line


class Lines(LineProtocol):
    _layout: Layout | None = None
    _pills = ""

    def line(self, state: State, bank: float) -> str:
        view, layout = view_of(state), state.layout
        fruit = view["fruit"]
        facts = {
            **{name: view[name] for name in ("tick", "level", "score", "lives")},
            "pacman": _place(view["pacman"]),
            "ghosts": [_ghost(ghost) for ghost in view["ghosts"]],
            "fruit": fruit and {"node": fruit["node"], "points": fruit["points"]},
            "actions": [INPUTS[way] for way in layout.nodes[view["pacman"]["node"]].exits],
        }
        if layout is not self._layout or view["pills"] != self._pills:
            facts |= _pills_left(layout, view["pills"])
        if layout is not self._layout:
            nodes = [(node.x, node.y, *node.neighbours) for node in layout.nodes]
            facts["maze"] = {"nodes": nodes, "start": layout.start, "door": layout.door}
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


def _place(actor: Json) -> Json:
    return {"node": actor["node"], "heading": INPUTS[actor["heading"]]}


def _ghost(ghost: Json) -> Json:
    timers = {name: ghost.get(name, 0) for name in ("edible", "lair")}
    return _place(ghost) | timers | {"eyes": ghost.get("eyes", False)}


def _pills_left(layout: Layout, bitmap: str) -> Json:
    bits, first = int.from_bytes(bytes.fromhex(bitmap), "little"), len(layout.power_pills)
    return {
        "power_pills": [node for bit, node in enumerate(layout.power_pills) if bits >> bit & 1],
        "pills": [node for bit, node in enumerate(layout.pills, first) if bits >> bit & 1],
    }

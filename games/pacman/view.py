"""What a page needs to draw a state. A class asks for thousands of these a second."""

import operator
from typing import Any

import numpy as np

from games.core import Json
from games.pacman.kernels.arcade import coming_speed
from games.pacman.records import ACTOR, STEP, box
from games.pacman.state import State

# In the order of their bits.
_EVENTS = ("pill", "power", "ghost", "fruit", "reversed", "life", "died", "cleared")
_LITTLE_WORDS = np.dtype("<i8")
# NumPy turns a whole record into a tuple sooner than it looks up two fields.
_Actor = tuple[Any, ...]
_position = operator.itemgetter(
    *map(list(ACTOR.names or ()).index, ("node", "heading", "progress"))
)
_condition = operator.itemgetter(*map(list(ACTOR.names or ()).index, ("edible", "lair", "eyes")))


def view_of(state: State) -> Json:
    play, layout, events = state.record(), state.layout, state.events
    pill_bytes = (len(layout.pills) + len(layout.power_pills) + 7) // 8
    points, edible_ticks = int(play["fruit_points"]), int(play["edible_ticks"])
    rests = edible_ticks % 2 == 0 and not play["arcade"]
    return {
        "tick": state.tick,
        "level": state.level,
        "maze": state.settings.maze_number(state.level),
        "score": state.score,
        "lives": state.lives,
        "pills": play["pills"].astype(_LITTLE_WORDS).tobytes()[:pill_bytes].hex(),
        "pacman": {"speed": coming_speed(box(play)) / STEP, **_place(play["pacman"].item())},
        "ghosts": [_ghost(ghost, edible_ticks, rests) for ghost in play["ghosts"].tolist()],
        "fruit": {"points": points, **_place(play["fruit"].item())} if points else None,
        "events": [name for bit, name in enumerate(_EVENTS) if events >> bit & 1],
        "ending": view_of(state.ending) if state.ending else None,
    }


def _place(actor: _Actor) -> Json:
    """`lag` is the part of the last step that is still to be drawn."""
    node, heading, progress = _position(actor)
    return {"node": node, "heading": heading, "lag": (STEP - 1 - progress) / STEP}


def _ghost(ghost: _Actor, edible_ticks: int, rests: bool) -> Json:
    """Timers and flags that are not set are left out."""
    facts, (edible, lair, eyes) = _place(ghost), _condition(ghost)
    if edible and edible_ticks:
        facts["edible"] = edible_ticks
        if rests:
            facts["lag"] = 0.5  # It will rest in the next tick.
    if lair:
        facts["lair"] = lair
    if eyes:
        facts["eyes"] = True
    return facts

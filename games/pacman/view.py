"""What a page needs to draw a state. A class asks for thousands of these a second.

So the record is read as a list of words, which is many times faster than NumPy's fields.
"""

from games.core import Json
from games.pacman.kernels.arcade import coming_speed
from games.pacman.records import ACTOR, GHOSTS, STEP, WORLD, array_of
from games.pacman.state import State, word_of

# In the order of their bits.
_EVENTS = ("pill", "power", "ghost", "fruit", "reversed", "life", "died", "cleared")
_ARCADE, _EDIBLE_TICKS, _FRUIT_POINTS, _PILLS, _PACMAN, _FRUIT, _FIRST_GHOST = (
    word_of(WORLD, name)
    for name in ("arcade", "edible_ticks", "fruit_points", "pills", "pacman", "fruit", "ghosts")
)
_GHOSTS = [_FIRST_GHOST + number * ACTOR.itemsize // 8 for number in range(GHOSTS)]
_NODE, _HEADING, _PROGRESS, _EDIBLE, _LAIR, _EYES = (
    word_of(ACTOR, name) for name in ("node", "heading", "progress", "edible", "lair", "eyes")
)


def view_of(state: State) -> Json:
    words, layout, events = memoryview(state.data).cast("q").tolist(), state.layout, state.events
    pill_bytes = (len(layout.pills) + len(layout.power_pills) + 7) // 8
    points = words[_FRUIT_POINTS]
    return {
        "tick": state.tick,
        "level": state.level,
        "maze": state.settings.maze_number(state.level),
        "score": state.score,
        "lives": state.lives,
        # Numba runs only on little-endian machines, so the first pills are in the first byte.
        "pills": state.data[8 * _PILLS : 8 * _PILLS + pill_bytes].hex(),
        "pacman": {
            "speed": coming_speed(array_of(state.record())) / STEP,
            **_place(words, _PACMAN),
        },
        "ghosts": [_ghost(words, ghost) for ghost in _GHOSTS],
        "fruit": {"points": points, **_place(words, _FRUIT)} if points else None,
        "events": [name for bit, name in enumerate(_EVENTS) if events >> bit & 1],
        "ending": view_of(state.ending) if state.ending else None,
    }


def _place(words: list[int], actor: int) -> Json:
    """`lag` is the part of the last step that is still to be drawn."""
    lag = (STEP - 1 - words[actor + _PROGRESS]) / STEP
    return {"node": words[actor + _NODE], "heading": words[actor + _HEADING], "lag": lag}


def _ghost(words: list[int], ghost: int) -> Json:
    """Timers and flags that are not set are left out."""
    facts, edible_ticks = _place(words, ghost), words[_EDIBLE_TICKS]
    if words[ghost + _EDIBLE] and edible_ticks:
        facts["edible"] = edible_ticks
        if edible_ticks % 2 == 0 and not words[_ARCADE]:
            facts["lag"] = 0.5  # It will rest in the next tick.
    if lair := words[ghost + _LAIR]:
        facts["lair"] = lair
    if words[ghost + _EYES]:
        facts["eyes"] = True
    return facts

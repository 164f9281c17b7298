"""What a page needs to draw a state."""

from games.core import Json
from games.pacman.kernels.arcade import coming_speed
from games.pacman.records import STEP, Actor, Play, box
from games.pacman.state import State

# In the order of their bits.
_EVENTS = ("pill", "power", "ghost", "fruit", "reversed", "life", "died", "cleared")


def view_of(state: State) -> Json:
    play, layout = state.record(), state.layout
    pill_bytes = (len(layout.pills) + len(layout.power_pills) + 7) // 8
    fruit = {"points": int(play["fruit_points"]), **_place(play["fruit"])}
    return {
        "tick": state.tick,
        "level": state.level,
        "maze": state.settings.maze_number(state.level),
        "score": state.score,
        "lives": state.lives,
        "pills": play["pills"].astype("<i8").tobytes()[:pill_bytes].hex(),
        "pacman": {"speed": coming_speed(box(play)) / STEP, **_place(play["pacman"])},
        "ghosts": [_ghost(play, ghost) for ghost in play["ghosts"]],
        "fruit": fruit if fruit["points"] else None,
        "events": [name for bit, name in enumerate(_EVENTS) if state.events >> bit & 1],
        "ending": view_of(state.ending) if state.ending else None,
    }


def _place(actor: Actor) -> Json:
    """`lag` is the part of the last step that is still to be drawn."""
    lag = (STEP - 1 - int(actor["progress"])) / STEP
    return {"node": int(actor["node"]), "heading": int(actor["heading"]), "lag": lag}


def _ghost(play: Play, ghost: Actor) -> Json:
    """Timers and flags that are not set are left out."""
    edible = int(play["edible_ticks"]) if ghost["edible"] else 0
    facts: Json = {"edible": edible, "lair": int(ghost["lair"]), "eyes": bool(ghost["eyes"])}
    if edible and edible % 2 == 0 and not play["arcade"]:
        facts["lag"] = 0.5  # It will rest in the next tick.
    return _place(ghost) | {name: value for name, value in facts.items() if value}

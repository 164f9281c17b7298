"""Arranges moments of Pac-Man in our first maze. Places are in nodes: four to a character."""

from games.core import Seed, tick_word
from games.pacman.game import PACMAN
from games.pacman.layout import INPUTS
from games.pacman.state import State

SEED = Seed.from_text("tests")
SMALL = """\
#########
#o..P...#
#.##-##.#
 .#GGG#.
#.#####.#
#.......#
#########
"""
HOPELESS = SMALL.replace("#o..P", "#....").replace("#.......#\n##", "#...P...#\n##")


def node_list(layout, separator="\t"):
    """The maze in the competition's format."""
    pills, powers, count = layout.pills, layout.power_pills, len(layout.nodes)
    junctions = sum(len(node.exits) > 2 for node in layout.nodes)
    rows = [["small", layout.start, count, layout.door, count + 1, len(pills), 1, junctions]]
    for number, node in enumerate(layout.nodes):
        holds = [each.index(number) if number in each else -1 for each in (pills, powers)]
        rows.append([number, node.x, node.y, *node.neighbours, *holds])
    rows.append([count, 16, 12, *[-1] * 6])
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def node_at(state, x, y):
    return [node[:2] for node in state.layout.nodes].index((x, y))


def arrange(
    rules="competition", team="aggressive", *, pacman=None, ghosts=(), pills=None, **fields
):
    """An actor is (x, y, heading). Ghosts that are left out stay in the lair."""
    state = PACMAN.start({"rules": rules, "ghosts": team})
    play = state.record()
    play["ghosts"]["lair"], play["reverses_at_random"] = 10_000, False
    for actor, place in zip([play["pacman"], *play["ghosts"]], [pacman, *ghosts], strict=False):
        if place:
            actor["node"], actor["heading"] = node_at(state, *place[:2]), INPUTS.index(place[2])
            actor["lair"], actor["edible"] = 0, fields.get("edible_ticks", 0) > 0
    if pills is not None:
        every = state.layout.power_pills + state.layout.pills
        play["pills"], play["pills_left"] = 0, len(pills)
        for number in (every.index(node_at(state, *place)) for place in pills):
            play["pills"][number // 64] |= play["level"].dtype.type(1) << number % 64
    level = fields.get("level", 0)
    for name, value in {"ghost_points": 200, **fields}.items():
        play[name] = value
    # Whatever the level, it is played in the first maze.
    settings = PACMAN.start({"rules": rules, "ghosts": team, "first_maze": -level % 4}).settings
    return State.of(settings, play)


def run(state, inputs, seed=SEED):
    """The state after each input, until the game is over."""
    states = []
    for each in inputs:
        if not state.is_over:
            states.append(state := PACMAN.step(state, (each,), tick_word(seed, state.tick)))
    return states


def after(state, inputs):
    return run(state, inputs)[-1]


def place(state, ghost=None):
    play = state.record()
    actor = play["pacman"] if ghost is None else play["ghosts"][ghost]
    return (*state.layout.nodes[actor["node"]][:2], INPUTS[actor["heading"]])


def ghost_field(state, name):
    return state.record()["ghosts"][name].tolist()

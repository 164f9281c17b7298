"""Plays each route some junctions ahead with the kit's model, and takes the best."""

import kit

HORIZON = 64  # ticks
DISCOUNT = 0.99  # for each tick, so that points count more the sooner they come
NEAR = 12  # The model guesses, so she keeps so many steps from a ghost.
DEATH = -10_000
BACK = {"N": "S", "E": "W", "S": "N", "W": "E"}


def choose(state: kit.State) -> str:
    ahead = onward(state)
    if len(ahead) == 1 and state.tick % 4:  # In a corridor, it need not think in every tick.
        return ahead[0]
    end = state.tick + HORIZON
    # Turning round costs a little, or she would dither.
    return max(state.actions, key=lambda way: value(state, way, end) - 3 * (way not in ahead))


def onward(state: kit.State) -> list[str]:
    return [way for way in state.actions if way != BACK[state.pacman.heading]]


def value(state: kit.State, way: str, end: int) -> float:
    """Of going this way to the next junction, and on from there as well as she can."""
    after = kit.follow(state, way, end - state.tick)
    if after.died:
        return DEATH - (end - after.tick)  # Later is better: the ghosts may yet turn away.
    if after.cleared or after.over:
        rest = 500.0
    elif after.tick >= end:
        rest = judge(after)
    else:
        rest = max(value(after, turn, end) for turn in onward(after))
    fading = DISCOUNT ** (after.tick - state.tick) if rest > DEATH / 2 else 1
    return after.score - state.score + fading * rest - danger(after)


def danger(state: kit.State) -> float:
    hunters = [each for each in state.ghosts if max(each.edible, each.lair) < 10 and not each.eyes]
    gaps = [state.maze.distance(state.pacman.node, ghost.node) for ghost in hunters]
    return 30 * (NEAR - min([NEAR, *gaps]))


def judge(state: kit.State) -> float:
    """Where the search stops: be near something to eat. Could she save her power pills?"""
    maze, here = state.maze, state.pacman.node
    prey = [ghost.node for ghost in state.ghosts if ghost.edible > 20]
    goal = maze.nearest(here, prey or state.pills or state.power_pills)
    return (200 if prey else 100) - maze.distance(here, goal)

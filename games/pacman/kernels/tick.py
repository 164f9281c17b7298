"""One tick, in three parts, so that a search can steer each of Pac-Man's steps."""

from games.core.kernels import int64
from games.pacman.kernels import inlined, inlined_early, inner, kernel
from games.pacman.kernels.arcade import (
    advance_mode,
    move_fruit,
    move_ghosts,
    offer_fruit,
    pacman_speed,
    steps_at,
)
from games.pacman.kernels.levels import decayed, edible_time, send_to_lair
from games.pacman.kernels.paths import distance, exits, happens, has, has_pill, walk
from games.pacman.kernels.teams import assign_ends, next_direction
from games.pacman.layout import NOWHERE
from games.pacman.records import (
    ARCADE_TICKS,
    ATE_GHOST,
    ATE_PILL,
    ATE_POWER,
    CLEARED,
    CONTACT,
    DIED,
    EXTRA_LIFE,
    GHOSTS,
    PINCER,
    REVERSED,
    STEP,
    Actor,
    Maze,
    RecordArray,
    World,
)

_REVERSAL_CHANCE = 0.0015

_PILL_POINTS, _POWER_POINTS, _GHOST_POINTS, _LIFE_POINTS = 10, 50, 200, 800
_EXTRA_LIFE_AT = 10_000
_LEVEL_TICKS, _GAME_TICKS = 4000, 24_000
_LAIR_TICKS = 40
_FREEZE_TICKS = 10
_PINCER_PLAN_TICKS = 100


@kernel
def tick(worlds: RecordArray, mazes: RecordArray, wanted: int) -> None:
    """After DIED or CLEARED, a game that is not over needs `restart`."""
    world, maze = worlds[0], mazes[0]
    if world.team == PINCER and world.tick % _PINCER_PLAN_TICKS == 0:
        assign_ends(world)
    if world.freeze:
        world.events, world.freeze = 0, world.freeze - 1
        _advance_clocks(world)
        return
    for _ in range(begin_tick(world, maze)):
        step_pacman(world, maze, wanted)
    end_tick(world, maze)


@inlined_early
def begin_tick(world: World, maze: Maze) -> int:
    """Returns how many steps Pac-Man takes."""
    world.events = 0
    if world.arcade:
        return steps_at(world.pacman, pacman_speed(world))
    _give_orders(world, maze)
    return 1


@inlined
def step_pacman(world: World, maze: Maze, wanted: int) -> None:
    pacman = world.pacman
    direction = wanted if has(exits(maze, pacman), wanted) else pacman.heading
    if not has(exits(maze, pacman), direction):
        pacman.progress = STEP - 1
        return
    walk(maze, pacman, direction)
    pill = int64(maze.nodes[pacman.node].pill)
    if pill >= 0 and has_pill(world, pill):
        _eat(world, maze, pill)


@inlined_early
def end_tick(world: World, maze: Maze) -> None:
    if world.arcade:
        move_ghosts(world, maze)
        if world.fruit_points:
            move_fruit(world, maze)
    else:
        advance_mode(world)
        _carry_out_orders(world, maze)
    _resolve_contacts(world, maze)
    _drop_timers(world)
    _advance_clocks(world)


@inner
def _eat(world: World, maze: Maze, pill: int) -> None:
    world.pills[pill >> 6] &= ~(1 << (pill & 63))
    world.pills_left -= 1
    if world.arcade:
        offer_fruit(world, maze)
    if pill >= maze.power_count:
        world.score += _PILL_POINTS
        world.events |= ATE_PILL
        return
    world.score += _POWER_POINTS
    world.events |= ATE_POWER
    world.ghost_points, world.edible_ticks = _GHOST_POINTS, edible_time(world)
    for number in range(GHOSTS):
        ghost = world.ghosts[number]
        ghost.edible = world.edible_ticks > 0 and not (ghost.lair or ghost.eyes)


@inlined
def _resolve_contacts(world: World, maze: Maze) -> None:
    """Two actors close in by four nodes a tick at most, so neither can slip through the other."""
    for number in range(GHOSTS):
        ghost = world.ghosts[number]
        if distance(maze, world.pacman.node, ghost.node) > CONTACT or ghost.lair or ghost.eyes:
            continue
        if not ghost.edible:
            world.lives -= 1
            world.over = world.lives == 0
            world.events |= DIED
            return
        _eat_ghost(world, maze, ghost)


@inner
def _eat_ghost(world: World, maze: Maze, ghost: Actor) -> None:
    world.score += world.ghost_points
    world.ghost_points *= 2
    world.ghosts_eaten += 1
    world.events |= ATE_GHOST
    if world.arcade:
        ghost.edible, ghost.eyes, world.freeze = False, True, _FREEZE_TICKS
    else:
        send_to_lair(maze, ghost, decayed(world, int64(_LAIR_TICKS)))


@inlined
def _drop_timers(world: World) -> None:
    world.edible_ticks = max(0, world.edible_ticks - 1)
    for number in range(GHOSTS):
        ghost = world.ghosts[number]
        ghost.lair = max(0, ghost.lair - 1)
        if world.edible_ticks == 0:
            ghost.edible = False


@inlined
def _advance_clocks(world: World) -> None:
    if world.score >= _EXTRA_LIFE_AT and not (world.had_extra_life or world.over):
        world.lives, world.had_extra_life = world.lives + 1, True
        world.events |= EXTRA_LIFE
    world.tick += 1
    world.level_tick += 1
    if world.tick >= (ARCADE_TICKS if world.arcade else _GAME_TICKS):
        world.over = True
        world.score += 0 if world.arcade else _LIFE_POINTS * world.lives
    timed_out = world.level_tick >= _LEVEL_TICKS and not world.arcade
    if (world.pills_left == 0 or timed_out) and not world.over:
        world.level += 1
        world.events |= CLEARED


@inlined
def _moves_now(world: World, ghost: Actor) -> bool:
    return not (ghost.lair or (ghost.edible and world.edible_ticks & 1 == 0))


@inlined_early
def _give_orders(world: World, maze: Maze) -> None:
    """Under the competition's rules, ghosts choose before they see Pac-Man's move."""
    for number in range(GHOSTS):
        if _moves_now(world, world.ghosts[number]):
            world.ghosts[number].order = next_direction(world, maze, number)


@inlined
def _carry_out_orders(world: World, maze: Maze) -> None:
    reverse = world.events & ATE_POWER or (
        world.reverses_at_random and happens(world, _REVERSAL_CHANCE)
    )
    for number in range(GHOSTS):
        ghost = world.ghosts[number]
        if reverse:
            if ghost.heading != NOWHERE:
                walk(maze, ghost, ghost.heading ^ 2)
                world.events |= REVERSED
        elif _moves_now(world, ghost):
            walk(maze, ghost, ghost.order)

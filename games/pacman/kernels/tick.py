"""One tick, in three parts, so that a search can steer each of Pac-Man's steps."""

from games.core.kernels import int64
from games.pacman.kernels.arcade import advance_mode, move_ghosts, pacman_speed, steps_at
from games.pacman.kernels.competition import carry_out_orders, give_orders
from games.pacman.kernels.fruit import move_fruit, offer_fruit
from games.pacman.kernels.jit import inlined, inner, kernel, pasted
from games.pacman.kernels.levels import decayed, edible_time, send_to_lair
from games.pacman.kernels.pincer import assign_ends
from games.pacman.kernels.ways import distance, exits, has, has_pill, walk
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
    STEP,
    Actor,
    Box,
    Maze,
    Play,
)

_PILL_POINTS, _POWER_POINTS, _GHOST_POINTS, _LIFE_POINTS = 10, 50, 200, 800
_EXTRA_LIFE_AT = 10_000
_LEVEL_TICKS, _GAME_TICKS = 4000, 24_000
_LAIR_TICKS = 40
_FREEZE_TICKS = 10
_PINCER_PLAN_TICKS = 100


@kernel
def tick(plays: Box, mazes: Box, wish: int) -> None:
    """After DIED or CLEARED, a game that is not over needs `restart`."""
    play, maze = plays[0], mazes[0]
    if play.team == PINCER and play.tick % _PINCER_PLAN_TICKS == 0:
        assign_ends(play)
    if play.freeze:
        play.events, play.freeze = 0, play.freeze - 1
        _advance_clocks(play)
        return
    for _ in range(begin_tick(play, maze)):
        step_pacman(play, maze, wish)
    end_tick(play, maze)


@pasted
def begin_tick(play: Play, maze: Maze) -> int:
    """Returns how many steps Pac-Man takes."""
    play.events = 0
    if play.arcade:
        return steps_at(play.pacman, pacman_speed(play))
    give_orders(play, maze)
    return 1


@inlined
def step_pacman(play: Play, maze: Maze, wish: int) -> None:
    pacman = play.pacman
    direction = wish if has(exits(maze, pacman), wish) else pacman.heading
    if not has(exits(maze, pacman), direction):
        pacman.progress = STEP - 1
        return
    walk(maze, pacman, direction)
    pill = int64(maze.nodes[pacman.node].pill)
    if pill >= 0 and has_pill(play, pill):
        _eat(play, maze, pill)


@pasted
def end_tick(play: Play, maze: Maze) -> None:
    if play.arcade:
        move_ghosts(play, maze)
        if play.fruit_points:
            move_fruit(play, maze)
    else:
        advance_mode(play)
        carry_out_orders(play, maze)
    _settle_contacts(play, maze)
    _drop_timers(play)
    _advance_clocks(play)


@inner
def _eat(play: Play, maze: Maze, pill: int) -> None:
    play.pills[pill >> 6] &= ~(1 << (pill & 63))
    play.pills_left -= 1
    if play.arcade:
        offer_fruit(play, maze)
    if pill >= maze.power_count:
        play.score += _PILL_POINTS
        play.events |= ATE_PILL
        return
    play.score += _POWER_POINTS
    play.events |= ATE_POWER
    play.ghost_points, play.edible_ticks = _GHOST_POINTS, edible_time(play)
    for number in range(GHOSTS):
        ghost = play.ghosts[number]
        ghost.edible = play.edible_ticks > 0 and not (ghost.lair or ghost.eyes)


@inlined
def _settle_contacts(play: Play, maze: Maze) -> None:
    """Two actors close in by four nodes a tick at most, so neither can slip through the other."""
    for number in range(GHOSTS):
        ghost = play.ghosts[number]
        if distance(maze, play.pacman.node, ghost.node) > CONTACT or ghost.lair or ghost.eyes:
            continue
        if not ghost.edible:
            play.lives -= 1
            play.over = play.lives == 0
            play.events |= DIED
            return
        _eat_ghost(play, maze, ghost)


@inner
def _eat_ghost(play: Play, maze: Maze, ghost: Actor) -> None:
    play.score += play.ghost_points
    play.ghost_points *= 2
    play.ghosts_eaten += 1
    play.events |= ATE_GHOST
    if play.arcade:
        ghost.edible, ghost.eyes, play.freeze = False, True, _FREEZE_TICKS
    else:
        send_to_lair(maze, ghost, decayed(play, int64(_LAIR_TICKS)))


@inlined
def _drop_timers(play: Play) -> None:
    play.edible_ticks = max(0, play.edible_ticks - 1)
    for number in range(GHOSTS):
        ghost = play.ghosts[number]
        ghost.lair = max(0, ghost.lair - 1)
        if play.edible_ticks == 0:
            ghost.edible = False


@inlined
def _advance_clocks(play: Play) -> None:
    if play.score >= _EXTRA_LIFE_AT and not (play.had_extra_life or play.over):
        play.lives, play.had_extra_life = play.lives + 1, True
        play.events |= EXTRA_LIFE
    play.tick += 1
    play.level_tick += 1
    if play.tick >= (ARCADE_TICKS if play.arcade else _GAME_TICKS):
        play.over = True
        play.score += 0 if play.arcade else _LIFE_POINTS * play.lives
    timed_out = play.level_tick >= _LEVEL_TICKS and not play.arcade
    if (play.pills_left == 0 or timed_out) and not play.over:
        play.level += 1
        play.events |= CLEARED

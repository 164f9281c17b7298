"""Pac-Man's rules, one tick at a time. Where chance would decide, it guesses."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import Any, Optional

State = SimpleNamespace
Actor = SimpleNamespace
Guess = Optional[Callable[[State, int, Sequence[str]], str]]  # noqa: UP045

_BACK = {"N": "S", "E": "W", "S": "N", "W": "E", "-": "-"}
_OFFSETS = {"N": (0, -1), "W": (-1, 0), "S": (0, 1), "E": (1, 0)}  # as the arcade prefers them
_BLINKY, _PINKY, _INKY, _SUE = range(4)
_TILE, _CONTACT, _STEP = 4, 2, 80
_DECAY = 0.8999999761581421
_MODE_ENDS = (175, 675, 850, 1350, 1475, 1975, 2100)
# By level, and the last one for all later ones. Speeds are hers, a ghost's, edible, in a tunnel.
_SPEEDS = ((80, 75, 50, 40), *[(90, 85, 55, 45)] * 3, (100, 95, 60, 50))
_EDIBLE_SECONDS = (6, 5, 4, 3, 2, 5, 2, 2, 1, 5, 2, 1, 1, 3, 1, 1, 0, 1, 0)
_BLINKY_HURRIES = (20, 30, 40, 40, 40, 50, 50, 50, 60, 60, 60, 80, 80, 80, 100, 100, 100, 100, 120)


def _at_level(table: Sequence[Any], state: State) -> Any:
    return table[min(state.level, len(table) - 1)]


def _decayed(ticks: int, state: State) -> int:
    return int(ticks * _DECAY ** (state.level % 6))


class Model:
    """`distances(node)` gives the steps from there to each node."""

    def __init__(self, maze: Any, distances: Callable[[int], list[int]], settings: Any) -> None:
        self._start, self._door, self._retreats = maze.start, maze.door, maze.retreats
        self._distances, self._tunnels = distances, set(maze.tunnels)
        self._is_arcade = settings.get("rules", "arcade") == "arcade"
        self._team = settings.get("ghosts", "ms")
        self._has_modes = self._team in ("classic", "ms")
        self._points = [node[:2] for node in maze.nodes]
        self._width, self._height = map(max, zip(*self._points))
        self._exits = [
            {way: other for way, other in zip("NESW", node[2:]) if other >= 0}
            for node in maze.nodes
        ]
        self._onward = [
            {heading: [way for way in exits if way != back] for heading, back in _BACK.items()}
            for exits in self._exits
        ]

    def follow(self, state: State, move: str, ticks: int, guess: Guess) -> State:
        """Round corners, up to a junction, a death or the maze's end. `state` stays as it is."""
        if state.cleared or state.over:
            return state
        state = State(**vars(state))
        state.died, state.ghosts = False, [Actor(**vars(ghost)) for ghost in state.ghosts]
        pacman = state.pacman = Actor(**vars(state.pacman))
        for _ in range(ticks):
            origin = pacman.node
            self._tick(state, move, guess)
            if state.died or state.cleared or state.over:
                break
            if pacman.node != origin:
                move, *others = self._onward[pacman.node][pacman.heading]
                if others:
                    break
        if state.died and not (state.cleared or state.over):
            self._restart(state)
        state.actions = list(self._exits[pacman.node])
        return state

    def _tick(self, state: State, move: str, guess: Guess) -> None:
        if state.freeze:
            state.freeze -= 1
        else:
            (self._move_in_arcade if self._is_arcade else self._move_in_turn)(state, move, guess)
            self._meet_ghosts(state)
            state.edible_ticks = state.edible_ticks and state.edible_ticks - 1
            for ghost in state.ghosts:
                ghost.lair = ghost.lair and ghost.lair - 1
                ghost.edible = ghost.edible and state.edible_ticks
        self._advance_clocks(state)

    def _advance_clocks(self, state: State) -> None:
        if state.score >= 10_000 and not (state.had_extra_life or state.over):
            state.lives, state.had_extra_life = state.lives + 1, True
        state.tick += 1
        state.level_tick += 1
        if state.tick >= (180_000 if self._is_arcade else 24_000):
            state.over = True
            state.score += 0 if self._is_arcade else 800 * state.lives
        is_late = state.level_tick >= 4000 and not self._is_arcade
        if (is_late or not (state.pills or state.power_pills)) and not state.over:
            state.cleared, state.level = True, state.level + 1

    def _move_in_arcade(self, state: State, move: str, guess: Guess) -> None:
        pacman, speeds, ate_power = state.pacman, _at_level(_SPEEDS, state), False
        steps, pacman.progress = divmod(pacman.progress + speeds[0], _STEP)
        for _ in range(steps):
            ate_power |= self._step_pacman(state, move)
        turns = self._advance_mode(state) or ate_power
        for number, ghost in enumerate(state.ghosts):
            if turns and ghost.heading != "-" and not ghost.eyes:
                ghost.turning = True
            speed = self._ghost_speed(state, number, speeds)
            steps, ghost.progress = divmod(ghost.progress + speed, _STEP)
            while steps and not ghost.lair:
                steps -= 1
                self._step_ghost(state, number, guess)
        if state.fruit and self._distances(pacman.node)[state.fruit.node] <= _CONTACT:
            state.score, state.fruit = state.score + state.fruit.points, None

    def _ghost_speed(self, state: State, number: int, speeds: Sequence[int]) -> int:
        ghost = state.ghosts[number]
        if ghost.eyes:
            return 160
        if ghost.node in self._tunnels and state.level < 3:
            return speeds[3]
        if ghost.edible:
            return speeds[2]
        if number != _BLINKY:
            return speeds[1]
        left, few = len(state.pills) + len(state.power_pills), _at_level(_BLINKY_HURRIES, state)
        return speeds[1] + (10 if left <= few // 2 else 5 if left <= few else 0)

    def _step_ghost(self, state: State, number: int, guess: Guess) -> None:
        ghost = state.ghosts[number]
        if ghost.eyes and ghost.node == self._door:
            self._send_to_lair(ghost, 30)
        elif ghost.eyes:
            self._walk(ghost, self._toward(ghost, list(self._exits[ghost.node]), self._door))
        else:
            way = _BACK[ghost.heading] if ghost.turning else self._way(state, number, guess)
            self._walk(ghost, way)
        ghost.turning = False

    def _move_in_turn(self, state: State, move: str, guess: Guess) -> None:
        """Under the competition's rules, ghosts choose before they see her move."""
        rests = state.edible_ticks % 2 == 0
        orders = [
            None if ghost.lair or (ghost.edible and rests) else self._way(state, number, guess)
            for number, ghost in enumerate(state.ghosts)
        ]
        ate_power = self._step_pacman(state, move)
        self._advance_mode(state)
        for ghost, order in zip(state.ghosts, orders):
            way = _BACK[ghost.heading] if ate_power else order
            if way and way != "-":
                self._walk(ghost, way)

    def _step_pacman(self, state: State, move: str) -> bool:
        """Gives whether she eats a power pill. States share their lists of pills."""
        pacman = state.pacman
        exits = self._exits[pacman.node]
        if (way := move if move in exits else pacman.heading) not in exits:
            pacman.progress = _STEP - 1
            return False
        node = pacman.node = exits[way]
        pacman.heading = way
        if node in state.pills:
            state.pills, state.score = list(state.pills), state.score + 10
            state.pills.remove(node)
        if node not in state.power_pills:
            return False
        state.power_pills = [other for other in state.power_pills if other != node]
        state.score, state.ghost_points = state.score + 50, 200
        ticks = 25 * _at_level(_EDIBLE_SECONDS, state) if self._is_arcade else _decayed(200, state)
        state.edible_ticks = ticks
        for ghost in state.ghosts:
            ghost.edible = 0 if ghost.lair or ghost.eyes else ticks
        return True

    def _meet_ghosts(self, state: State) -> None:
        distances = self._distances(state.pacman.node)
        for ghost in state.ghosts:
            if distances[ghost.node] > _CONTACT or ghost.lair or ghost.eyes:
                continue
            if not ghost.edible:
                state.lives -= 1
                state.died, state.over = True, state.lives == 0
                return
            state.score += state.ghost_points
            state.ghost_points *= 2
            if self._is_arcade:
                ghost.edible, ghost.eyes, state.freeze = 0, True, 10
            else:
                self._send_to_lair(ghost, _decayed(40, state))

    def _restart(self, state: State) -> None:
        waits = (2, 50, 125, 200) if self._is_arcade else (40, 60, 80, 100)
        for ghost, ticks in zip(state.ghosts, waits):
            self._send_to_lair(ghost, max(1, _decayed(ticks, state) - 1))
        exits = self._exits[self._start]
        heading = "W" if "E" in exits else _BACK[next(iter(exits))]
        vars(state.pacman).update(node=self._start, heading=heading, progress=_STEP - 1)
        vars(state).update(edible_ticks=0, mode_tick=0, freeze=0, fruit=None)

    def _send_to_lair(self, ghost: Actor, ticks: int) -> None:
        vars(ghost).update(node=self._door, heading="-", progress=_STEP - 1, lair=ticks)
        vars(ghost).update(edible=0, eyes=False, turning=False)

    def _walk(self, actor: Actor, way: str) -> None:
        actor.node, actor.heading = self._exits[actor.node][way], way

    def _advance_mode(self, state: State) -> bool:
        """Gives whether the ghosts switch between scattering and chasing."""
        if state.edible_ticks or not self._has_modes:
            return False
        state.mode_tick += 1
        return state.mode_tick in _MODE_ENDS

    # The ghosts' choices

    def _way(self, state: State, number: int, guess: Guess) -> str:
        ghost = state.ghosts[number]
        ways: list[str] = self._onward[ghost.node][ghost.heading]
        if len(ways) == 1:
            return ways[0]
        if certain := self._certain_way(state, number, ways):
            return certain
        if guess is None:
            return self._toward(ghost, ways, state.pacman.node, flees=bool(ghost.edible))
        way = guess(state, number, tuple(ways))
        if way not in ways:
            raise ValueError(f"a guess is one of {', '.join(ways)}, not {way!r}")
        return way

    def _certain_way(self, state: State, number: int, ways: list[str]) -> str | None:
        """None if chance has a say."""
        ghost, team, here = state.ghosts[number], self._team, state.pacman.node
        if self._has_modes:
            return self._arcade_way(state, number, ways)
        if team == "aggressive" or (team == "legacy" and number == _BLINKY):
            return self._toward(ghost, ways, here)
        if team == "legacy" and number != _SUE:
            power, (x, y) = 1 if number == _INKY else 2, self._points[here]
            points = [self._points[self._exits[ghost.node][way]] for way in ways]
            gaps = [abs(a - x) ** power + abs(b - y) ** power for a, b in points]
            return ways[gaps.index(min(gaps))]
        return self._wary_way(state, number, ways) if team in ("starter", "legacy2") else None

    def _wary_way(self, state: State, number: int, ways: list[str]) -> str | None:
        """These ghosts flee when she is near a power pill."""
        ghost, team, here = state.ghosts[number], self._team, state.pacman.node
        distances = self._distances(here)
        if team == "legacy2" and distances[ghost.node] >= 10 and self._are_crowded(state.ghosts):
            return self._toward(ghost, ways, self._retreats[number])
        flees = bool(ghost.edible) or any(distances[pill] < 15 for pill in state.power_pills)
        return self._toward(ghost, ways, here, flees=flees) if flees or team != "starter" else None

    def _are_crowded(self, ghosts: list[Actor]) -> bool:
        outside = [ghost.node for ghost in ghosts if not ghost.lair]
        twice = sum(self._distances(one)[other] for one in outside for other in outside)
        return twice // 2 - len(outside) * (len(ghosts) - len(outside)) < 180

    def _toward(self, ghost: Actor, ways: list[str], target: int, *, flees: bool = False) -> str:
        distances, exits = self._distances(target), self._exits[ghost.node]
        return (max if flees else min)(ways, key=lambda way: distances[exits[way]])

    def _arcade_way(self, state: State, number: int, ways: list[str]) -> str | None:
        """These ghosts steer by the straight line to a target."""
        ghost = state.ghosts[number]
        scatters = sum(state.mode_tick >= end for end in _MODE_ENDS) % 2 == 0
        if ghost.edible or (scatters and self._team == "ms" and number <= _PINKY):
            return None
        x, y = self._points[ghost.node]
        a, b = self._ahead(state, (0, 4, 2, 0)[number])
        if scatters or (number == _SUE and (a - x) ** 2 + (b - y) ** 2 < (8 * _TILE) ** 2):
            a = self._width if number in (_BLINKY, _INKY) else 0
            b = self._height + _TILE if number >= _INKY else -_TILE
        elif number == _INKY:
            blinky = self._points[state.ghosts[_BLINKY].node]
            a, b = 2 * a - blinky[0], 2 * b - blinky[1]
        gaps = {
            way: (x + _TILE * right - a) ** 2 + (y + _TILE * down - b) ** 2
            for way, (right, down) in _OFFSETS.items()
            if way in ways
        }
        return min(gaps, key=gaps.__getitem__)

    def _ahead(self, state: State, tiles: int) -> tuple[int, int]:
        """When she faces up, "ahead" is as far to the left too, as in the arcade."""
        (x, y), heading = self._points[state.pacman.node], state.pacman.heading
        right, down = (-1, -1) if heading == "N" else _OFFSETS[heading]
        return x + _TILE * tiles * right, y + _TILE * tiles * down

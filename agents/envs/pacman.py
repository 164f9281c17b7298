"""`playground/MsPacman-v0`."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from agents.envs.common import (
    RENDER_MODES,
    Mask,
    checked_action,
    checked_count,
    checked_render_mode,
    draw_seed,
    rendered,
)
from games.core import Json, tick_word
from games.pacman.game import PACMAN
from games.pacman.layout import INPUTS, NOWHERE, OFFSETS, TILE, Layout
from games.pacman.records import TICKS_A_SECOND

Planes = NDArray[np.float32]

PLANES = (
    *("corridor", "pill", "power pill", "pacman", "behind pacman"),
    *("ghost", "edible ghost", "behind a ghost", "fruit"),
)
_CORRIDOR, _PILL, _POWER, _PACMAN, _BEHIND_PACMAN, _GHOST, _EDIBLE, _BEHIND_GHOST, _FRUIT = range(9)
_LONG_EDIBLE_TICKS = 200
_MOST_STEPS_A_TICK = 1.25


class PacmanEnv(gymnasium.Env[Planes, Any]):
    metadata = {"render_modes": RENDER_MODES, "render_fps": round(TICKS_A_SECOND / TILE)}
    action_names = INPUTS

    def __init__(self, render_mode: str | None = None, ticks: int = TILE, **settings: Any) -> None:
        self.render_mode = checked_render_mode(render_mode)
        self._ticks = checked_count("ticks", ticks)
        self.metadata = self.metadata | {"render_fps": max(1, round(TICKS_A_SECOND / ticks))}
        self.game_state = self._opening = PACMAN.start(settings)
        layouts = self._opening.settings.layouts
        self._tiles = [_tiles_of(layout) for layout in layouts]
        # One tile more, for the wall beyond the last corridor.
        places = [(node.y, node.x) for layout in layouts for node in layout.nodes]
        rows, columns = np.max(places, axis=0) // TILE + 2
        self._shape = int(rows), int(columns), len(PLANES)
        self.observation_space = gymnasium.spaces.Box(0, 1, self._shape, np.float32)
        self.action_space = gymnasium.spaces.Discrete(len(INPUTS))

    def reset(self, *, seed: int | None = None, options: Json | None = None) -> tuple[Planes, Json]:
        super().reset(seed=seed)
        self.game_state, self._seed = self._opening, draw_seed(self.np_random)
        return self._observed()

    def step(self, action: Any) -> tuple[Planes, float, bool, bool, Json]:
        """Holds the input for some ticks, but not beyond a death or the end of a maze."""
        wanted = INPUTS[checked_action(action, len(INPUTS))]
        before = state = self.game_state
        for _ in range(self._ticks):
            state = PACMAN.step(state, (wanted,), tick_word(self._seed, state.tick))
            if state.is_over or state.ending:
                break
        self.game_state = state
        observation, info = self._observed()
        return observation, float(state.score - before.score), state.is_over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        return self._mask(PACMAN.view(self.game_state)["pacman"]).astype(np.bool_)

    def render(self) -> Any:
        return rendered(self.render_mode, PACMAN, self.game_state)

    def _observed(self) -> tuple[Planes, Json]:
        if self.render_mode == "human":
            self.render()
        view = PACMAN.view(self.game_state)
        info = {key: view[key] for key in ("score", "lives", "level")}
        return self._planes(view), {"action_mask": self._mask(view["pacman"]), **info}

    def _mask(self, pacman: Json) -> Mask:
        """The directions that open on her way within one step. Others change nothing."""
        nodes, mask = self.game_state.layout.nodes, np.zeros(len(INPUTS), np.int8)
        number, heading = pacman["node"], pacman["heading"]
        for _ in range(int(_MOST_STEPS_A_TICK * self._ticks) + 1):
            exits = nodes[number].exits
            mask[exits] = 1
            if heading not in exits:
                break
            number = nodes[number].neighbours[heading]
        mask[NOWHERE] = 1
        return mask

    def _planes(self, view: Json) -> Planes:
        state, planes = self.game_state, np.zeros(self._shape, np.float32)
        layout, tiles = state.layout, self._tiles[state.settings.maze_number(state.level)]

        def mark(nodes: Any, plane: int, value: float = 1) -> None:
            planes[tiles[nodes, 0], tiles[nodes, 1], plane] = value

        def mark_behind(actor: Json, plane: int) -> None:
            if actor["heading"] != NOWHERE:
                (row, column), (right, down) = tiles[actor["node"]], OFFSETS[actor["heading"]]
                planes[(row - down) % len(planes), (column - right) % planes.shape[1], plane] = 1

        pills, powers = np.array(layout.power_pills + layout.pills), len(layout.power_pills)
        bits = np.frombuffer(bytes.fromhex(view["pills"]), np.uint8)
        left = np.flatnonzero(np.unpackbits(bits, count=len(pills), bitorder="little"))
        mark(slice(None), _CORRIDOR)
        mark(pills[left[left >= powers]], _PILL)
        mark(pills[left[left < powers]], _POWER)
        mark(view["pacman"]["node"], _PACMAN)
        mark_behind(view["pacman"], _BEHIND_PACMAN)
        for ghost in view["ghosts"]:
            if "lair" not in ghost and "eyes" not in ghost:
                time_left = min(1, ghost.get("edible", 0) / _LONG_EDIBLE_TICKS)
                mark(ghost["node"], _EDIBLE if time_left else _GHOST, time_left or 1)
                mark_behind(ghost, _BEHIND_GHOST)
        if view["fruit"]:
            mark(view["fruit"]["node"], _FRUIT)
        return planes


def _tiles_of(layout: Layout) -> NDArray[np.int64]:
    """The row and column of each node's nearest tile."""
    places = np.array([(node.y, node.x) for node in layout.nodes], np.int64)
    return (places + TILE // 2) // TILE

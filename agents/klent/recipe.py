"""How a run trains. Pages import this, so it loads neither kernels nor JAX."""

import math
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from agents.klent.architecture import Design
from games.core import InputError, Json
from games.core.registry import GAMES, grid_game_names

GRID_GAMES = grid_game_names()
DESIGNS = {
    "dense": Design("dense", 3, 128),
    "small": Design("residual", 2, 16),
    "medium": Design("residual", 3, 32),
    "paper": Design("paper", 6, 128, has_state_value=False),
}


class Recipe(msgspec.Struct, frozen=True, kw_only=True):
    game: str
    settings: Json = {}
    smaller_sizes: tuple[int, ...] = ()  # boards that it starts on, and returns to now and then
    method: Literal["klent", "gumbel-az"] = "klent"
    design: Design = DESIGNS["small"]
    alpha: float = 0.03  # the weight of entropy
    beta: float = 0.1  # the weight of the KL term
    trace_decay: float = math.exp(-1 / 8)  # λ
    exploration: float = 0.0  # the share of random moves, which lead to positions off its path
    discount: float = 1.0  # for each move; below 1, a winner hurries
    margin_weights: tuple[float, float] = (0.0, 0.0)  # in Go and chess, at the start and the end
    simulations: int = 32  # for each move of Gumbel AlphaZero
    boards: int = 64
    steps: int = 0  # of a phase of self-play; with 0, each board plays one game
    chunk: int = 16  # positions that the network judges at once
    optimiser: Literal["adam", "muon"] = "muon"
    rate: float = 0.005
    cools: bool = True  # whether the rate falls to nothing towards the end
    batch: int = 128
    augments: bool = True  # with the board's symmetries
    masks_illegal: bool = True
    calls: int = 1_000_000
    minutes: float | None = None  # when set, the run lasts this long instead

    def __post_init__(self) -> None:
        if self.method == "klent" and self.alpha + self.beta < 1e-4:
            raise InputError("α and β cannot both be 0: the improved policy divides by their sum")
        if self.method == "gumbel-az" and self.game not in GRID_GAMES:
            raise InputError(
                "Gumbel AlphaZero searches only %(grid_games)s", grid_games=", ".join(GRID_GAMES)
            )


LAB_BOARDS: dict[str, tuple[str, Json]] = {
    **{f"{game}-{size}": (game, {"size": size}) for game in GAMES for size in GAMES[game].sizes},
    **{game: (game, {}) for game in ("animal-shogi", "gardner-chess", "checkers")},
    "backgammon": ("backgammon", {"cube": False}),
}
LAB_DEFAULTS: Json = {
    "board": "hex-7",
    "method": "klent",
    "alpha": 0.03,
    "beta": 0.1,
    "trace_decay": 0.8825,
    "network": "small",
    "rate": 0.005,
    "simulations": 32,
    "calls": 600_000,
}


def lab_recipe(values: Json) -> Recipe:
    """From a value for each key of LAB_DEFAULTS. Raises InputError."""
    rest = dict(values)
    (game, settings), design = LAB_BOARDS[rest.pop("board")], DESIGNS[rest.pop("network")]
    searches = rest["method"] == "gumbel-az"
    if searches:
        design = replace(design, has_state_value=True)
    chunk = 64 if design.trunk == "dense" else 16
    boards = 8 if searches or design.trunk == "paper" else 64
    return Recipe(game=game, settings=settings, design=design, chunk=chunk, boards=boards, **rest)


def _as_in_the_paper(game: str) -> Recipe:
    return Recipe(
        game=game,
        design=DESIGNS["paper"],
        boards=1024,
        steps=2048,
        chunk=1024,
        optimiser="adam",
        rate=0.001,
        cools=False,
        batch=4096,
        augments=False,
        masks_illegal=False,
        calls=800_000_000,
    )


def _for_one_core(game: str, **changes: Any) -> Recipe:
    usual: Json = {
        "smaller_sizes": GAMES[game].sizes[:-1],
        "design": DESIGNS["medium"],
        "exploration": 0.03,
        "batch": 256,
    }
    return Recipe(game=game, **usual | changes)


# Those named after the five games trained the shipped weights.
PRESETS = {
    "default": lab_recipe(LAB_DEFAULTS),
    "lab": lab_recipe(LAB_DEFAULTS),
    "othello": _for_one_core("othello", exploration=0.05, calls=2_000_000),
    "hex": _for_one_core("hex", design=Design("residual", 4, 32), calls=700_000),
    "go": _for_one_core(
        "go",
        alpha=0.01,
        beta=0.05,
        discount=0.998,
        margin_weights=(0.8, 0.4),
        boards=32,
        calls=1_500_000,
    ),
    "animal-shogi": _for_one_core(
        "animal-shogi",
        design=Design("dense", 3, 256),
        exploration=0.15,
        discount=0.99,
        trace_decay=0.8,
        boards=512,
        chunk=128,
        batch=1024,
        calls=4_000_000,
    ),
    "gardner-chess": _for_one_core(
        "gardner-chess",
        alpha=0.015,
        beta=0.05,
        exploration=0.12,
        discount=0.98,
        margin_weights=(0.5, 0.1),
        boards=96,
        chunk=32,
        calls=3_000_000,
    ),
    **{
        game: lab_recipe(LAB_DEFAULTS | {"board": game, "network": "dense", "calls": 2_000_000})
        for game in ("checkers", "backgammon")
    },
    **{f"paper-{game}": _as_in_the_paper(game) for game in GRID_GAMES},
}

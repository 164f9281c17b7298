"""How a run trains, and what it needs. Pages import this, so it loads neither kernels nor JAX."""

import importlib.util
import math
import platform
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from msgspec.structs import replace

from agents.core.learner import BaseRecipe
from agents.klent.architecture import Design
from agents.klent.simulator import STEP_GAMES
from games.core import InputError, Json
from games.core.phrases import Phrase
from games.core.registry import GAMES, grid_game_names

GRID_GAMES = grid_game_names()
DESIGNS = {
    "dense": Design("dense", 3, 128),
    "small": Design("residual", 2, 16),
    "medium": Design("residual", 3, 32),
    "paper": Design("paper", 6, 128, has_state_value=False),
}


class Recipe(BaseRecipe, frozen=True, kw_only=True):
    game: str
    settings: Json = {}
    smaller_sizes: tuple[int, ...] = ()  # boards that it starts on, and returns to now and then
    small_share: float = 0.35  # of the run, with which it starts on those
    small_every: int = 4  # iterations, after that
    method: Literal["klent", "gumbel-az"] = "klent"
    design: Design = DESIGNS["small"]
    alpha: float = 0.03  # the weight of entropy
    last_alpha: float | None = None  # to which α moves evenly over the run
    beta: float = 0.1  # the weight of the KL term
    trace_decay: float = math.exp(-1 / 8)  # λ
    exploration: float = 0.0  # the share of random moves, which lead to positions off its path
    opening_moves: int = 0  # the first of a game, of which far more are random
    discount: float = 1.0  # for each move; below 1, a winner hurries
    margin_weights: tuple[float, float] = (0.0, 0.0)  # at the start and the end
    value_weight: float = 1.0  # of (Q − G)² in the loss
    owners_weight: float = 1.0  # likewise, for a design that `has_owners`
    simulations: int = 32  # for each move of Gumbel AlphaZero
    boards: int = 64
    steps: int = 0  # of a phase of self-play; with 0, each board plays one game
    chunk: int = 16  # positions that JAX judges at once
    optimiser: Literal["adam", "muon"] = "muon"
    rate: float = 0.005
    weight_decay: float = 0.02  # Muon's
    cools: bool = True  # whether the rate falls to nothing towards the end
    batch: int = 128
    augments: bool = True  # with the board's symmetries
    masks_illegal: bool = True
    calls: int = 1_000_000  # of the simulator: the length of the run

    def __post_init__(self) -> None:
        if self.method == "klent" and self.alpha + self.beta < 1e-4:
            raise InputError("the update divides by α + β, so one of them must be above 0")
        if self.method == "gumbel-az" and self.game not in GRID_GAMES:
            raise InputError("Gumbel AlphaZero cannot search %s", self.game)


def _lab_boards() -> Iterator[tuple[str, tuple[str, Json]]]:
    for game in GRID_GAMES:
        sizes = GAMES[game].sizes
        yield from ((f"{game}-{size}", (game, {"size": size})) for size in sizes)
        if not sizes:
            yield game, (game, {})
    yield from ((game, (game, settings)) for game, (_, settings) in STEP_GAMES.items())


LAB_BOARDS = dict(_lab_boards())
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


Reward = Callable[[Json, float, float], float]
"""From a finished game's view, its result and the weight of its margin: seat 0's reward."""

_WORTH = {"p": 1, "n": 3, "b": 3, "r": 5, "q": 9}
_CLEAR_LEAD_IN_PAWNS = 6
_CLEAR_SHARE_OF_THE_BOARD = 0.5


def _go_reward(view: Json, result: float, weight: float) -> float:
    """In Go one colour soon wins every game, so that by the result all moves look alike."""
    if view["ending"]["reason"] == "repetition":
        return result
    lead = (view["score"][0] - view["score"][1]) / len(view["cells"])
    return (1 - weight) * result + weight * math.tanh(lead / _CLEAR_SHARE_OF_THE_BOARD)


def _othello_reward(view: Json, result: float, weight: float) -> float:
    """The discs tell good moves from bad ones in a game that is decided."""
    cells = view["cells"]
    lead = (cells.count("b") - cells.count("w")) / len(cells)
    return (1 - weight) * result + weight * math.tanh(lead / _CLEAR_SHARE_OF_THE_BOARD)


def _chess_reward(view: Json, result: float, weight: float) -> float:
    """Beginners at chess draw nearly every game, so a draw counts the material."""
    count = view["cells"].count
    lead = sum(worth * (count(piece.upper()) - count(piece)) for piece, worth in _WORTH.items())
    return result or weight * math.tanh(lead / _CLEAR_LEAD_IN_PAWNS)


class Tuning(NamedTuple):
    """How a grid game is trained, where that differs from the usual."""

    changes: Json = {}  # for the shipped weights
    reward: Reward | None = None  # for a recipe with `margin_weights`
    owner_planes: tuple[int, int] | None = None  # show the mover's cells, and the opponent's


TUNINGS = {game: Tuning() for game in GRID_GAMES} | {
    "othello": Tuning({"exploration": 0.05, "calls": 2_000_000}, _othello_reward, (1, 2)),
    "hex": Tuning({"design": Design("residual", 4, 32), "calls": 700_000}),
    "go": Tuning(
        {
            "alpha": 0.01,
            "beta": 0.05,
            "discount": 0.998,
            "margin_weights": (0.8, 0.4),
            "boards": 32,
            "calls": 1_500_000,
        },
        _go_reward,
        (8, 9),
    ),
    "animal-shogi": Tuning(
        {
            "exploration": 0.15,
            "discount": 0.99,
            "trace_decay": 0.8,
            "design": Design("dense", 3, 256),
            "boards": 512,
            "chunk": 128,
            "batch": 1024,
            "calls": 4_000_000,
        }
    ),
    "gardner-chess": Tuning(
        {
            "alpha": 0.015,
            "beta": 0.05,
            "exploration": 0.12,
            "discount": 0.98,
            "margin_weights": (0.5, 0.1),
            "boards": 96,
            "chunk": 32,
            "calls": 3_000_000,
        },
        _chess_reward,
    ),
}


def _for_one_core(game: str) -> Recipe:
    usual: Json = {
        "smaller_sizes": GAMES[game].sizes[:-1],
        "design": DESIGNS["medium"],
        "exploration": 0.03,
        "batch": 256,
    }
    return Recipe(game=game, **usual | TUNINGS[game].changes)


_LONG_RUNS: dict[str, Json] = {
    "go": {
        "design": Design("residual", 5, 64, has_owners=True),
        "alpha": 0.015,
        "last_alpha": 0.008,
        "discount": 0.999,
        "margin_weights": (0.7, 0.2),
        "calls": 20_000_000,
    },
    "othello": {
        "design": Design("residual", 4, 64, has_owners=True),
        "margin_weights": (0.6, 0.2),
        "exploration": 0.03,
        "opening_moves": 10,
        "calls": 31_000_000,
    },
    "hex": {"design": Design("residual", 5, 64), "opening_moves": 4, "calls": 13_500_000},
    "gardner-chess": {
        "alpha": 0.02,
        "exploration": 0.05,
        "discount": 0.99,
        "margin_weights": (0.4, 0.0),
        "boards": 512,
        "batch": 512,
        "calls": 50_000_000,
    },
    "animal-shogi": {
        "alpha": 0.04,
        "last_alpha": 0.02,
        "exploration": 0.08,
        "discount": 0.99,
        "trace_decay": 0.8,
        "boards": 1024,
        "batch": 1024,
        "calls": 100_000_000,
    },
}


def _for_hours(game: str) -> Recipe:
    usual: Json = {
        "smaller_sizes": GAMES[game].sizes[:-1],
        "small_share": 0.06,
        "small_every": 8,
        "design": Design("residual", 4, 64),
        "alpha": 0.025,
        "last_alpha": 0.012,
        "beta": 0.05,
        "exploration": 0.02,
        "opening_moves": 6,
        "value_weight": 10.0,
        "owners_weight": 3.0,
        "boards": 192,
        "rate": 0.003,
        "weight_decay": 0.06,
        "batch": 256,
    }
    return Recipe(game=game, **usual | _LONG_RUNS[game])


PRESETS = {
    "default": lab_recipe(LAB_DEFAULTS),
    "lab": lab_recipe(LAB_DEFAULTS),
    **{game: _for_one_core(game) for game in GRID_GAMES},
    **{
        game: lab_recipe(LAB_DEFAULTS | {"board": game, "network": "dense", "calls": 2_000_000})
        for game in STEP_GAMES
    },
    **{f"long-{game}": _for_hours(game) for game in _LONG_RUNS},
    **{f"paper-{game}": _as_in_the_paper(game) for game in GRID_GAMES},
}


def missing_extra() -> str | None:
    """What to tell someone who wants to train and cannot."""
    if all(map(importlib.util.find_spec, ("jax", "optax"))):
        return None
    if (platform.system(), platform.machine()) == ("Darwin", "x86_64"):
        return Phrase("training KLENT needs JAX, which is not made for Intel Macs; playing works")
    return Phrase(
        "training KLENT needs JAX and Optax, the extra 'learn': in Playground's folder, run "
        "`python3 run.py install learn`, or `pip install '.[learn]'` in your own environment"
    )

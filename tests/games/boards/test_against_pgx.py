"""Random games in lockstep with pgx, whose rules the KLENT paper used."""

import contextlib
import random

import jax
import numpy as np
import pytest
from pgx import animal_shogi, gardner_chess
from pgx.go import Go
from pgx.hex import Hex
from pgx.othello import Othello

from games.core import get_game

# Compiling pgx's steps well would take longer than all the games.
QUICKLY = {"xla_backend_optimization_level": 0}
with contextlib.suppress(jax.errors.JaxRuntimeError):  # Not every XLA has the choice.
    older_emitters = QUICKLY | {"xla_cpu_use_fusion_emitters": False}
    jax.jit(lambda: 0, compiler_options=older_emitters)()
    QUICKLY = older_emitters


def stones(name, size):
    rows = range(size, 0, -1) if name == "go" else range(1, size + 1)
    files = "abcdefghj" if name == "go" else "abcdefghijk"
    cells = [f"{file}{row}" for row in rows for file in files[:size]]
    return lambda label, seat, view: [*cells, "swap" if name == "hex" else "pass"][label]


def animals():
    labels = jax.jit(jax.vmap(animal_shogi.Action._from_label), compiler_options=QUICKLY)(
        np.arange(132)
    )
    labels = jax.tree.map(np.asarray, labels)
    cells = [f"{file}{row}" for file in "cba" for row in "1234"]

    def name(label, seat, view):
        seen = cells[::-1] if seat else cells
        if labels.is_drop[label]:
            return f"{'CEG'[labels.drop_piece[label]]}*{seen[labels.to[label]]}"
        return f"{seen[labels.from_[label]]}-{seen[labels.to[label]]}"

    return name


def chessmen():
    labels = jax.jit(jax.vmap(gardner_chess.Action._from_label), compiler_options=QUICKLY)(
        np.arange(1225)
    )
    labels = jax.tree.map(np.asarray, labels)

    def name(label, seat, view):
        cells = [f"{file}{rank}" for file in "abcde" for rank in ("54321" if seat else "12345")]
        origin, target = cells[labels.from_[label]], cells[labels.to[label]]
        piece = view["cells"][5 * (5 - int(origin[1])) + "abcde".index(origin[0])]
        promotes = piece in "Pp" and target[1] in "15"
        return f"{origin}-{target}" + f"={'RBNQ'[labels.underpromotion[label]]}" * promotes

    return name


CASES = {
    "othello": (Othello, lambda: stones("othello", 8), {}, 20, {"discs"}),
    "hex": (Hex, lambda: stones("hex", 11), {}, 6, {"joined"}),
    "go": (lambda: Go(size=9), lambda: stones("go", 9), {}, 10, {"passes", "move_limit"}),
    "go 5": (lambda: Go(size=5), lambda: stones("go", 5), {"size": 5}, 60, {"passes"}),
    "animal-shogi": (animal_shogi.AnimalShogi, animals, {}, 40, {"arrived", "no_move"}),
    "gardner-chess": (
        gardner_chess.GardnerChess,
        chessmen,
        {},
        30,
        {"checkmate", "stalemate", "material"},
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_moves_and_results_agree(case):
    make_peer, make_namer, settings, games, reasons = CASES[case]
    game, peer, name_of = get_game(case.split()[0]), make_peer(), make_namer()
    opening = jax.jit(peer.init, compiler_options=QUICKLY)(jax.random.PRNGKey(0))
    step, chooser, seen = jax.jit(peer.step, compiler_options=QUICKLY), random.Random(1), set()
    for _ in range(games):
        ours, theirs = game.start(settings), opening
        while not ours.ending and not theirs.terminated:
            seat, view = game.actor(ours), game.view(ours)
            labels = np.flatnonzero(theirs.legal_action_mask)
            moves = {name_of(label, seat, view): label for label in labels}
            assert sorted(moves) == sorted(game.legal_actions(ours))
            move = chooser.choice(sorted(moves))
            ours, theirs = game.apply(ours, move), step(theirs, np.int32(moves[move]))
        assert ours.ending and theirs.terminated, (ours.ending, game.view(ours))
        first = np.asarray(theirs.rewards)[int(opening.current_player)]
        assert ours.ending.winner == {1: 0, -1: 1, 0: None}[first]
        seen.add(ours.ending.reason)
    assert seen >= reasons

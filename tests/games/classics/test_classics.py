import functools
import random

import numpy as np
import pytest

from games.core import get_game


def successors(game, state):
    return [game.apply(state, action) for action in game.legal_actions(state)]


def test_tic_tac_toe_has_5478_positions_and_255168_games():
    game = get_game("tic-tac-toe")

    @functools.cache
    def endings(state):
        """Games that the first player wins, that the second wins, and draws."""
        if outcome := game.outcome(state):
            return np.array([outcome.winner == each for each in (0, 1, None)], int)
        return sum(map(endings, successors(game, state)))

    counts = endings(game.start({}))
    assert (endings.cache_info().currsize, counts.sum()) == (5478, 255_168)
    assert counts.tolist() == [131_184, 77_904, 46_080]


def test_hexapawn_is_a_win_for_the_second_player():
    game = get_game("hexapawn")

    def winner(state):
        if outcome := game.outcome(state):
            return outcome.winner
        seat = game.actor(state)
        return seat if seat in map(winner, successors(game, state)) else 1 - seat

    assert winner(game.start({})) == 1


def test_connect_four_agrees_with_pgx():
    pgx, jax = pytest.importorskip("pgx"), pytest.importorskip("jax")
    game, peer, luck = get_game("connect-four"), pgx.make("connect_four"), random.Random(0)
    opening, step, winners = (
        peer.init(jax.random.PRNGKey(0)),
        jax.jit(peer.step, compiler_options={"xla_backend_optimization_level": 0}),
        set(),
    )
    first = int(opening.current_player)
    for number in range(60):
        ours, theirs = game.start({}), opening
        while (seat := game.actor(ours)) is not None:
            assert not theirs.terminated
            legal = game.legal_actions(ours)
            assert legal == [str(at + 1) for at in np.flatnonzero(theirs.legal_action_mask)]
            cells = np.array(list(game.view(ours)["cells"])).reshape(6, 7)
            planes = np.stack([cells == "ry"[seat], cells == "yr"[seat]], axis=-1)
            assert (planes == np.asarray(theirs.observation)).all()
            # Random games hardly ever fill the board, so half of these avoid a win.
            quiet = [each for each in legal if not game.outcome(game.apply(ours, each))]
            action = luck.choice(quiet if number % 2 and quiet else legal)
            ours, theirs = game.apply(ours, action), step(theirs, int(action) - 1)
        scores, winner = game.outcome(ours).scores, game.outcome(ours).winner
        assert theirs.terminated and theirs.rewards[first] == scores[0] - scores[1]
        winners.add(winner)
    assert winners == {0, 1, None}


def test_connect_four_shows_the_winning_line():
    game = get_game("connect-four")
    state = functools.reduce(game.apply, "1212121", game.start({}))
    assert game.view(state)["line"] == [14, 21, 28, 35]

import random

import numpy as np
import pytest

from games.boards.grid.batches import play_all
from games.boards.grid.position import MAX_MOVES
from games.core import IllegalAction, InvalidSettings, MalformedAction, get_game
from games.core.registry import GAMES

OTHELLO, HEX, GO, SHOGI, CHESS = map(
    get_game, ["othello", "hex", "go", "animal-shogi", "gardner-chess"]
)


def play(game, moves, state=None, **settings):
    state = state or game.start(settings)
    for move in moves.split():
        state = game.apply(state, move)
    return state


def refusal(game, state, action):
    with pytest.raises(IllegalAction) as caught:
        game.apply(state, action)
    return str(caught.value)


def count_sequences(game, positions, depth):
    counts = positions["move_count"]
    if depth == 1:
        return int(counts.sum())
    children = np.repeat(positions, counts)
    moves = positions["moves"][np.arange(MAX_MOVES) < counts[:, None]]
    play_all(game.kernels.play, children, moves.astype(np.int64))
    parts = np.array_split(children, len(children) // 1000 + 1)
    return sum(count_sequences(game, part, depth - 1) for part in parts)


@pytest.mark.parametrize(
    ("game", "counts"),
    [
        (OTHELLO, [4, 12, 56, 244, 1396, 8200, 55092, 390216]),
        (CHESS, [7, 53, 506, 4775, 52512, 572874]),
        (SHOGI, [4, 13, 67, 398, 2179, 12636, 80828]),
    ],
    ids=["othello", "chess", "shogi"],
)
def test_move_sequences_from_the_start(game, counts):
    start = game.start({}).unpacked()
    assert [count_sequences(game, start, depth + 1) for depth in range(len(counts))] == counts


@pytest.mark.parametrize(("name", "size"), [(name, n) for name in GAMES for n in GAMES[name].sizes])
def test_every_size_plays_to_an_end(name, size):
    game, chooser = get_game(name), random.Random(size)
    state = game.start({"size": size})
    while actions := game.legal_actions(state):
        state = game.apply(state, action := chooser.choice(actions))
    view = game.view(state)
    assert (view["rows"], len(view["cells"]), view["last"]) == (size, size * size, action)


@pytest.mark.parametrize("size", [4, 19, 0, "9", 9.5, True, None])
def test_other_sizes_are_refused(size):
    with pytest.raises(InvalidSettings, match="size"):
        GO.start({"size": size})


def test_moves_beyond_a_small_board_are_refused():
    assert "this board" in refusal(GO, GO.start({"size": 5}), "j9")
    assert "this board" in refusal(HEX, HEX.start({"size": 5}), "k11")
    with pytest.raises(MalformedAction):
        GO.apply(GO.start({}), "i5")


def test_othello_passes_only_without_a_move_and_counts_discs():
    assert "only when" in refusal(OTHELLO, OTHELLO.start({}), "pass")
    stuck = OTHELLO.arrange(["wb....", *["......"] * 4, "bbbb.."])
    assert OTHELLO.legal_actions(stuck) == ["pass"]
    assert play(OTHELLO, "pass c1 pass", stuck).ending is None
    assert play(OTHELLO, "pass c1 pass pass", stuck).ending == (0, "discs")
    assert play(OTHELLO, "e6 f4 e3 f6 g5 d6 e7 f5 c5").ending == (0, "discs")


def test_a_swap_mirrors_the_stone_and_changes_its_colour():
    state = play(HEX, "d1 swap", size=5)
    assert HEX.view(state)["cells"] == "." * 15 + "w" + "." * 9
    assert HEX.actor(state) == 0
    assert "second move" in refusal(HEX, state, "swap")


def test_hex_ends_with_a_chain_between_the_players_own_edges():
    across = play(HEX, "a1 e1 b1 d2 c1 c3 d1 b4 a2 a5", size=5)
    assert across.ending == (1, "joined")
    assert sorted(HEX.view(across)["chain"]) == ["a5", "b4", "c3", "d2", "e1"]
    assert play(HEX, "a1 b1 b2 c1 c3 d1 d4 e1 e5", size=5).ending is None


def test_go_forbids_suicide_and_retaking_a_ko():
    assert "no liberty" in refusal(GO, play(GO, "a2 e5 b1", size=5), "a1")
    state = play(GO, "b2 c2 a3 d3 b4 c4 pass b3 c3", size=5)
    assert GO.view(state)["ko"] == "b3"
    assert "ko" in refusal(GO, state, "b3")
    assert "b3" in GO.legal_actions(play(GO, "e1 e5", state))


def test_go_scores_stones_and_surrounded_points_with_komi():
    state = play(GO, "c1 d1 c2 d2 c3 d3 c4 d4 c5 d5 pass pass", size=5)
    assert GO.view(state)["score"] == [15, 17.5]
    assert state.ending == (1, "passes")


def test_go_lists_the_moves_that_would_repeat_a_position():
    # Black gives two stones, and taking one back would restore the board.
    state = play(GO, "c1 a1", GO.arrange([*["....."] * 3, "bww..", ".b.w."]))
    assert GO.view(state)["repeats"] == ["b1"]
    assert GO.apply(state, "b1").ending == (1, "repetition")


def test_captured_animals_change_sides_and_lose_their_promotion():
    state = play(SHOGI, "b3-b2 a1-a2 b2-b1", SHOGI.arrange(["g.l", ".c.", ".C.", "ELG"]))
    view = SHOGI.view(state)
    assert (view["cells"][:3], view["hands"], view["check"]) == (".Hl", ["C", ""], True)
    assert "lion is attacked" in refusal(SHOGI, state, "a2-a3")
    view = SHOGI.view(play(SHOGI, "c1-b1 C*c1", state))
    assert (view["cells"][:3], view["hands"]) == (".lC", ["", "C"])


def test_a_lion_wins_by_arriving_where_it_is_safe():
    state = SHOGI.arrange(["..g", "L..", "..l", "..."])
    assert "a2-b1" not in SHOGI.legal_actions(state)
    assert play(SHOGI, "a2-a1", state).ending == (0, "arrived")


@pytest.mark.parametrize(
    ("game", "cycle"), [(SHOGI, "c4-c3 a1-a2 c3-c4 a2-a1"), (CHESS, "b1-a3 b5-c3 a3-b1 c3-b5")]
)
def test_a_third_occurrence_draws(game, cycle):
    *earlier, last = f"{cycle} {cycle}".split()
    state = play(game, " ".join(earlier))
    assert state.ending is None
    assert game.apply(state, last).ending == (None, "repetition")


def test_a_pawn_must_say_what_it_becomes():
    state = CHESS.arrange(["....k", ".....", "....K", "p....", "....."], turn=1)
    assert "a2-a1=Q" in refusal(CHESS, state, "a2-a1")
    for piece in "QRBN":
        assert CHESS.view(CHESS.apply(state, f"a2-a1={piece}"))["cells"][20] == piece.lower()


@pytest.mark.parametrize(
    ("rows", "fields", "ending"),
    [
        ("R...k/...../....K/...../.....", {}, (0, "checkmate")),
        ("....k/..Q../....K/...../.....", {}, (None, "stalemate")),
        ("....k/...../N...K/...../.....", {}, (None, "material")),
        ("b...k/...../....K/...../..B..", {}, (None, "material")),
        ("b...k/...../....K/...../.B...", {}, None),
        ("....k/...../R...K/...../.....", {"quiet": 100}, (None, "no_progress")),
    ],
)
def test_how_chess_ends(rows, fields, ending):
    assert CHESS.arrange(rows.split("/"), turn=1, **fields).ending == ending

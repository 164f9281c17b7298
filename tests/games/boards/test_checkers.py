import pytest

from benchmarks.critics_samuel import move_count
from games.boards.checkers import CHECKERS, position
from games.core import IllegalAction, InputError, MalformedAction


def placed(turn=0, **pieces):
    cells = {square: piece for piece, squares in pieces.items() for square in squares}
    return position("".join(cells.get(square, ".") for square in range(1, 33)), turn)


def after(state, *actions):
    for action in actions:
        state = CHECKERS.apply(state, action)
    return state


def test_move_counts_agree_with_the_published_ones():
    counts = [move_count(CHECKERS.start({}).board, depth) for depth in range(1, 8)]
    assert counts == [7, 49, 302, 1469, 7361, 36768, 179740]


def test_a_capture_is_compulsory_and_goes_on():
    state = placed(b=[1, 9], w=[14, 23, 32])
    assert CHECKERS.legal_actions(state) == ["9x18x27"]
    with pytest.raises(IllegalAction, match="compulsory"):
        after(state, "1-5")
    with pytest.raises(IllegalAction, match="must jump on"):
        after(state, "9x18")
    with pytest.raises(MalformedAction):
        after(state, "9 to 18")


def test_crowning_ends_the_move():
    crowned = after(placed(b=[22], w=[26, 27]), "22x31")
    assert CHECKERS.view(crowned)["cells"] == "." * 26 + "w...B."


def test_a_king_may_jump_in_a_circle():
    state = placed(B=[10], w=[14, 15, 22, 23])
    assert sorted(CHECKERS.legal_actions(state)) == ["10x17x26x19x10", "10x19x26x17x10"]
    assert after(state, "10x17x26x19x10").ending == (0, "captured")


def test_whoever_cannot_move_loses():
    assert placed(b=[28], w=[32]).ending == (1, "blocked")


def test_the_third_occurrence_of_a_position_is_a_draw():
    *earlier, last = ["1-5", "32-28", "5-1", "28-32"] * 2
    state = after(placed(B=[1], W=[32]), *earlier)
    assert state.ending is None
    assert after(state, last).ending == (None, "repetition")


def test_forty_quiet_moves_each_are_a_draw():
    # Tours of 6 and 8 steps meet again only after 24 moves.
    red, white = [1, 5, 9, 14, 10, 6], [32, 28, 24, 19, 23, 26, 31, 27]
    moves = [
        f"{tour[move % len(tour)]}-{tour[(move + 1) % len(tour)]}"
        for move in range(40)
        for tour in (red, white)
    ]
    state = after(placed(B=[1], W=[32]), *moves[:-1])
    assert state.ending is None
    assert after(state, moves[-1]).ending == (None, "no_progress")


@pytest.mark.parametrize("cells", ["b" * 31, "b" * 13 + "." * 18 + "w", "wb" + "." * 30])
def test_an_impossible_position_is_refused(cells):
    with pytest.raises(InputError):
        position(cells)

"""The learner of `ntuple_td` on the 3x3 board, which is the corner of a 4x4 one behind walls."""

from agents.twenty48.ntuple_td import Recipe, TupleLearner

PRESETS = {
    # An optimistic start would lure a search to the boards that training has never met.
    "default": Recipe(
        ((0, 1, 2, 4, 5, 6), (0, 1, 2, 4, 5, 8), (0, 1, 2, 4, 5, 9)), moves=60_000_000
    ),
    "small": Recipe(((0, 1, 2, 4), (0, 1, 4, 5)), moves=5_000_000),
}


class SmallBoardLearner(TupleLearner):
    size = 3
    goals = (256, 512, 1024)

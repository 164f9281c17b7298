"""How each of the opponent's 21 rolls turns out after a play."""

from typing import NamedTuple

from agents.backgammon.review.features import ROLLS
from agents.backgammon.review.judge import Judge, rolled
from games.backgammon import Play, State, transitions
from games.backgammon.notation import format_play
from games.backgammon.position import Dice


class Reply(NamedTuple):
    """`equity` is that of the player who is replied to, with the cube as it stands."""

    dice: Dice
    play: str
    equity: float


def replies_to(judge: Judge, state: State, play: Play, plies: int) -> list[Reply]:
    """The opponent's best play of each roll; none if `play` ends the game."""
    after = transitions.move(state, play)
    if after.result:
        return []
    best = {dice: judge.plays(rolled(after, dice), plies, 1)[0] for dice in ROLLS}
    return [Reply(dice, format_play(each.play.steps), -each.equity) for dice, each in best.items()]

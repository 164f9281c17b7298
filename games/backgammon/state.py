"""Where a match or money session stands."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Literal, NamedTuple

import msgspec

from games.backgammon.position import START, Dice, Position, Side, Step
from games.pictures import shown_as_picture

MAX_CUBE = 32768
"""The most that a GNUBG Match ID can hold."""

WIN_SIZES = {"single": 1, "gammon": 2, "backgammon": 3}


class Rules(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A match to `length` points, or with length 0 a money session of `games` games."""

    length: Annotated[int, msgspec.Meta(ge=0, le=25)] = 0
    games: Annotated[int, msgspec.Meta(ge=1, le=100)] = 1
    cube: bool = True
    jacoby: bool = False
    beavers: bool = False


class Phase(StrEnum):
    OPENING = "opening"  # chance starts a game; the previous game's last position still stands
    ROLL = "roll"  # the player on turn rolls or doubles
    DICE = "dice"  # chance throws
    MOVE = "move"
    DOUBLED = "doubled"  # the opponent takes, passes or beavers
    BEAVERED = "beavered"  # the doubler takes or passes
    RESIGNED = "resigned"  # the opponent accepts or rejects
    OVER = "over"


class GameResult(NamedTuple):
    winner: int
    points: int
    size: int
    ending: Literal["bearoff", "pass", "resignation"]


@shown_as_picture("backgammon")
@dataclass(frozen=True, slots=True)
class State:
    """Pairs are indexed by seat. `turn` stays with the player on turn while the other answers.

    `cube` is the accepted value: during DOUBLED and BEAVERED, twice that is on offer.
    """

    rules: Rules = Rules()  # noqa: RUF009 (frozen)
    phase: Phase = Phase.OPENING
    sides: tuple[Side, Side] = (START, START)
    turn: int = 0
    dice: Dice | None = None
    cube: int = 1
    cube_owner: int | None = None
    score: tuple[int, int] = (0, 0)
    crawford: bool = False
    game_number: int = 0
    rolls: tuple[int, int] = (0, 0)
    resignation: int = 0  # the largest size offered this turn
    last_play: tuple[Step, ...] | None = None  # set for one state, directly after a play
    result: GameResult | None = None  # set between games and at the end

    @property
    def position(self) -> Position:
        """The board as the player on turn sees it."""
        return Position(self.sides[self.turn], self.sides[1 - self.turn])

    @property
    def gammons_count(self) -> bool:
        return not (self.rules.jacoby and self.cube == 1)

    @property
    def may_beaver(self) -> bool:
        """Whether a double of the present cube could be beavered."""
        return self.rules.beavers and 4 * self.cube <= MAX_CUBE

    def may_double(self, seat: int) -> bool:
        """Whether this seat has access to a cube that is still alive."""
        if not self.rules.cube or self.crawford or self.cube_owner == 1 - seat:
            return False
        if self.rules.length:
            return self.score[seat] + self.cube < self.rules.length
        return self.cube < MAX_CUBE

    def resignations(self) -> list[str]:
        """What the player on turn may offer: more than any refused offer, and a possible loss."""
        if self.phase not in (Phase.ROLL, Phase.MOVE):
            return []
        largest = 3 if self.gammons_count and self.position.mover[0] == 0 else 1
        return [
            f"resign {name}"
            for name, size in WIN_SIZES.items()
            if self.resignation < size <= largest
        ]

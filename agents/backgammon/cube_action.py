"""From a position's cube equities to what each player should do."""

from typing import NamedTuple

from agents.backgammon.kernels.cube import SINGLE_WIN, Stakes

DECIMALS = 4
NEGLIGIBLE = 0.001
"""The network gives a vanishing chance to gammons that cannot happen."""

DOUBLE_PASS = 1.0


class CubeEquities(NamedTuple):
    """From the view of the player on turn, for whom a passed double is worth 1."""

    no_double: float
    double_take: float
    outcomes: list[float]
    plies: int


class CubeAction(NamedTuple):
    """Equities are the doubler's, in units of the cube before the double."""

    equities: CubeEquities
    beavers: bool

    @property
    def answers(self) -> dict[str, float]:
        """The equity after each answer to a double."""
        answers = {"take": self.equities.double_take, "pass": DOUBLE_PASS}
        if self.beavers:
            answers["beaver"] = max(self.answers_to_beaver.values())
        return answers

    @property
    def answers_to_beaver(self) -> dict[str, float]:
        return {"take": 2 * self.equities.double_take, "pass": -2 * DOUBLE_PASS}

    @property
    def answer(self) -> str:
        answers = self.answers
        return min(answers, key=answers.__getitem__)

    @property
    def doubled(self) -> float:
        return min(self.answers.values())

    @property
    def double(self) -> bool:
        """A tie goes to the double, which ends a won game and never forgets a free one."""
        return self.doubled >= self.equities.no_double

    @property
    def verdict(self) -> str:
        if self.double:
            return f"double_{self.answer}"
        return {"take": "no_double", "pass": "too_good", "beaver": "no_double_beaver"}[self.answer]


def most_without_doubling(stakes: Stakes, gammon: float, backgammon: float) -> float:
    """Only gammons can make playing on worth more than a pass. `gammon` includes `backgammon`."""
    for_single, for_gammon, for_backgammon = stakes.payoffs[0, 0, SINGLE_WIN:].tolist()
    gain = gammon * (for_gammon - for_single) + backgammon * (for_backgammon - for_gammon)
    return min(round(1 + gain, DECIMALS), stakes.limit) if gain >= NEGLIGIBLE else 1.0

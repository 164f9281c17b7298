"""From a position's cube equities to what each player should do."""

from typing import NamedTuple

from agents.backgammon.search import CubeEquities

DOUBLE_PASS = 1.0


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

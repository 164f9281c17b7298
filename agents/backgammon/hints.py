"""Full answers about one position, as JSON: every play ranked, or the cube action."""

from pathlib import Path

from agents.backgammon import details
from agents.backgammon.cube_action import DECIMALS
from agents.backgammon.lookahead import Search
from agents.backgammon.stakes import stakes_of
from games.backgammon import Phase, State
from games.backgammon.ids import position_id
from games.backgammon.set_up import check_unfinished
from games.core import Json


class Adviser:
    def __init__(self, plies: int, *, cubeless: bool = False, weights: Path | None = None) -> None:
        self._plies, self._cubeless = plies, cubeless
        self._search = Search(weights)

    def hint(self, state: State) -> Json:
        """For the player on turn; `answers` are the taker's. Raises InputError if it is over."""
        check_unfinished(state)
        return self._plays(state) if state.dice else self._cube(state)

    def _plays(self, state: State) -> Json:
        moves = [
            details.play_details(ranked)
            | {
                "result": position_id(ranked.play.result.flipped()),
                "equity": ranked.equity,
                "ply": ranked.plies,
            }
            for ranked in self._search.rank_plays(state, self._plies, cubeless=self._cubeless)
            if ranked.play.steps
        ]
        return {"moves": moves}

    def _cube(self, state: State) -> Json:
        action = self._search.cube_action(state, self._plies, cubeless=self._cubeless)
        stakes, equities = stakes_of(state, cubeless=self._cubeless), action.equities
        cubeless = round(float(stakes.payoffs[0, 0] @ equities.outcomes), DECIMALS)
        answer = {"ply": equities.plies, "cubeless": cubeless}
        if self._cubeless:
            return answer | {"chances": details.chances(equities.outcomes)}
        may_double = state.may_double(state.turn)
        return answer | {
            **details.cube_details(action),
            "may_double": may_double,
            "double": may_double and action.double,
            "doubled": state.phase is Phase.DOUBLED,
            "answers": {name: -equity for name, equity in action.answers.items()},
            "take": action.answer != "pass",
            "verdict": action.verdict if may_double else "no_double",
        }

"""2048 in the contest's words."""

from django.utils.translation import gettext as _

from games.core import Json, MalformedAction
from games.core.errors import quoted
from games.twenty48 import TWENTY48, State, format_board, position
from playground.bots.descriptor import LineProtocol
from playground.contest.referee import is_direction


class Lines(LineProtocol):
    def line(self, state: State, bank: float) -> str:
        return format_board(state.cells)

    def action(self, state: State, answer: str) -> str:
        if not is_direction(answer):
            raise MalformedAction("a move is N, E, S or W, not %s", quoted(answer))
        return answer.upper()

    def substitute(self, state: State) -> None:
        return None

    def sample_states(self) -> list[State]:
        """Every slide moves something on these."""
        return [_board({5: 2, 10: 2}), _board({0: 4, 6: 2, 12: 4}), _board({3: 8, 9: 2, 15: 16})]

    def hard_states(self) -> list[State]:
        return [_board({0: 4, 1: 2}), _board({14: 2, 15: 4})]

    def hard_advice(self) -> str:
        return _("It does not always find a move. kit.moves(board) lists those that are possible.")

    def legal_action(self, state: State, answer: str) -> str:
        TWENTY48.apply(state, action := self.action(state, answer))
        return action

    def is_out_of_rounds(self, state: State, faults: int, limits: Json) -> bool:
        """As in the contest, an answer that moves nothing uses up its round."""
        return 0 < (limits.get("moves") or 0) <= state.moves + faults


def _board(tiles: dict[int, int]) -> State:
    return position(tuple(tiles.get(cell, 0) for cell in range(16)))

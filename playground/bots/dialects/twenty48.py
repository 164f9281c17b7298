"""2048 in the contest's words."""

from django.utils.translation import gettext as _

from games.core import Json, MalformedAction
from games.core.errors import quoted
from games.twenty48 import State, format_board
from playground.bots.dialects.base import Dialect
from playground.contest.referee import is_direction


class Lines(Dialect):
    def line(self, state: State, bank: float) -> str:
        return format_board(state.cells)

    def action(self, state: State, answer: str) -> str:
        if not is_direction(answer):
            raise MalformedAction(_("a move is N, E, S or W, not %s") % quoted(answer))
        return answer.upper()

    def substitute(self, state: State) -> None:
        return None

    def is_out_of_rounds(self, state: State, faults: int, limits: Json) -> bool:
        """As in the contest, an answer that moves nothing uses up its round."""
        return 0 < (limits.get("moves") or 0) <= state.moves + faults

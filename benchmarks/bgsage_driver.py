"""Open Sage (`pip install bgsage`) as a peer, for money. It counts plies as we do.

Its analyser values every legal play at full depth, and reads its weights anew for each cube
decision. That would charge it for time that adds no strength. So this calls the same search
directly, on the plays that pass the analyser's own filter.
"""

import importlib
import time
from typing import Any

from agents.core import Budget, Decision
from games.backgammon import Phase, Position, State, legal_plays
from games.backgammon.game import move_action
from games.backgammon.kernels import BAR

_MONEY = {"jacoby": False, "beaver": False}
_MOST_PLAYS, _MARGIN = 5, 0.08
_ROUNDING = 1e-6


class Bgsage:
    def __init__(self, plies: int) -> None:
        try:
            self._core = core = importlib.import_module("bgbot_cpp")
            files = importlib.import_module("bgsage.weights")
        except ModuleNotFoundError as error:
            raise SystemExit("This needs Open Sage: pip install bgsage") from error
        self._plies, weights = plies, files.default_weights()
        self._networks = core.create_strategy(
            weights.strategy_type, weights.weight_paths_list, weights.hidden_sizes_list
        )
        self._bearoffs = core.BearoffDB()
        self._bearoffs.load(files.bearoff_db_path())
        self._strategy = core.BearoffStrategy(self._networks, self._bearoffs)

    def decide(self, state: State, _budget: Budget) -> Decision:
        """A play's `seconds` is processor time."""
        if not state.rules.cube or state.rules.length:
            raise SystemExit("Open Sage plays for money here, with the cube")
        if state.phase is Phase.MOVE:
            return self._play(state)
        if state.phase is Phase.RESIGNED:
            return Decision("reject")
        if not state.may_double(state.turn):
            return Decision("roll")
        board, owners = _board(state.position), self._core.CubeOwner
        double_take = 2 * self._equity(board, owners.OPPONENT)
        if state.phase is Phase.DOUBLED:
            return Decision("take" if double_take <= 1 else "pass")
        # An equity with access to the cube is that of the better action.
        best = self._equity(board, self._owner(state, state.turn)) if double_take > 0 else 1
        return Decision("double" if min(double_take, 1) >= best - _ROUNDING else "roll")

    def _play(self, state: State) -> Decision:
        plays = legal_plays(state.position, state.dice)
        if len(plays) < 2:
            return Decision(move_action(plays[0]) if plays else "move")
        by_board = {_board(play.result): play for play in plays}
        board, (first, second) = _board(state.position), state.dice
        asked = {"board": list(board), "die1": first, "die2": second, "cube_value": state.cube}
        asked["cube_owner"], started = self._owner(state, state.turn), time.process_time()
        [answer] = self._core.batch_checker_play([asked], self._strategy, n_threads=1, **_MONEY)
        moves = answer["moves"][:_MOST_PLAYS]
        close = [move["board"] for move in moves if moves[0]["equity"] - move["equity"] < _MARGIN]
        if self._plies > 1 and len(close) > 1:
            flip, theirs = self._core.flip_board, self._owner(state, 1 - state.turn)
            close.sort(key=lambda after: self._equity(flip(after), theirs, root_board=board))
        seconds = time.process_time() - started
        return Decision(move_action(by_board[tuple(close[0])]), seconds=seconds)

    def _equity(self, board: tuple[int, ...], owner: Any, **options: Any) -> float:
        """For the side on roll, before its cube decision, with the cube counted as 1."""
        options |= _MONEY | {"bearoff_db": self._bearoffs}
        search = self._core.cubeful_probs_and_equity_nply
        return search(board, owner, self._strategy, self._plies, **options)["equity"]

    def _owner(self, state: State, seat: int) -> Any:
        owners = self._core.CubeOwner
        return {None: owners.CENTERED, seat: owners.PLAYER}.get(state.cube_owner, owners.OPPONENT)


def _board(position: Position) -> tuple[int, ...]:
    """The opponent's bar, the mover's points with the opponent's checkers negative, its own bar."""
    mover, opponent = position
    return opponent[BAR], *(mover[at] - opponent[BAR - at] for at in range(1, BAR)), mover[BAR]

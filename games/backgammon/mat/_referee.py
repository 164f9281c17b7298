"""Plays one game's cells by the rules."""

import re
from dataclasses import replace

from games.backgammon import transitions
from games.backgammon.game import BACKGAMMON, move_action
from games.backgammon.mat._illegal import position_after
from games.backgammon.mat._sheets import Cell, MatError
from games.backgammon.notation import begins_play, read_play
from games.backgammon.position import Dice, Play
from games.backgammon.state import MAX_CUBE, GameResult, Phase, State
from games.backgammon.transcript import Resignation, Turn
from games.core import IllegalAction, InputError
from games.core.errors import quoted
from games.core.phrases import Phrase

_NO_PLAY = re.compile(r"(?i)\?*|can ?not move|can't move|no move")
_UNUSED_DIE = re.compile(r" 0/0\b")  # once the last checker is off


class Referee:
    """`state` starts before the opening roll, with the game's score and Crawford flag."""

    def __init__(self, state: State, names: tuple[str, str]) -> None:
        self.state = state
        self.turns: list[Turn] = []
        self.notes: list[str] = []
        self._names = names

    def take(self, cell: Cell, seat: int | None, *, last: bool) -> None:
        """Without a `seat`, the cell belongs to whoever is to act. Raises MatError."""
        try:
            if self.state.result:
                raise IllegalAction("the game is already over")
            if cell.kind == "roll":
                self._roll(cell, seat, last=last)
            else:
                self._cube(cell, seat)
        except InputError as error:
            raise MatError(cell.place, error.phrase) from None

    def resignations(self, result: GameResult) -> tuple[Resignation, ...]:
        """The one that ended the game, if any. No file holds those that were refused."""
        state = self.state
        if state.phase is Phase.DICE:
            state = replace(state, phase=Phase.ROLL)
        if state.phase not in (Phase.ROLL, Phase.MOVE) or not 0 < result.points <= 3 * state.cube:
            return ()
        return (Resignation(len(self.turns), state, 1 - result.winner, result.size, True),)

    def _roll(self, cell: Cell, seat: int | None, *, last: bool) -> None:
        dice = int(cell.head[0]), int(cell.head[1])
        if not 1 <= min(dice) <= max(dice) <= 6:
            raise IllegalAction("%(head)s is not a roll", head=cell.head[:2])
        self._throw(dice, seat)
        position, text = self.state.position, "" if _NO_PLAY.fullmatch(cell.text) else cell.text
        text = _UNUSED_DIE.sub("", text)
        if cell.stood:
            self.turns.append(Turn(self.state, ""))
            self.state = transitions.move(
                self.state, Play((), position_after(position, cell.stood))
            )
            self.notes.append(
                cell.place.with_fault(Phrase("an illegal play stood, and is not graded"))
            )
            return
        if last and begins_play(position, dice, text):
            self.turns.append(Turn(self.state, ""))
            if text:
                note = Phrase("%s is only part of a play, and is not graded", quoted(text))
                self.notes.append(cell.place.with_fault(note))
            return
        try:
            play = read_play(position, dice, text)
        except InputError as error:
            name = self._names[self.state.turn]
            raise IllegalAction(
                "%(name)s's play is not legal: %(error)s", name=name, error=error
            ) from None
        self.turns.append(Turn(self.state, move_action(play), play.steps))
        self.state = transitions.move(self.state, play)

    def _throw(self, dice: Dice, seat: int | None) -> None:
        if self.state.phase is Phase.OPENING:
            if dice[0] == dice[1]:
                raise IllegalAction("a game cannot open with a double")
            self.state = replace(self.state, phase=Phase.MOVE, turn=seat or 0, dice=dice)
            return
        if self.state.phase is Phase.DOUBLED:
            raise IllegalAction("the double was neither taken nor passed")
        self._check_seat(seat, self.state.turn)
        if self.state.phase is not Phase.DICE:
            # Most programs do not write that a beaver was taken.
            self._act("take" if self.state.phase is Phase.BEAVERED else "roll")
        self.state = transitions.throw(self.state, dice)

    def _cube(self, cell: Cell, seat: int | None) -> None:
        state, action = self.state, cell.kind
        if action == "double" and state.phase is Phase.DOUBLED:
            action = "beaver"
        if action == "raccoon" or (state.phase is Phase.BEAVERED and cell.number):
            raise IllegalAction("raccoons cannot be read")
        if action == "double":
            self._check_double()
        elif state.phase not in (Phase.DOUBLED, Phase.BEAVERED):
            raise IllegalAction("there is no double to answer")
        elif action == "beaver" and not state.may_beaver:
            raise IllegalAction("beavers are not allowed here")
        self._check_seat(seat, Turn(state, action).seat)
        due = state.cube * (4 if action == "beaver" else 2)
        if cell.number not in (None, due):
            raise IllegalAction(
                "the cube would go to %(due)s, not %(number)s", due=due, number=cell.number
            )
        self._act(action)

    def _check_double(self) -> None:
        """Some sites let a dead cube be turned, so that is no fault."""
        state = self.state
        if state.phase is not Phase.ROLL or state.cube >= MAX_CUBE or not state.rules.cube:
            raise IllegalAction("nobody can double here")
        if state.crawford:
            raise IllegalAction("nobody can double in the Crawford game")
        if state.cube_owner == 1 - state.turn:
            raise IllegalAction("%(names)s owns the cube", names=self._names[1 - state.turn])

    def _check_seat(self, seat: int | None, due: int) -> None:
        if seat not in (None, due):
            raise IllegalAction("it is %(names)s's turn", names=self._names[due])

    def _act(self, action: str) -> None:
        before = self.state
        self.turns.append(Turn(before, action))
        doubles = action == "double"
        self.state = transitions.double(before) if doubles else BACKGAMMON.apply(before, action)

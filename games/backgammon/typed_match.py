"""A match that someone types turn by turn, from a score sheet or a video."""

import re
from dataclasses import replace
from typing import NamedTuple

from games.backgammon import transitions
from games.backgammon.game import BACKGAMMON, choices, move_action
from games.backgammon.notation import moved_as_written, read_play
from games.backgammon.position import Dice, Play, legal_plays
from games.backgammon.state import WIN_SIZES, GameResult, Phase, Rules, State
from games.backgammon.transcript import UNFINISHED, PlayedGame, Resignation, Turn
from games.core import IllegalAction, InputError, MalformedAction
from games.core.errors import quoted

_ROLL = re.compile(r"([1-6])-?([1-6]):?")
_PLACES = {"b": "bar", "o": "off"}
_STOOD = "!"
_WORDS = {
    "double": ("d", "doubles"),
    "take": ("t", "takes"),
    "pass": ("p", "passes", "drop", "drops"),
    "beaver": ("b", "beavers"),
    "resign single": ("r", "resign", "resigns"),
    "resign gammon": ("rg",),
    "resign backgammon": ("rb",),
}
_ACTIONS = {word: action for action, words in _WORDS.items() for word in (action, *words)}


class Line(NamedTuple):
    """One turn as it was understood. `text` enters it again, and `action` is empty until played.

    The last line of a game has its `result`, and the `score` after it.
    """

    seat: int
    text: str
    dice: Dice | None
    action: str
    stood: bool = False
    result: GameResult | None = None
    score: tuple[int, int] | None = None


class TypedMatch:
    def __init__(self, rules: Rules) -> None:
        self.state = State(rules)
        self.lines: list[Line] = []
        self._games: list[PlayedGame] = []
        self._turns: list[Turn] = []
        self._last_forced: State | None = None

    @property
    def games(self) -> tuple[PlayedGame, ...]:
        """As a file holds them, so without the choices not to double. The last may be open."""
        state, running = self.state, self.state.phase not in (Phase.OPENING, Phase.OVER)
        unfinished = PlayedGame(state.score, state.crawford, self._all_turns(), UNFINISHED)
        return (*self._games, unfinished) if running else tuple(self._games)

    def enter(self, seat: int, text: str) -> None:
        """A roll, its play, both, or a word. `seat` counts only for who opens and who resigns.

        A forced play is made at once. Raises InputError, and then nothing has changed.
        """
        text = " ".join(text.lower().split())
        dice, play = _roll_and_play(text)
        if not dice and self._repeats_forced_play(play):
            return
        if self.state.phase is Phase.OVER:
            raise IllegalAction("the match is already over")
        action = _ACTIONS.get(text, "")
        if action.startswith("resign"):
            self._resign(seat, action)
        elif action:
            self._use_cube(action)
        else:
            self._play(self._rolled(seat, dice), play)

    def _repeats_forced_play(self, text: str) -> bool:
        if not ((state := self._last_forced) and state.dice and text):
            return False
        try:
            read_play(state.position, state.dice, text)
        except InputError:
            return False
        return True

    def _rolled(self, seat: int, dice: Dice | None) -> State:
        state = self.state
        if state.phase in (Phase.DOUBLED, Phase.BEAVERED):
            raise IllegalAction("the double was neither taken nor passed")
        if state.dice:
            if dice and sorted(dice) != sorted(state.dice):
                raise IllegalAction("%s-%s must be played first", max(state.dice), min(state.dice))
            return state
        if not dice:
            raise MalformedAction("the roll comes first, as in 31 8/5 6/5")
        if state.phase is not Phase.OPENING:
            return transitions.throw(state, dice)
        if dice[0] == dice[1]:
            raise IllegalAction("a game cannot open with a double")
        return transitions.open_game(state, dice[::-1] if seat else dice)

    def _play(self, state: State, text: str) -> None:
        assert state.dice
        roll, plays = f"{max(state.dice)}{min(state.dice)}", legal_plays(state.position, state.dice)
        line = Line(state.turn, roll, state.dice, "")
        if text.endswith(_STOOD):
            moves = text.removesuffix(_STOOD).strip()
            play, turn = Play((), moved_as_written(state.position, moves)), Turn(state, "")
            line = line._replace(text=f"{roll} {text}", action=f"move {moves}".strip(), stood=True)
        elif text or len(plays) < 2:
            play = plays[0] if plays and not text else read_play(state.position, state.dice, text)
            turn = Turn(state, move_action(play), play.steps)
            line = line._replace(text=roll + turn.action.removeprefix("move"), action=turn.action)
        else:
            self._drop_unplayed_roll()
            self._add(line, state, state)
            return
        self._drop_unplayed_roll()
        self._turns.append(turn)
        self._add(line, state, transitions.move(state, play))
        self._last_forced = state if len(plays) == 1 else None

    def _drop_unplayed_roll(self) -> None:
        if self.state.dice:
            self.lines.pop()

    def _use_cube(self, action: str) -> None:
        state = self.state
        if action not in choices(state):
            if action == "double" and state.cube_owner == 1 - state.turn:
                raise IllegalAction("the other player owns the cube")
            if action == "double":
                raise IllegalAction("nobody can double here")
            if action == "beaver" and state.phase is Phase.DOUBLED:
                raise IllegalAction("beavers are not allowed here")
            raise IllegalAction("there is no double to answer")
        turn = Turn(state, action)
        self._turns.append(turn)
        self._add(Line(turn.seat, action, None, action), state, BACKGAMMON.apply(state, action))

    def _resign(self, seat: int, action: str) -> None:
        state, size = self.state, WIN_SIZES[action.removeprefix("resign ")]
        if state.phase not in (Phase.ROLL, Phase.DICE, Phase.MOVE):
            raise IllegalAction("nobody can resign here")
        after = transitions.accept(transitions.resign(replace(state, turn=seat), size))
        assert after.result
        self._turns = list(self._all_turns())
        before = replace(state, phase=Phase.MOVE if state.dice else Phase.ROLL)
        offer = Resignation(len(self._turns), before, seat, after.result.size, accepted=True)
        self._add(Line(seat, action, None, action), state, after, offer)

    def _all_turns(self) -> tuple[Turn, ...]:
        return (*self._turns, Turn(self.state, "")) if self.state.dice else tuple(self._turns)

    def _add(self, line: Line, before: State, after: State, *offers: Resignation) -> None:
        if after.result:
            turns, self._turns = tuple(self._turns), []
            self._games.append(
                PlayedGame(before.score, before.crawford, turns, after.result, offers)
            )
            line = line._replace(result=after.result, score=after.score)
        self.lines.append(line)
        self.state, self._last_forced = after, None


def _roll_and_play(text: str) -> tuple[Dice | None, str]:
    """The play comes back in the usual notation, which it may have been typed without."""
    stood = _STOOD * text.endswith(_STOOD)
    words = text.removesuffix(_STOOD).replace(",", " ").replace(":", ": ").split()
    bare = [word for word in words if "/" not in word]
    # In "13 9 13 10" the first word is a point, and in "13 24 23 13 10" it is the roll.
    roll = _ROLL.fullmatch(words[0]) if len(bare) % 2 else None
    moves, origin = [], None
    for word in words[bool(roll) :]:
        word = re.sub(r"\b[bo]\b", lambda found: _PLACES[found[0]], word)
        if "/" not in word and origin is None:
            origin = word
        else:
            moves.append(word if origin is None else f"{origin}/{word}")
            origin = None
    if origin is not None and text not in _ACTIONS:
        raise MalformedAction(
            "%s is neither a roll such as 31 nor a play such as 8/5 6/5", quoted(text)
        )
    dice = (max(map(int, roll.groups())), min(map(int, roll.groups()))) if roll else None
    return dice, " ".join(moves) + stood

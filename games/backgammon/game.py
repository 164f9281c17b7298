"""Backgammon as a turn game. docs/python-api.md lists its actions and its view."""

import functools
import itertools
from collections.abc import Callable, Mapping
from typing import Any

import msgspec

from games.backgammon import transitions
from games.backgammon.notation import format_play, read_play
from games.backgammon.position import Play, legal_plays, pips
from games.backgammon.set_up import set_up
from games.backgammon.state import WIN_SIZES, Phase, Rules, State
from games.core import (
    CHANCE,
    DrawKey,
    IllegalAction,
    InvalidSettings,
    Json,
    MalformedAction,
    Outcome,
    TurnGame,
)
from games.core.errors import quoted
from games.core.settings import read_settings

_Transitions = dict[str, Callable[[State], State]]

_POSITION = "position"
_PAIRS = list(itertools.product(range(1, 7), range(1, 7)))
_OPENINGS: _Transitions = {
    f"opening {a}-{b}": functools.partial(transitions.open_game, dice=(a, b))
    for a, b in _PAIRS
    if a != b
}
_THROWS: _Transitions = {
    f"dice {a}-{b}": functools.partial(transitions.throw, dice=(a, b)) for a, b in _PAIRS
}
_CHANCE_ACTIONS = {Phase.OPENING: _OPENINGS, Phase.DICE: _THROWS}
_FIXED_ACTIONS: _Transitions = {
    **_OPENINGS,
    **_THROWS,
    "roll": transitions.roll,
    "double": transitions.double,
    "take": transitions.take,
    "pass": transitions.drop,
    "beaver": transitions.beaver,
    "accept": transitions.accept,
    "reject": transitions.reject,
    **{
        f"resign {name}": functools.partial(transitions.resign, size=size)
        for name, size in WIN_SIZES.items()
    },
}


def move_action(play: Play) -> str:
    return f"move {format_play(play.steps)}".rstrip()


def choices(state: State) -> list[str]:
    """The acting seat's legal actions other than plays and resignations."""
    match state.phase:
        case Phase.ROLL:
            return ["roll", "double"] if state.may_double(state.turn) else ["roll"]
        case Phase.DOUBLED if state.may_beaver:
            return ["take", "pass", "beaver"]
        case Phase.DOUBLED | Phase.BEAVERED:
            return ["take", "pass"]
        case Phase.RESIGNED:
            return ["accept", "reject"]
    return []


class _Backgammon:
    name = "backgammon"
    rules_version = 1
    seats = 2

    def settings(self, given: Mapping[str, Any]) -> Json:
        position = {_POSITION: given[_POSITION]} if _POSITION in given else {}
        return msgspec.structs.asdict(self.start(given).rules) | position

    def start(self, settings: Mapping[str, Any]) -> State:
        rules = read_settings({k: v for k, v in settings.items() if k != _POSITION}, Rules)
        if rules.length and (rules.jacoby or rules.beavers or rules.games != 1):
            raise InvalidSettings("jacoby, beavers and games belong to money play (length 0)")
        if not rules.cube and (rules.jacoby or rules.beavers):
            raise InvalidSettings("jacoby and beavers need the cube")
        return set_up(rules, settings[_POSITION]) if _POSITION in settings else State(rules)

    def actor(self, state: State) -> int | None:
        if state.phase is Phase.OVER:
            return None
        if state.phase in _CHANCE_ACTIONS:
            return CHANCE
        return 1 - state.turn if state.phase in (Phase.DOUBLED, Phase.RESIGNED) else state.turn

    def legal_actions(self, state: State) -> list[str]:
        if state.phase is Phase.MOVE and state.dice:
            return list(map(move_action, legal_plays(state.position, state.dice))) or ["move"]
        return choices(state)

    def chance_outcomes(self, state: State) -> list[tuple[str, int]]:
        return [(action, 1) for action in _CHANCE_ACTIONS.get(state.phase, ())]

    def chance_key(self, state: State) -> DrawKey:
        if state.phase is Phase.OPENING:
            return DrawKey("opening", state.game_number + 1, 0, 0)
        return DrawKey("dice", state.game_number, state.turn, state.rolls[state.turn])

    def apply(self, state: State, action: str) -> State:
        verb, _, play = action.partition(" ")
        if verb != "move" and action not in _FIXED_ACTIONS:
            raise MalformedAction("%(action)s is not a backgammon action", action=quoted(action))
        if verb == "move" and state.phase is Phase.MOVE and state.dice:
            return transitions.move(state, read_play(state.position, state.dice, play))
        allowed = _CHANCE_ACTIONS.get(state.phase) or choices(state) + state.resignations()
        if action not in allowed:
            raise IllegalAction("%(action)s is not allowed now", action=quoted(action))
        return _FIXED_ACTIONS[action](state)

    def view(self, state: State) -> Json:
        return {
            "phase": state.phase.value,
            "sides": state.sides,
            "pips": [pips(side) for side in state.sides],
            "turn": state.turn,
            "dice": state.dice,
            "cube": state.cube if state.rules.cube else None,
            "cube_owner": state.cube_owner,
            "score": state.score,
            "length": state.rules.length,
            "crawford": state.crawford,
            "game": state.game_number,
            "resignation": state.resignation if state.phase is Phase.RESIGNED else None,
            "last_play": None if state.last_play is None else list(map(list, state.last_play)),
            "result": state.result._asdict() if state.result else None,
        }

    def scores(self, state: State) -> tuple[int, int]:
        return state.score

    def forfeit_scores(self, state: State, loser: int) -> tuple[int, int]:
        return transitions.forfeit(state, loser).score

    def outcome(self, state: State) -> Outcome | None:
        if state.phase is not Phase.OVER:
            return None
        first, second = state.score
        return Outcome(state.score, None if first == second else int(second > first))


BACKGAMMON: TurnGame[State] = _Backgammon()

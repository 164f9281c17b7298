"""What each action does. The game checks that an action is legal before it comes here."""

import math
from dataclasses import replace
from typing import Literal, TypeVar

from games.backgammon.kernels import BAR, HOME_POINTS, OFF
from games.backgammon.position import Dice, Play
from games.backgammon.state import GameResult, Phase, State

Item = TypeVar("Item")


def open_game(state: State, dice: Dice) -> State:
    """Each seat has thrown one die; the higher plays both."""
    return State(
        rules=state.rules,
        phase=Phase.MOVE,
        turn=int(dice[1] > dice[0]),
        dice=dice,
        score=state.score,
        crawford=_next_is_crawford(state),
        game_number=state.game_number + 1,
    )


def roll(state: State) -> State:
    return replace(state, phase=Phase.DICE, last_play=None)


def throw(state: State, dice: Dice) -> State:
    rolls = _with(state.rolls, state.turn, state.rolls[state.turn] + 1)
    return replace(state, phase=Phase.MOVE, dice=dice, rolls=rolls)


def move(state: State, play: Play) -> State:
    mover, opponent = play.result
    state = replace(
        state,
        phase=Phase.ROLL,
        sides=(opponent, mover) if state.turn else (mover, opponent),
        turn=1 - state.turn,
        dice=None,
        resignation=0,
        last_play=play.steps,
    )
    size = play.result.win_size()
    return _end_game(state, 1 - state.turn, size, "bearoff") if size else state


def double(state: State) -> State:
    return replace(state, phase=Phase.DOUBLED, last_play=None)


def take(state: State) -> State:
    # After a beaver too, the cube stays with the player who was doubled.
    return replace(state, phase=Phase.DICE, cube=2 * state.cube, cube_owner=1 - state.turn)


def beaver(state: State) -> State:
    return replace(take(state), phase=Phase.BEAVERED)


def drop(state: State) -> State:
    winner = state.turn if state.phase is Phase.DOUBLED else 1 - state.turn
    return _end_game(state, winner, 1, "pass")


def resign(state: State, size: int) -> State:
    return replace(state, phase=Phase.RESIGNED, resignation=size, last_play=None)


def accept(state: State) -> State:
    return _end_game(state, 1 - state.turn, state.resignation, "resignation")


def reject(state: State) -> State:
    return replace(state, phase=Phase.MOVE if state.dice else Phase.ROLL)


def forfeit(state: State, loser: int) -> State:
    """Loses the whole match. For money it loses the running game, and ends the session."""
    winner, length = 1 - loser, state.rules.length
    if length:
        points = length - state.score[winner]
        size = min(math.ceil(points / state.cube), 3)
    elif state.phase is Phase.OPENING:
        points, size = 0, 1
    else:
        size = _forfeited_size(state, loser) if state.gammons_count else 1
        points = size * state.cube
    score = _with(state.score, winner, state.score[winner] + points)
    result = GameResult(winner, points, size, "resignation")
    return replace(state, phase=Phase.OVER, score=score, dice=None, resignation=0, result=result)


def _forfeited_size(state: State, loser: int) -> int:
    """Leaving must not be cheaper than one's own offer, or a way out of a gammon."""
    own, other = state.sides[loser], state.sides[1 - loser]
    offered = state.resignation if state.turn == loser else 0
    if own[OFF] or not other[OFF]:
        return max(1, offered)
    return 3 if any(own[BAR - HOME_POINTS :]) else max(2, offered)


def _end_game(
    state: State, winner: int, size: int, ending: Literal["bearoff", "pass", "resignation"]
) -> State:
    size = size if state.gammons_count else 1
    result = GameResult(winner, size * state.cube, size, ending)
    score = _with(state.score, winner, state.score[winner] + result.points)
    rules = state.rules
    over = score[winner] >= rules.length if rules.length else state.game_number >= rules.games
    phase = Phase.OVER if over else Phase.OPENING
    return replace(state, phase=phase, score=score, dice=None, resignation=0, result=result)


def _next_is_crawford(state: State) -> bool:
    """The last game's winner has just become the first to need one point."""
    if state.result is None:
        return False
    winner, match_point = state.result.winner, state.rules.length - 1
    return state.score[winner] == match_point and state.score[1 - winner] < match_point


def _with(pair: tuple[Item, Item], seat: int, value: Item) -> tuple[Item, Item]:
    return (pair[0], value) if seat else (value, pair[1])

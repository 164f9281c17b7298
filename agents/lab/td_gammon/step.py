"""One update in numbers: the training kernel plays turn by turn, on a copy of the network."""

from collections.abc import Iterator

import numpy as np

from agents.backgammon.kernels.jit import Integers
from agents.backgammon.kernels.plays import ROLLS
from agents.backgammon.network import aligned_zeros
from agents.td_gammon import network
from agents.td_gammon.kernels.network import OUTPUT_ROWS, OUTPUTS, WHITE, Net, look_at
from agents.td_gammon.td_gammon import learn_game
from games.backgammon import BACKGAMMON, Phase, State
from games.backgammon.kernels import Board, empty_plays
from games.backgammon.notation import format_play
from games.backgammon.position import Position, legal_plays
from games.backgammon.state import Rules
from games.core import Json

_TURNS = 30
_WHITE_WINS = 0


def surprising_step(net: Net, rate: float, trace_decay: float, rolls: Integers) -> Json:
    """The move of White's, early in this game, that changed its chance to win the most."""
    steps = _steps(network.packed(network.unpacked(net)), rate, trace_decay, rolls[:_TURNS])
    return max(steps, key=lambda step: abs(step["error"]), default={})


def _steps(net: Net, rate: float, trace_decay: float, rolls: Integers) -> Iterator[Json]:
    traces = aligned_zeros((OUTPUTS, *net.weights.shape))
    boards = np.array([Position().board()] * 2)
    scratch = np.zeros(OUTPUTS, np.float32), empty_plays()
    weights, trace = net.weights[OUTPUT_ROWS + _WHITE_WINS], traces[_WHITE_WINS, OUTPUT_ROWS]
    for turn in range(len(rolls)):
        colour, before = turn % 2, network.packed(network.unpacked(net))
        look_at(before, boards[0], colour)
        unit, guess = int(before.hidden.argmax()), float(before.outputs[_WHITE_WINS])
        activation, weight = float(before.hidden[unit]), float(weights[unit])
        faded = float(trace[unit])
        roll = rolls[turn : turn + 1]
        learn_game(net, boards, colour, roll, float(rate), float(trace_decay), traces, *scratch)
        if Position.from_board(boards[1]).flipped().win_size():
            return
        look_at(before, boards[1], 1 - colour)
        look_at(net, boards[0], colour)
        target, gradient = float(before.outputs[_WHITE_WINS]), activation * guess * (1 - guess)
        if colour == WHITE and turn and (move := _move(boards, roll[0])):
            yield move | {
                "number": turn // 2 + 1,
                "guess": guess,
                "target": target,
                "error": target - guess,
                "unit": unit + 1,
                "activation": activation,
                "gradient": gradient,
                "faded_trace": faded,
                "trace": faded + gradient,
                "rate": rate,
                "weight": weight,
                "new_weight": float(weights[unit]),
                "new_guess": float(net.outputs[_WHITE_WINS]),
            }
        boards[0] = boards[1]


def _move(boards: Board, roll: int) -> Json | None:
    position, result = map(Position.from_board, boards)
    high, low = ROLLS[roll].tolist()
    state = State(Rules(cube=False), Phase.MOVE, position, dice=(high, low))
    for play in legal_plays(position, (high, low)):
        if play.result == result.flipped():
            view = BACKGAMMON.view(state)
            return {"view": view, "play": format_play(play.steps), "hops": play.steps}
    return None

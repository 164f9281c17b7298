"""A TD-Gammon run: its strength, its opening plays, a game to watch and a step to study."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from agents.backgammon.agent import BackgammonAgent
from agents.backgammon.evaluators import new_evaluator
from agents.backgammon.kernels import Integers
from agents.backgammon.kernels.plays import ROLL_CHANCES, ROLLS
from agents.backgammon.levels import Level
from agents.backgammon.network import aligned_zeros
from agents.core import Agent, Budget, Decision
from agents.core.estimates import estimate_share
from agents.core.weights import load_weights
from agents.lab.exhibition import Exhibition
from agents.lab.experiment import Experiment, work_until_report
from agents.lab.subjects.td_gammon import SUBJECT
from agents.td_gammon import network
from agents.td_gammon.comparison import OPENINGS
from agents.td_gammon.kernels.network import (
    OUTPUT_ROWS,
    OUTPUTS,
    PAYOFFS,
    WHITE,
    Net,
    evaluate,
    look_at,
    white_wins,
)
from agents.td_gammon.td_gammon import Recipe, TdGammonLearner, learn_game
from agents.td_gammon.versions import VERSIONS
from games.backgammon import BACKGAMMON, Phase, State
from games.backgammon.game import move_action
from games.backgammon.kernels import Board, empty_plays
from games.backgammon.notation import format_play
from games.backgammon.position import Dice, Play, Position, legal_plays
from games.backgammon.state import Rules
from games.core import Json

_RIVAL = VERSIONS["0.0"]
_TEST_DICE = 200  # each is played twice, with the other side starting
_TEST_TURNS = 400
_TURNS_PER_SECOND = 1.4  # rolling is a turn too

# Rounds a second, times hidden units and a few more for what a turn costs anyway.
_WORK_WITH_TRACES, _WORK_WITHOUT = 1400, 2800
_FIXED_COST = 50

_STUDIED_TURNS = 30
_WHITE_WINS = 0


class _RepeatableLearner(TdGammonLearner):
    """Reports after fixed numbers of rounds, and nothing that depends on the clock."""

    def _pieces_per_report(self) -> int:
        work = _WORK_WITH_TRACES if self.recipe.trace_decay else _WORK_WITHOUT
        return work_until_report(self.steps, work // (self.recipe.hidden_units + _FIXED_COST))

    def _metrics(self, results: list[Any], seconds: float) -> dict[str, float]:
        metrics = super()._metrics(results, seconds)
        del metrics["games_per_second"]
        return metrics


class TdGammonExperiment(Experiment):
    learner: _RepeatableLearner

    def __init__(self, values: Json, seed: int) -> None:
        self.learner = _RepeatableLearner(Recipe(**values), seed)
        self._trace_decay = values["trace_decay"]
        self._rival = network.packed(network.read_layers(load_weights(_RIVAL.weights).arrays))
        shape = _TEST_DICE, _TEST_TURNS
        self._rolls = np.random.default_rng(0).choice(len(ROLLS), shape, p=ROLL_CHANCES)
        self._player = _OnePly(self.learner.net)
        self._exhibition = Exhibition("backgammon", SUBJECT.game_settings, _TURNS_PER_SECOND, seed)

    def measure(self) -> dict[str, float]:
        start, plays, net = np.array([Position().board()] * 2), empty_plays(), self.learner.net
        wins = [
            [white_wins(net, self._rival, start.copy(), first, rolls, plays) for first in range(2)]
            for rolls in self._rolls
        ]
        share = estimate_share(np.mean(wins, axis=1).tolist())
        return {"wins": share.mean, "wins_margin": share.margin or 0}

    def scene(self, seconds: float) -> Json:
        experts = [{"dice": opening.dice, "play": opening.experts} for opening in OPENINGS]
        return self._exhibition.scene(self._player, seconds) | self.notes() | {"experts": experts}

    def step(self) -> Json:
        return _surprising_step(
            self.learner.net, self.learner.rate, self._trace_decay, self._rolls[0]
        )

    def notes(self) -> Json:
        plays = (self._player.best_play(Position(), opening.dice) for opening in OPENINGS)
        return {"openings": [format_play(play.steps) for play in plays if play]}

    @classmethod
    def check_weights(cls, path: Path) -> None:
        load_weights(path, network.KIND)
        new_evaluator(path)

    @classmethod
    def make_agent(cls, path: Path, seed: int) -> Agent:
        return BackgammonAgent(Level(plies=1), seed, path)


class _OnePly:
    """Plays by a network that is still in training, in games without a cube."""

    def __init__(self, net: Net) -> None:
        self._net = net

    def decide(self, state: State, budget: Budget) -> Decision:
        if state.phase is not Phase.MOVE or not state.dice:
            return Decision("roll")
        play = self.best_play(state.position, state.dice)
        return Decision(move_action(play) if play else "move")

    def best_play(self, position: Position, dice: Dice) -> Play | None:
        if not (plays := legal_plays(position, dice)):
            return None
        results = np.array([play.result.flipped() for play in plays], np.int8)
        outputs = np.empty((len(plays), OUTPUTS), np.float32)
        evaluate(self._net, results, outputs)
        won = np.array([play.result.win_size() for play in plays])
        return plays[int(np.argmax(won if won.any() else outputs @ PAYOFFS[1]))]


def _surprising_step(net: Net, rate: float, trace_decay: float, rolls: Integers) -> Json:
    """The move of White's, early in this game, that changed its chance to win the most.

    The training kernel itself plays turn by turn, on a copy of the network.
    """
    steps = _steps(network.packed(network.unpacked(net)), rate, trace_decay, rolls[:_STUDIED_TURNS])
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

"""A TD-Gammon run: its strength, its opening plays, a game to watch and a step to study."""

from pathlib import Path

import numpy as np

from agents.backgammon.agent import BackgammonAgent
from agents.backgammon.evaluators import new_evaluator
from agents.backgammon.kernels.plays import ROLL_CHANCES, ROLLS
from agents.backgammon.levels import Level
from agents.core import Agent
from agents.core.estimates import estimate_share
from agents.core.weights import load_weights
from agents.lab.exhibition import Exhibition
from agents.lab.experiment import Experiment
from agents.lab.subjects.td_gammon import SUBJECT
from agents.lab.td_gammon.learner import WatchedLearner
from agents.lab.td_gammon.player import OnePly
from agents.lab.td_gammon.step import surprising_step
from agents.td_gammon import network
from agents.td_gammon.comparison import OPENINGS
from agents.td_gammon.kernels.network import white_wins
from agents.td_gammon.td_gammon import Recipe
from agents.td_gammon.versions import VERSIONS
from games.backgammon.kernels import empty_plays
from games.backgammon.notation import format_play
from games.backgammon.position import Position
from games.core import Json

_RIVAL = VERSIONS["0.0"]
_TEST_DICE = 200  # each is played twice, with the other side starting
_TEST_TURNS = 400
_TURNS_PER_SECOND = 1.4  # rolling is a turn too


class TdGammonExperiment(Experiment):
    learner: WatchedLearner

    def __init__(self, values: Json, seed: int) -> None:
        self.learner = WatchedLearner(Recipe(**values), seed)
        self._trace_decay = values["trace_decay"]
        self._rival = network.packed(network.read_layers(load_weights(_RIVAL.weights).arrays))
        shape = _TEST_DICE, _TEST_TURNS
        self._rolls = np.random.default_rng(0).choice(len(ROLLS), shape, p=ROLL_CHANCES)
        self._player = OnePly(self.learner.net)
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
        return surprising_step(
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

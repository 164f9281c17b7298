"""A run of Samuel's player: its strength, its coefficients, a game, a search and a step."""

from pathlib import Path

import numpy as np

from agents.checkers.agent import CheckersAgent
from agents.checkers.alpha_beta import Search
from agents.checkers.levels import Level
from agents.checkers.match import score_against_material
from agents.checkers.polynomial import MAN, TERMS, load_coefficients
from agents.checkers.samuel import Recipe, SamuelLearner
from agents.core import Agent, make_agent
from agents.lab.exhibition import Exhibition
from agents.lab.experiment import Experiment
from games.boards.checkers import CHECKERS, position
from games.boards.checkers.game import notation
from games.core import Json

_TEST_OPENINGS = 30
_TURNS_PER_SECOND = 1.2
_TERMS_IN_A_STEP = 6
# Few moves for either side, so that the whole tree fits on a page.
_STUDY = "...bbb..b...bw...w...w.bww.b...w"
_STUDY_DEPTH = 3
_STUDY_EVENTS = 1000


class SamuelExperiment(Experiment):
    learner: SamuelLearner

    def __init__(self, values: Json, seed: int) -> None:
        self.learner = SamuelLearner(Recipe(**values), seed)
        self._player = CheckersAgent(Level(values["depth"]), self.learner.alpha, seed)
        self._exhibition = Exhibition("checkers", {}, _TURNS_PER_SECOND, seed)

    def measure(self) -> dict[str, float]:
        learner = self.learner
        score = score_against_material(learner.alpha, learner.recipe.depth, _TEST_OPENINGS)
        return {"against_material": score.mean, "against_material_margin": score.margin or 0}

    def scene(self, seconds: float) -> Json:
        learner = self.learner
        alpha, beta = ((each / MAN).round(4).tolist() for each in (learner.alpha, learner.beta))
        return self._exhibition.scene(self._player, seconds) | {
            "terms": list(zip(TERMS, alpha, beta, strict=True))[1:],
            "tally": learner.tally[:3].tolist(),
            "search": self._study(),
        }

    def step(self) -> Json:
        """The latest game's largest correction that the game's end had no part in."""
        updates = [each for each in self.learner.updates if abs(each.error.after) < 1]
        if not updates:
            return {}
        state, error, old, new = max(updates, key=lambda each: abs(each.error.difference))
        moved = np.argsort(-np.abs(new - old), kind="stable")[:_TERMS_IN_A_STEP]
        slope = 1 - error.before**2
        factor = self.learner.recipe.rate * error.difference * slope
        columns = {"count": error.terms, "old": old / MAN, "new": new / MAN}
        return {
            "view": CHECKERS.view(state),
            "score": float(old @ error.terms),
            "before": error.before,
            "after": error.after,
            "difference": error.difference,
            "slope": slope,
            "factor": factor,
            "factor_in_men": factor / MAN,
            "terms": [
                {"name": TERMS[term]} | {key: float(each[term]) for key, each in columns.items()}
                for term in moved
                if new[term] != old[term]
            ],
        }

    def _study(self) -> Json:
        """Each event is its kind, ply, move and value: in men, for Red."""
        state, search, alpha = position(_STUDY), Search(_STUDY_EVENTS), self.learner.alpha
        whole = search.best(state, alpha, _STUDY_DEPTH, prune=False).positions
        line = search.best(state, alpha, _STUDY_DEPTH)
        events = [
            (kind, ply, notation(move, ply % 2), round(score / MAN, 3) + 0.0)
            for kind, ply, move, score in search.events()
        ]
        counts = {"positions": line.positions, "without_cut_offs": whole}
        return {"cells": _STUDY, "events": events, **counts}

    @classmethod
    def check_weights(cls, path: Path) -> None:
        load_coefficients(path)

    @classmethod
    def make_agent(cls, path: Path, seed: int) -> Agent:
        return make_agent("checkers", "samuel", seed=seed, weights=path)

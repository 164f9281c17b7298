"""The player: a decision for each phase of the game, at one level of skill."""

import dataclasses
import itertools
import math
import random
import time
from pathlib import Path
from typing import NamedTuple

from agents.backgammon import details
from agents.backgammon.cube_action import DECIMALS, NEGLIGIBLE, CubeAction
from agents.backgammon.kernels.cube import SINGLE_LOSS
from agents.backgammon.levels import Level
from agents.backgammon.lookahead import RankedPlay, Search
from agents.backgammon.resignation import resignation_due
from agents.backgammon.stakes import stakes_of
from agents.core import Budget, Candidate, Decision
from games.backgammon import Phase, State
from games.core import IllegalAction, Json

_MAX_CANDIDATES = 8


class _Effort(NamedTuple):
    plies: int
    deadline: float


class BackgammonAgent:
    def __init__(self, level: Level, seed: int = 0, weights: Path | None = None) -> None:
        self._level, self._seed = level, seed
        self._search = Search(weights)

    def decide(self, state: State, budget: Budget) -> Decision:
        """A budget can lower the level's depth, never raise it."""
        started, evaluated = time.perf_counter(), self._search.positions
        plies = self._level.plies if budget.plies is None else min(budget.plies, self._level.plies)
        seconds = math.inf if budget.seconds is None else budget.seconds
        made = self._decide(state, _Effort(max(plies, 1), started + seconds))
        positions, seconds = self._search.positions - evaluated, time.perf_counter() - started
        return Decision(made.action, made.candidates, made.depth, positions, seconds, made.details)

    def _decide(self, state: State, effort: _Effort) -> Decision:
        match state.phase:
            case Phase.MOVE:
                return self._play(state, effort)
            case Phase.ROLL if offer := resignation_due(state):
                return self._resign(state, offer, effort)
            case Phase.ROLL if state.may_double(state.turn):
                return self._double(state, effort)
            case Phase.ROLL:
                return Decision("roll")
            case Phase.DOUBLED:
                return self._answer_double(state, effort)
            case Phase.BEAVERED:
                return self._answer_beaver(state, effort)
            case Phase.RESIGNED:
                return self._answer_resignation(state, effort)
        raise IllegalAction("nobody has a decision to make here")

    def _play(self, state: State, effort: _Effort) -> Decision:
        ranked = self._search.rank_steps(state, effort.plies, _MAX_CANDIDATES, effort.deadline)
        candidates = tuple(itertools.starmap(details.steps_candidate, ranked))
        chosen = best = candidates[0]
        if noise := self._level.noise:
            chance = self._random_for(state)
            chosen = max(candidates, key=lambda play: chance.gauss(play.value, noise))
        return Decision(chosen.action, candidates, best.depth, details={"kind": "play"})

    def _double(self, state: State, effort: _Effort) -> Decision:
        action = self._cube_action(state, effort)
        values = {"double": action.doubled, "roll": action.equities.no_double}
        # People miss doubles more often than they double too soon.
        error = self._random_for(state).triangular(-2, 0.5, 0) * self._level.noise
        return _cube_decision(action, values, {"double": error})

    def _answer_double(self, state: State, effort: _Effort) -> Decision:
        action = self._cube_action(state, effort)
        values = {answer: -equity for answer, equity in action.answers.items()}
        error = self._random_for(state).triangular(-3, 3, 0) * self._level.noise
        return _cube_decision(action, values, {"pass": error})

    def _answer_beaver(self, state: State, effort: _Effort) -> Decision:
        cube = state.cube // 2
        before = dataclasses.replace(state, cube=cube, cube_owner=state.turn if cube > 1 else None)
        action = self._cube_action(before, effort)
        return _cube_decision(action, action.answers_to_beaver, {})

    def _resign(self, state: State, offer: str, effort: _Effort) -> Decision:
        _, outcomes, plies = self._evaluate(state, effort)
        return Decision(offer, depth=plies, details=_resignation_details(outcomes))

    def _answer_resignation(self, state: State, effort: _Effort) -> Decision:
        equity, outcomes, plies = self._evaluate(state, effort)
        payoff = stakes_of(state).payoffs[1, 0, SINGLE_LOSS + state.resignation]
        accept = Candidate("accept", round(float(payoff), DECIMALS), plies)
        reject = Candidate("reject", -equity, plies)
        ranked = (accept, reject) if accept.value >= reject.value - NEGLIGIBLE else (reject, accept)
        shown = _resignation_details(outcomes[::-1])
        return Decision(ranked[0].action, ranked, plies, details=shown)

    def _evaluate(self, state: State, effort: _Effort) -> tuple[float, list[float], int]:
        """The equity and outcomes of the player on turn, and the depth behind them."""
        if state.dice:
            [best] = self._search.rank_plays(state, effort.plies, most=1, deadline=effort.deadline)
            return best.equity, best.outcomes, best.plies
        action = self._cube_action(state, effort)
        equity, _, outcomes, plies = action.equities
        doubles = action.double and state.may_double(state.turn)
        return action.doubled if doubles else equity, outcomes, plies

    def _cube_action(self, state: State, effort: _Effort) -> CubeAction:
        return self._search.cube_action(state, effort.plies, deadline=effort.deadline)

    def _random_for(self, state: State) -> random.Random:
        """The same seed makes the same mistakes in the same state, even after a restart."""
        moment = self._seed, state.game_number, state.rolls, state.position, state.dice
        return random.Random(repr(moment))


def play_decision(ranked: list[RankedPlay], *, positions: int = 0, seconds: float = 0) -> Decision:
    """Choose the first of these plays."""
    candidates = tuple(map(details.play_candidate, ranked[:_MAX_CANDIDATES]))
    best = candidates[0]
    return Decision(best.action, candidates, best.depth, positions, seconds, {"kind": "play"})


def _cube_decision(
    action: CubeAction, values: dict[str, float], errors: dict[str, float]
) -> Decision:
    """`errors` are the level's misjudgements of some values. A tie goes to the first option."""
    plies = action.equities.plies
    ranked = sorted(values, key=lambda option: -values[option])
    return Decision(
        max(values, key=lambda option: values[option] + errors.get(option, 0)),
        tuple(Candidate(option, values[option], plies) for option in ranked),
        plies,
        details={"kind": "cube", **details.cube_details(action)},
    )


def _resignation_details(outcomes: list[float]) -> Json:
    return {"kind": "resignation", "chances": details.chances(outcomes)}

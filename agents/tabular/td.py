"""TD learning with a table (Sutton and Barto, 2018, section 1.5), by self-play in any small game.

The table holds what each state is worth to seat 0. In each state, the learner moves that value a
step toward the value of the next state:

    V(s) ← V(s) + α·(V(s′) − V(s))

Here s′ follows the best move: the highest for seat 0, and the lowest for seat 1. Where chance
acts, it follows the draw. A share ε of the moves that are then played are random, so that the
learner meets states which it would otherwise avoid.
"""

import random
import statistics
from typing import Any

from agents.core.learner import Arrays, BaseLearner, BaseRecipe
from agents.core.weights import WeightFile
from agents.tabular.table import ValueTable
from games.core import CHANCE, InputError
from games.core.contract import MAX_STEPS
from games.core.registry import game_info

KIND = "value-table/1"


class Recipe(BaseRecipe, frozen=True, kw_only=True):
    game: str = "tic-tac-toe"
    games: int = 50_000
    rate: float = 0.5  # α
    chance_rate: float = 0.05  # α where chance acts, since one draw says little
    exploration: float = 0.3  # ε


PRESETS = {"default": Recipe(), "lab": Recipe(games=5000)}


class TdLearner(BaseLearner[Recipe]):
    checkpoint_kind = "value-table-checkpoint/1"
    counters = {"totals": ("games", "moves", "seconds")}

    def __init__(self, recipe: Recipe, seed: int) -> None:
        super().__init__(recipe, seed)
        if not (file := game_info(recipe.game).file):
            raise InputError("%(game)s has too many states for a table", game=recipe.game)
        self._file, self._game = file, file.rules
        self.table, self.games, self.moves = ValueTable(self._game), 0, 0

    def play_game(self) -> float:
        """Learn from one game, and return the mean size of its errors."""
        game, luck = self._game, random.Random(f"{self.seed} {self.games}")
        state, errors = game.start(game.settings({})), list[float]()
        while (actor := game.actor(state)) is not None and len(errors) < MAX_STEPS:
            if actor == CHANCE:
                actions, weights = zip(*game.chance_outcomes(state), strict=True)
                after = game.apply(state, luck.choices(actions, weights)[0])
                errors.append(self._update(state, self.table[after], self.recipe.chance_rate))
            else:
                options = [game.apply(state, each) for each in sorted(game.legal_actions(state))]
                luck.shuffle(options)
                after = (min if actor else max)(options, key=self.table.__getitem__)
                errors.append(self._update(state, self.table[after], self.recipe.rate))
                if luck.random() < self.recipe.exploration:
                    after = luck.choice(options)
            state = after
        self.games, self.moves = self.games + 1, self.moves + len(errors)
        return statistics.fmean(map(abs, errors or [0]))

    def _update(self, state: Any, target: float, rate: float) -> float:
        value = self.table[state]
        self.table[state] = value + rate * (target - value)
        return target - value

    # What the training loop asks for

    def _train(self) -> Any:
        return self._file.guarded(self.play_game)

    def _metrics(self, results: list[Any], seconds: float) -> dict[str, float]:
        return {"td_error": statistics.fmean(results), "states": len(self.table)}

    def _work_done(self) -> tuple[int, float]:
        return self.games, self.games / self.recipe.games

    def _state(self) -> Arrays:
        return self.table.arrays()

    def _stored_recipe(self) -> dict[str, Any]:
        return super()._stored_recipe() | {"fingerprint": self._file.fingerprint}

    def resume(self, checkpoint: WeightFile) -> None:
        # A checkpoint is held to the learner's own arrays, and a table's grow.
        own = self.table
        try:
            if checkpoint.kind == self.checkpoint_kind:
                self.table = ValueTable.from_arrays(self._game, checkpoint.arrays)
            super().resume(checkpoint)
        except InputError:
            self.table = own
            raise

    def weights(self) -> WeightFile:
        return self._weight_file(KIND, self.table.arrays())

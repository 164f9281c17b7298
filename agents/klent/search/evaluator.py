"""Gets a network's logits and Q for a search's leaves."""

import contextlib
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from agents.klent.grid_simulator import GridSimulator
from agents.klent.network import Network
from agents.klent.search import heads
from games.boards.grid import batches
from games.boards.grid.position import Positions

BATCH = 32

Answers = NDArray[np.float32]
"""By position, the logits and the Q of its listed moves."""


class Evaluator:
    """For any network. One thread uses it at a time."""

    def __init__(self, network: Network, simulator: GridSimulator) -> None:
        self._network, self.simulator = network, simulator

    def __call__(self, positions: Positions) -> Answers:
        observation = self.simulator.observe(positions)
        return np.stack(self._network.evaluate(self.simulator.layout, observation), 1, dtype="f")


class KernelEvaluator(Evaluator):
    """For a network whose trunk has kernels. It remembers its answers.

    A search thus quickly regrows what the last one found below the moves that were made. An answer
    does not depend on its batch, so the cache changes no result.
    """

    def __init__(self, network: Network, simulator: GridSimulator) -> None:
        super().__init__(network, simulator)
        layout, moves = simulator.layout, simulator.most_moves
        assert network.trunk
        self._forward = network.trunk.reusable_forward(layout, BATCH)
        self._heads = heads.pack_heads(network.design, layout, network.parameters)
        self._cache = heads.new_cache(layout, moves, BATCH)
        self._planes = np.zeros((BATCH, layout.cells, layout.planes), np.uint8)
        self._answers = np.zeros((BATCH, 2, moves), np.float32)

    def __call__(self, positions: Positions) -> Answers:
        """Good until the next call."""
        planes, rows = self._planes, self._planes.reshape(BATCH, -1)
        planes[: len(positions)] = 0
        batches.observe_all(self.simulator.observe_pointer, positions, planes)
        if missing := heads.look_up(self._cache, positions, rows, self._answers):
            boards = self._forward(planes[:missing])
            heads.answer(self._heads, self._cache, positions, rows, boards, self._answers)
        return self._answers


@contextlib.contextmanager
def borrowed(network: Network, simulator: GridSimulator) -> Iterator[Evaluator]:
    """Between searches a network keeps one for each board, however many games it plays."""
    kind = KernelEvaluator if network.trunk else Evaluator
    evaluator = network.idle_evaluators.pop(simulator.layout, None) or kind(network, simulator)
    yield evaluator
    network.idle_evaluators[simulator.layout] = evaluator

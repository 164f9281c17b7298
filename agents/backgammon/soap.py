"""SOAP (Vyas and others, 2024): Adam, run in the eigenbasis of each gradient's covariances.

A board's inputs are strongly correlated, which Adam alone cannot undo.
"""

import numpy as np

from agents.backgammon.kernels import Floats

_MOMENTUM, _SQUARE_MOMENTUM, _COVARIANCE_MOMENTUM = 0.9, 0.99, 0.97
_MEASURE_EVERY, _TURN_EVERY = 4, 64
_TINY = np.float32(1e-12)


class Soap:
    """The optimiser of one weight matrix. `state` holds the arrays that a checkpoint needs."""

    def __init__(self, weights: Floats) -> None:
        self._weights = weights
        self._covariances = [np.zeros((size, size), np.float32) for size in weights.shape]
        self._bases = [np.eye(size, dtype=np.float32) for size in weights.shape]
        # Both averages are kept in the eigenbasis.
        self._mean, self._square = np.zeros((2, *weights.shape), np.float32)
        self._steps = np.zeros(1, np.int64)
        self.state = [*self._covariances, *self._bases, self._mean, self._square, self._steps]

    def step(self, gradient: Floats, rate: float, decay: float) -> None:
        """Move the weights, and clear the gradient."""
        steps, (left, right) = int(self._steps[0]), self._bases
        if steps % _MEASURE_EVERY == 0:
            for covariance, rows in zip(self._covariances, (gradient, gradient.T), strict=True):
                covariance *= _COVARIANCE_MOMENTUM
                covariance += rows @ rows.T + _TINY
        if steps % _TURN_EVERY == 0 or steps == 4 * _MEASURE_EVERY:
            self._turn()
        turned = left.T @ gradient @ right + _TINY
        self._mean += (1 - _MOMENTUM) * (turned - self._mean)
        self._square += max(1 - _SQUARE_MOMENTUM, 1 / (steps + 1)) * (turned**2 - self._square)
        direction = left @ (self._mean / (np.sqrt(self._square) + 1e-5)) @ right.T
        self._weights -= rate * (direction + decay * self._weights)
        self._steps += 1
        gradient.fill(0)

    def _turn(self) -> None:
        """Find the eigenbases anew, and carry the averages over."""
        turns = []
        for covariance, basis in zip(self._covariances, self._bases, strict=True):
            vectors = np.linalg.eigh(covariance)[1]
            turns.append(vectors.T @ basis)
            basis[:] = vectors
        left, right = turns
        self._mean[:] = left @ self._mean @ right.T
        self._square[:] = left**2 @ self._square @ right.T**2

"""The cart of games/cartpole.py and its boxes, without Numba. A test holds the two together."""

from __future__ import annotations

import bisect
import math
from collections.abc import Sequence

BOXES = 162
REST = (0.0, 0.0, 0.0, 0.0)
"""A cart is its position and velocity, and the pole's angle and spin."""
STEPS_A_SECOND = 50

_ANGLES = [math.radians(degrees) for degrees in (-6, -1, 0, 1, 6)]
_FAST_SPIN, _ANGLE_LIMIT, _TRACK_LIMIT = math.radians(50), math.radians(12), 2.4
_GRAVITY, _FORCE, _POLE_MASS, _TOTAL_MASS, _HALF_LENGTH = 9.8, 10.0, 0.1, 1.1, 0.5


def advance(cart: Sequence[float], push: int) -> tuple[float, float, float, float]:
    """`push` is 1 to the right, and −1 to the left."""
    position, velocity, angle, spin = cart
    sine, cosine, moment = math.sin(angle), math.cos(angle), _POLE_MASS * _HALF_LENGTH
    thrust = (_FORCE * push + moment * spin**2 * sine) / _TOTAL_MASS
    inertia = _HALF_LENGTH * (4 / 3 - _POLE_MASS * cosine**2 / _TOTAL_MASS)
    turning = (_GRAVITY * sine - thrust * cosine) / inertia
    acceleration = thrust - moment * turning * cosine / _TOTAL_MASS
    return (
        position + velocity / STEPS_A_SECOND,
        velocity + acceleration / STEPS_A_SECOND,
        angle + spin / STEPS_A_SECOND,
        spin + turning / STEPS_A_SECOND,
    )


def has_failed(cart: Sequence[float]) -> bool:
    return abs(cart[0]) > _TRACK_LIMIT or abs(cart[2]) > _ANGLE_LIMIT


def box_of(cart: Sequence[float]) -> int:
    position, velocity, angle, spin = cart
    return (
        bisect.bisect((-0.8, 0.8), position)
        + 3 * bisect.bisect((-0.5, 0.5), velocity)
        + 9 * bisect.bisect(_ANGLES, angle)
        + 54 * bisect.bisect((-_FAST_SPIN, _FAST_SPIN), spin)
    )

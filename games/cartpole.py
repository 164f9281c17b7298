"""A pole hinged to a cart, which must be pushed left or right 50 times a second.

These are the equations of Barto, Sutton and Anderson (1983), by explicit Euler steps.
"""

import math
from typing import NamedTuple

from games.core.kernels import LEAN, KernelCompiler

GRAVITY = 9.8
POLE_MASS = 0.1
TOTAL_MASS = 1.1
HALF_LENGTH = 0.5
FORCE = 10.0
STEP_SECONDS = 0.02
TRACK_FRICTION = 0.0005
HINGE_FRICTION = 0.000002
TRACK_LIMIT = 2.4
ANGLE_LIMIT = math.radians(12)

_kernel = KernelCompiler("games.cartpole")(**LEAN)


class Cart(NamedTuple):
    """In metres, radians and seconds. Positive is to the right."""

    position: float = 0.0
    velocity: float = 0.0
    angle: float = 0.0
    spin: float = 0.0


@_kernel
def advance(cart: Cart, right: bool, friction: bool) -> Cart:
    """The cart one step later, after a push to the right or to the left."""
    sine, cosine, moment = math.sin(cart.angle), math.cos(cart.angle), POLE_MASS * HALF_LENGTH
    force = (FORCE if right else -FORCE) + moment * cart.spin**2 * sine
    torque = GRAVITY * sine
    if friction:
        force -= TRACK_FRICTION * ((cart.velocity > 0) - (cart.velocity < 0))
        torque -= HINGE_FRICTION * cart.spin / moment
    push = force / TOTAL_MASS
    turning = (torque - push * cosine) / (
        HALF_LENGTH * (4 / 3 - POLE_MASS * cosine**2 / TOTAL_MASS)
    )
    acceleration = push - moment * turning * cosine / TOTAL_MASS
    return Cart(
        cart.position + STEP_SECONDS * cart.velocity,
        cart.velocity + STEP_SECONDS * acceleration,
        cart.angle + STEP_SECONDS * cart.spin,
        cart.spin + STEP_SECONDS * turning,
    )


@_kernel
def has_failed(cart: Cart) -> bool:
    return abs(cart.position) > TRACK_LIMIT or abs(cart.angle) > ANGLE_LIMIT

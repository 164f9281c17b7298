"""A pole hinged to a cart, which must be pushed left or right 50 times a second."""

from games.cartpole.physics import Cart, advance, has_failed

__all__ = ["Cart", "advance", "has_failed"]

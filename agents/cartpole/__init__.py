"""Learners that balance the pole of `games.cartpole`."""

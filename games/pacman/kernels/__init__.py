"""The rules of one tick as Numba kernels."""

from games.core.kernels import lean_decorators

kernel, inner, inlined, inlined_early = lean_decorators("games.pacman", "games.core")

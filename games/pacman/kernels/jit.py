"""How this package's kernels are compiled."""

from games.core.kernels import lean_decorators

kernel, inner, inlined, pasted = lean_decorators("games.pacman", "games.core")

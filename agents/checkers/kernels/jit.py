"""How this package's kernels are compiled."""

from games.core.kernels import lean_decorators

kernel, inner, _, _ = lean_decorators(
    "agents.checkers.kernels", "games.boards.checkers", "games.core"
)

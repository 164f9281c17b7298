"""One real move of self-play, as the lesson works through it."""

import numpy as np

from agents.klent.example import Example
from agents.klent.recipe import Recipe
from games.core import Json

_MOVES_LISTED = 5
_LEAST_PROBABILITY = 1e-38


def worked(example: Example, recipe: Recipe) -> Json:
    columns = example.actions, example.policy, example.q, example.improved
    moves = [
        {"action": action, "policy": policy, "q": q, "improved": improved, "played": False}
        for action, policy, q, improved in zip(*columns, strict=True)
    ]
    moves[example.chosen]["played"] = True
    ranked = [moves[index] for index in np.argsort(-np.array(example.improved), kind="stable")]
    step = {
        "game": recipe.game,
        "view": example.view,
        "moves": moves,
        "listed": [move for at, move in enumerate(ranked) if at < _MOVES_LISTED or move["played"]],
        "played": moves[example.chosen],
        "next_value": example.next_value,
        "next_return": example.next_return,
        "target": example.target,
        "error": example.target - example.q[example.chosen],
        "rest_of_decay": 1 - recipe.trace_decay,
    }
    return step | _improvement(example, recipe) if recipe.method == "klent" else step


def _improvement(example: Example, recipe: Recipe) -> Json:
    """π′ of the move that was played is exp(`score` − `log_total`)."""
    logs = np.log(np.maximum(example.policy, _LEAST_PROBABILITY))
    scores = (np.array(example.q) + recipe.beta * logs) / (recipe.alpha + recipe.beta)
    return {
        "log_policy": float(logs[example.chosen]),
        "score": float(scores[example.chosen]),
        "log_total": float(np.logaddexp.reduce(scores)),
    }

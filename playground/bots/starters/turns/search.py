"""Alpha-beta search, deeper and deeper. Where chance acts, it takes the average."""

import random
from math import inf

from games.core import CHANCE

POSITIONS = 2000  # It goes no deeper once it has seen so many.
DEEPEST = 12
WIN = 1000


def choose(state, game):
    search = Search(game, game.actor(state))
    actions = list(game.legal_actions(state))
    random.shuffle(actions)  # Of equal actions, the first is played.
    for depth in range(DEEPEST):
        values = {action: search.value(game.apply(state, action), depth) for action in actions}
        if search.positions > POSITIONS:
            break
    return values


class Search:
    def __init__(self, game, me):
        self.game, self.me, self.positions = game, me, 0

    def judge(self, state):
        """Where the search stops. It knows only the score: what does game.view(state) add?"""
        scores = self.game.scores(state)
        return 2 * scores[self.me] - sum(scores)

    def value(self, state, depth, alpha=-inf, beta=inf):
        """I can get alpha elsewhere, and the opponent can hold me to beta."""
        game, actor, outcome = self.game, self.game.actor(state), self.game.outcome(state)
        self.positions += 1
        if outcome and outcome.winner is not None:
            return (WIN + depth) * (1 if outcome.winner == self.me else -1)  # Sooner is better.
        if outcome or depth == 0:
            return self.judge(state)
        if actor == CHANCE:
            draws = game.chance_outcomes(state)
            values = (
                weight * self.value(game.apply(state, draw), depth - 1) for draw, weight in draws
            )
            return sum(values) / sum(weight for _draw, weight in draws)
        for action in game.legal_actions(state):
            value = self.value(game.apply(state, action), depth - 1, alpha, beta)
            if actor == self.me:
                alpha = max(alpha, value)
            else:
                beta = min(beta, value)
            if alpha >= beta:
                break
        return alpha if actor == self.me else beta

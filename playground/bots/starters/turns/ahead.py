"""Looks one action ahead, and leaves the opponent as few choices as it can."""

import random


def choose(state):
    if not state.results:  # There are too many actions.
        return random.choice(state.actions)
    return {action: judge(after, state.seat) for action, after in zip(state.actions, state.results)}


def judge(after, me):
    # after.view shows the board. What else makes a position good?
    if after.winner is not None:
        return 1000 if after.winner == me else -1000
    lead = 2 * after.scores[me] - sum(after.scores)
    freedom = after.choices if after.actor == me else -after.choices
    return 10 * lead + freedom + random.random() / 10

import random


def choose(state, game):
    """Returns an action, or a value for each action. Then the best one is played."""
    # Change this, and run the bot again. print(game.view(state)) shows what you can judge by.
    me = game.actor(state)
    actions = game.legal_actions(state)
    return {action: judge(game.apply(state, action), game, me) for action in actions}


def judge(state, game, me):
    """A win is best and a loss is worst. Otherwise the score counts, and luck breaks ties."""
    outcome, scores = game.outcome(state), game.scores(state)
    if outcome and outcome.winner is not None:
        return 1000 if outcome.winner == me else -1000
    return 2 * scores[me] - sum(scores) + random.random() / 10

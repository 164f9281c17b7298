import kit


def choose(state: kit.State) -> str:
    """Gets the state of the game, and returns one of state.actions."""
    if state.phase == "move":
        return max(state.plays, key=judge).action
    return state.actions[0]  # Never double, always take.


def judge(play: kit.Play) -> float:
    """Higher is better. Change this, and run the bot again."""
    # mine[p] is the number of your checkers on point p. They move from 24 towards 0.
    points = play.mine[1:25]
    alone = points.count(1)
    blocks = sum(count > 1 for count in points)
    lead = kit.pips(play.theirs) - kit.pips(play.mine)
    return lead + 3 * blocks - 3 * alone + 8 * play.mine[kit.OFF]

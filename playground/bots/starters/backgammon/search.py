"""Expectimax: judge each play by the opponent's best reply, averaged over their rolls."""

import kit

CANDIDATES = 5


def choose(state: kit.State) -> str:
    if state.phase != "move":
        return cube_action(state)
    likely = sorted(state.plays, key=lambda play: -judge(play.mine, play.theirs))
    return max(likely[:CANDIDATES], key=average).action


def average(play: kit.Play) -> float:
    if play.mine[kit.OFF] == 15:
        return float("inf")
    total, no_reply = 0.0, judge(play.theirs, play.mine)
    for dice, chance in kit.ROLLS:
        replies = kit.plays(play.theirs, play.mine, dice)
        total -= chance * max((judge(each.mine, each.theirs) for each in replies), default=no_reply)
    return total


def judge(mine: kit.Side, theirs: kit.Side) -> float:
    return strength(mine) - strength(theirs)


def strength(side: kit.Side) -> float:
    """Blocks count most in and next to the home board."""
    value = 8.0 * side[kit.OFF] - 6 * side[kit.BAR] - kit.pips(side)
    for point in range(1, 25):
        if side[point] == 1:
            value -= 1
        if side[point] > 1:
            value += 8 if 3 <= point <= 8 else 3
        if side[point] and point > 6:
            value -= 0.1 * point * side[point]
    return value


def cube_action(state: kit.State) -> str:
    lead = kit.pips(state.theirs) / kit.pips(state.mine)
    if state.phase == "roll":
        return "double" if lead > 1.25 else "roll"
    return "pass" if lead < 0.7 and "pass" in state.actions else state.actions[0]

"""Backgammon positions for tests, written as {place: checkers}. The rest are borne off."""

from hypothesis import strategies as st

from games.backgammon import BACKGAMMON, Phase, Position, Rules, State

BAR = 25
rolls = st.tuples(st.integers(1, 6), st.integers(1, 6))


def side(checkers):
    return (15 - sum(checkers.values()), *(checkers.get(place, 0) for place in range(1, BAR + 1)))


def position(mover, opponent):
    return Position(side(mover), side(opponent))


def on_turn(mover, opponent, dice=None, rules=None, **fields):
    """Seat 0 is on turn."""
    phase = Phase.MOVE if dice else Phase.ROLL
    sides = tuple(position(mover, opponent))
    return State(Rules(**rules or {}), phase, sides, dice=dice, game_number=1, **fields)


def after(state, *actions):
    for action in actions:
        state = BACKGAMMON.apply(state, action)
    return state


@st.composite
def positions(draw):
    """Bear-offs, primes and the bar all come up often."""
    rear = draw(st.sampled_from([3, 6, 8, 24, BAR]))
    mover = draw(st.lists(st.integers(1, rear), min_size=1, max_size=15))
    free = [place for place in range(1, BAR + 1) if BAR - place not in mover]
    stacks = draw(st.lists(st.tuples(st.sampled_from(free), st.integers(1, 2)), min_size=1))
    opponent = [place for place, height in stacks for _ in range(height)][:15]
    return position(*({p: places.count(p) for p in places} for places in (mover, opponent)))

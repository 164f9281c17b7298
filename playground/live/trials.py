"""Our agents play a whole game in short slices, so that others get to think in between."""

import time
from collections.abc import Iterator
from typing import Any

from agents.core import Budget
from games.core import Seed, get_game, resolve_chance
from playground.live.kinds import get_turn_kind

_SLICE_SECONDS = 0.02


def in_slices(states: Iterator[Any]) -> Iterator[Any]:
    """None after each slice, and in the end the last state."""
    last, until = None, time.monotonic() + _SLICE_SECONDS
    for state in states:
        last = state
        if time.monotonic() > until:
            yield None
            until = time.monotonic() + _SLICE_SECONDS
    yield last


def turn_by_turn(
    name: str, agents: list[str], settings: dict[str, Any], seed: Seed, most_moves: int
) -> Iterator[Any]:
    kind, rules = get_turn_kind(name), get_game(name)
    players = [kind.make_agent(agent, seed.for_agents + seat) for seat, agent in enumerate(agents)]
    state, _drawn = resolve_chance(rules, rules.start(settings), seed)
    while (seat := rules.actor(state)) is not None:
        if kind.is_at_limit(state, {"moves": most_moves}):
            return
        state = rules.apply(state, players[seat].decide(state, Budget()).action)
        state, _drawn = resolve_chance(rules, state, seed)
        yield state

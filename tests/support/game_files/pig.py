"""A game with chance, no `chance_key`, states that repeat, and a seat that moves again."""

from __future__ import annotations

from dataclasses import dataclass, replace

from games.core import CHANCE, IllegalAction, Outcome

GOAL = 20


@dataclass(frozen=True)
class State:
    banked: tuple[int, int] = (0, 0)
    held: int = 0
    seat: int = 0
    is_rolling: bool = False


class Pig:
    def start(self, settings):
        return State()

    def actor(self, state):
        return None if max(state.banked) >= GOAL else CHANCE if state.is_rolling else state.seat

    def legal_actions(self, state):
        return ["roll", "hold"][: 1 + bool(state.held)] if self.actor(state) in (0, 1) else []

    def chance_outcomes(self, state):
        return [(str(pips), 1) for pips in range(1, 7)]

    def apply(self, state, action):
        if state.is_rolling:
            if action == "1":
                return State(state.banked, 0, 1 - state.seat)
            return State(state.banked, state.held + int(action), state.seat)
        if action not in self.legal_actions(state):
            raise IllegalAction("roll, or hold what you have rolled")
        if action == "roll":
            return replace(state, is_rolling=True)
        banked = list(state.banked)
        banked[state.seat] += state.held
        return State(tuple(banked), 0, 1 - state.seat)

    def view(self, state):
        return {"banked": state.banked, "held": state.held}

    def scores(self, state):
        return state.banked

    def outcome(self, state):
        return Outcome(state.banked, 1 - state.seat) if max(state.banked) >= GOAL else None


GAME = Pig()

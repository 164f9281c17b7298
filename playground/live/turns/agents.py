"""The agents in a game's seats. They think on the pool's threads."""

import dataclasses
import math
import time

from msgspec.structs import replace

from agents.core import Agent, Budget
from games.core.record import Forfeit
from playground.live.state import Step
from playground.live.turns.state import MAX_AGENT_STEPS, TurnState
from playground.realtime.hub import FRAME_SECONDS
from playground.realtime.thinking import pool


class SeatedAgents:
    def __init__(self) -> None:
        self._agents: dict[tuple[int | None, str], Agent] = {}

    def play(self, game: TurnState) -> tuple[TurnState, list[Step]]:
        """Take as many actions as the pace puts in one frame."""
        allowed = 1 if game.paused else FRAME_SECONDS / game.pace if game.pace else math.inf
        deadline = time.monotonic() + FRAME_SECONDS
        steps: list[Step] = []
        while True:
            budget, hurried = _budget(game)
            with game.descriptor.guarded():
                decision = self._acting(game).decide(game.state, budget)
            if hurried:
                details = {**decision.details, "hurried": True}
                decision = dataclasses.replace(decision, details=details)
            game, taken = game.after(decision.action, decision)
            steps += taken
            allowed -= 1
            if allowed < 1 or not game.acting_agent or time.monotonic() > deadline:
                return game, steps

    def _acting(self, game: TurnState) -> Agent:
        seat, name = key = game.actor, game.acting_agent
        if key not in self._agents:
            seed = game.seed.for_agents + (seat or 0)
            self._agents[key] = game.descriptor.make_agent(name, seed)
        return self._agents[key]


def _budget(game: TurnState) -> tuple[Budget, bool]:
    """And whether the load has cut it. In a ranked game everybody meets the same effort."""
    descriptor, agent = game.descriptor, game.acting_agent
    if game.agents_only and pool.crowded and not game.sealed:
        return descriptor.hurried_budget, True
    wanted = descriptor.reply_seconds(agent)
    if wanted is None or game.sealed or game.agents_only or game.has_bot:
        return descriptor.budget_of(agent), False
    seconds = min(wanted, pool.seconds_to_think())
    return Budget(seconds=seconds), seconds < wanted


def without_agent_at_limit(game: TurnState) -> TurnState:
    """In a game that has grown too long, a stand-in hands its seat back and an agent gives up."""
    if game.seq < MAX_AGENT_STEPS or (seat := game.actor) is None or not game.acting_agent:
        return game
    if game.players[seat].stand_in:
        return game.with_players([seat], stand_in="")
    return replace(game, forfeit=Forfeit(seat, "left"))

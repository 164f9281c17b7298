"""What pages are told about a game of turns; docs/live-games.md lists the fields."""

import time
from collections.abc import Collection, Sequence

from games.core import Json
from playground.live.clock import Clock
from playground.live.models import Status, game_url
from playground.live.state import Step
from playground.live.turns.state import TurnState

MAX_FRAME_STEPS = 40


class Frames:
    """Builds frames, and keeps the costly parts between them."""

    def __init__(self, game: TurnState) -> None:
        self._thoughts: list[Json | None] = [None] * len(game.players)
        self._board: Json = {}
        self._steps: list[Json] = []
        self._players: tuple[object, list[Json]] = None, []
        self.advance(game, [])

    @property
    def view(self) -> Json:
        view: Json = self._board["view"]
        return view

    def advance(self, game: TurnState, steps: Sequence[Step]) -> None:
        """Move on to a stored state. The next frame holds these steps. This asks the rules."""
        rules, descriptor, actor = game.rules, game.descriptor, game.actor
        if game.sealed:  # An opponent's thinking is advice too.
            steps = [step._replace(thought=None) for step in steps]
        weighed = {
            step.entry.actor: step
            for step in steps
            if step.thought and len(step.thought.candidates) > 1
        }
        for seat, step in weighed.items():
            view = descriptor.view(rules, step.before, None, step.seq - 1)
            self._thoughts[seat] = {"seq": step.seq - 1, "view": view, "decision": step.thought}
        # No page animates more, and describing them would cost more than playing them did.
        shown = steps if len(steps) <= MAX_FRAME_STEPS else []
        self._steps = [
            descriptor.describe_step(step)
            | {"view": descriptor.view(rules, step.after, step.entry, step.seq)}
            for step in shown
        ]
        acts = actor is not None and actor >= 0
        by_hand = acts and not game.players[actor or 0].program
        self._board = {
            "seq": game.seq,
            "view": self._steps[-1]["view"] if shown else game.view(),
            "actor": actor if acts else None,
            "legal": descriptor.legal(game.state) if by_hand else None,
            "thoughts": tuple(self._thoughts),
        }

    def frame(self, game: TurnState, visitors: Collection[str | None]) -> Json:
        """`visitors` are those who have the game open."""
        steps, self._steps = self._steps, []
        status = game.status
        is_over = status == Status.FINISHED
        return {
            **self._board,
            "steps": steps,
            "status": status.value,
            "players": self._describe_players(game, visitors),
            "hints": game.gives_hints,
            "paused": "class" if game.held and not is_over else game.waits_for or None,
            "awaits_return": game.awaits_return(visitors),
            "pace": game.pace,
            "clock": _clock(game.clock.at(time.monotonic())) if game.clock else None,
            "outcome": game.outcome if is_over else None,
            "forfeit": game.forfeit,
            "seed_hash": game.seed.commitment,
            "seed": game.seed.hex if is_over and not game.sealed else None,
            "practice": game.practice,
            "sealed": game.sealed,
            "rematch": game_url(game.rematch_id) if game.rematch_id else None,
        }

    def _describe_players(self, game: TurnState, visitors: Collection[str | None]) -> list[Json]:
        if self._players[0] != (basis := (game.players, visitors)):
            present = game.present_seats(visitors)
            described = [
                {
                    "name": game.descriptor.name_in_frames(player, seat),
                    "agent": player.agent or None,
                    "stand_in": player.stand_in or None,
                    "open": player.is_open,
                    "present": seat in present,
                    "allows_hints": player.allows_hints,
                    "wants_rematch": player.wants_rematch,
                }
                for seat, player in enumerate(game.players)
            ]
            self._players = basis, described
        return self._players[1]


def _clock(clock: Clock) -> Json:
    return {"remaining": clock.remaining, "delay": clock.delay_left, "running": clock.running}

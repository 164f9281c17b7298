"""What pages are told about a game; docs/live-games.md lists the fields."""

import time
from collections.abc import Collection, Sequence
from typing import Any

from django.utils.functional import lazy

from games.core import Json, TurnGame
from playground.live.clock import Clock
from playground.live.kinds import GameKind, Kind
from playground.live.models import game_url
from playground.live.state import GameState, Player, Step

MAX_FRAME_STEPS = 40

_title_for_each_viewer = lazy(Player.title, str)


def describe_step(
    kind: GameKind, rules: TurnGame[Any], step: Step, *, with_view: bool = True
) -> Json:
    actor, action = step.entry
    label = kind.label(action, step.after)
    described: Json = {"seq": step.seq, "actor": actor, "action": action, "label": label}
    if milestone := kind.milestone(step.after):
        described["milestone"] = milestone
    if with_view:
        described["view"] = rules.view(step.after)
    if step.thought:
        described["thought"] = step.thought
    return described


class Frames:
    """Builds frames, and keeps the costly parts between them."""

    def __init__(self, sitting: GameState) -> None:
        self._thoughts: list[Json | None] = [None] * len(sitting.players)
        self._board: Json = {}
        self.advance(sitting, [])

    @property
    def view(self) -> Json:
        view: Json = self._board["view"]
        return view

    def advance(self, sitting: GameState, steps: Sequence[Step]) -> list[Json]:
        """Move on to a committed sitting and describe its steps. Too slow for the event loop."""
        rules = sitting.rules
        if sitting.sealed:  # An opponent's thinking is advice too.
            steps = [step._replace(thought=None) for step in steps]
        weighed = {
            step.entry.actor: step
            for step in steps
            if step.thought and len(step.thought.candidates) > 1
        }
        for seat, step in weighed.items():
            view = rules.view(step.before)
            self._thoughts[seat] = {"seq": step.seq - 1, "view": view, "decision": step.thought}
        acts = sitting.actor is not None and sitting.actor >= 0
        by_hand = acts and not sitting.players[sitting.actor or 0].program
        self._board = {
            "seq": sitting.seq,
            "view": rules.view(sitting.state),
            "actor": sitting.actor if acts else None,
            "legal": sitting.kind.legal(sitting.state) if by_hand else None,
            "thoughts": tuple(self._thoughts),
        }
        # No page animates more, and describing them would cost more than playing them did.
        shown = steps if len(steps) <= MAX_FRAME_STEPS else []
        return [describe_step(sitting.kind, rules, step) for step in shown]

    def frame(self, sitting: GameState, steps: list[Json], present: Collection[str | None]) -> Json:
        is_held = sitting.held and not sitting.outcome
        return {
            **self._board,
            "steps": steps,
            "status": sitting.status.value,
            "players": _players(sitting, present),
            "hints": sitting.gives_hints,
            "paused": "class" if is_held else sitting.waits_for or None,
            "pace": sitting.pace,
            "clock": _clock(sitting.clock.at(time.monotonic())) if sitting.clock else None,
            "outcome": sitting.outcome,
            "forfeit": sitting.forfeit,
            "seed_hash": sitting.seed.commitment,
            "seed": sitting.revealed_seed,
            "practice": sitting.practice,
            "sealed": sitting.sealed,
            "rematch": game_url(sitting.rematch_id) if sitting.rematch_id else None,
        }


def name_in_frames(player: Player, kind: Kind, seat: int) -> object:
    """A person's own name, or a title that each viewer reads in their language."""
    if player.name and not player.agent:
        return player.name
    return _title_for_each_viewer(player, kind, seat)


def _players(sitting: GameState, present: Collection[str | None]) -> list[Json]:
    return [
        {
            "name": name_in_frames(player, sitting.kind, seat),
            "agent": player.agent or None,
            "stand_in": player.stand_in or None,
            "open": player.is_open,
            "present": bool(player.agent or player.program)
            or (not player.is_open and player.visitor_id in present),
            "allows_hints": player.allows_hints,
            "wants_rematch": player.wants_rematch,
        }
        for seat, player in enumerate(sitting.players)
    ]


def _clock(clock: Clock) -> Json:
    return {"remaining": clock.remaining, "delay": clock.delay_left, "running": clock.running}

"""Backgammon as JSON lines, always from the bot's side of the board."""

import dataclasses
from typing import Any

from django.utils.translation import gettext as _

from agents.core import Decision
from games.backgammon import BACKGAMMON, Phase, State
from games.backgammon.game import choices, move_action
from games.backgammon.position import legal_plays
from games.core import IllegalAction
from games.core.errors import quoted
from playground.bots.descriptor import LineProtocol, json_line

_SAFE_ANSWERS = {Phase.ROLL: "roll", Phase.RESIGNED: "reject"}


class Lines(LineProtocol):
    def line(self, state: State, bank: float) -> str:
        me, dice = self.seat, state.dice if state.phase is Phase.MOVE else None
        plays = legal_plays(state.position, dice) if dice else []
        owners = {None: None, me: "me", 1 - me: "opponent"}
        facts = {
            "phase": state.phase.value,
            "mine": state.sides[me],
            "theirs": state.sides[1 - me],
            "dice": dice,
            "cube": state.cube if state.rules.cube else None,
            "cube_owner": owners[state.cube_owner],
            "score": [state.score[me], state.score[1 - me]],
            "length": state.rules.length,
            "crawford": state.crawford,
            "resignation": state.resignation if state.phase is Phase.RESIGNED else None,
            "actions": list(map(move_action, plays)) or choices(state),
            "results": [{"mine": own, "theirs": other} for _steps, (own, other) in plays],
        }
        return json_line(facts, bank)

    def action(self, state: State, answer: str) -> str:
        """Resigning is not among them: an offer would wait on the opponent's clock."""
        action = answer.lower()
        if action not in choices(state) and not action.startswith("move "):
            raise IllegalAction("%s is not one of the actions", quoted(answer))
        return action

    def substitute(self, state: State) -> str:
        return _SAFE_ANSWERS.get(state.phase) or BACKGAMMON.legal_actions(state)[0]

    def forced(self, state: State) -> str | None:
        actions = BACKGAMMON.legal_actions(state)
        return actions[0] if len(actions) == 1 else None

    def sample_states(self) -> list[State]:
        rolls = ((3, 1), (6, 2), (4, 4))
        return [self._opening(1, phase=Phase.MOVE, dice=dice) for dice in rolls]

    def hard_states(self) -> list[State]:
        doubled = self._opening(5, phase=Phase.DOUBLED, turn=1 - self.seat)
        return [self._opening(5, phase=Phase.ROLL), doubled]

    def hard_advice(self) -> str:
        return _("It cannot decide on the cube, so it is fit only for matches to 1 point.")

    def legal_action(self, state: State, answer: str) -> str:
        BACKGAMMON.apply(state, action := self.action(state, answer))
        return action

    def with_details(self, state: State, thought: Decision) -> Decision:
        def hops(action: str) -> object:
            return BACKGAMMON.apply(state, action).last_play if state.phase is Phase.MOVE else ()

        candidates = tuple(
            dataclasses.replace(each, details={"steps": hops(each.action)})
            for each in thought.candidates
        )
        return dataclasses.replace(thought, candidates=candidates, details={"kind": "values"})

    def _opening(self, length: int, **fields: Any) -> State:
        start = BACKGAMMON.start(BACKGAMMON.settings({"length": length}))
        return dataclasses.replace(start, **{"turn": self.seat, **fields})

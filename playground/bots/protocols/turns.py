"""Any game of turns as JSON lines. Only its rules know what a view or an action means."""

import random
from collections.abc import Sequence
from typing import Any

from games.core import CHANCE, IllegalAction, Json, get_game
from games.core.errors import quoted
from games.core.file_game import GameFault
from games.core.time_limit import TookTooLong, time_limit
from playground.bots.descriptor import LineProtocol, json_line
from playground.bots.limits import MAX_RESULTS
from playground.classroom.formats.base import BANK_SECONDS

_SAMPLE_STEPS = 24
_RESULTS_SECONDS = 5


class Lines(LineProtocol):
    def __init__(self, game: str, seat: int) -> None:
        super().__init__(game, seat)
        self._rules = get_game(game)
        self._history: list[str] = []
        self._since = 0

    def follow(self, history: Sequence[str]) -> None:
        told, self._history = self._history, list(history)
        # A game goes back when its last moves could not be stored.
        self._since = len(told) if self._history[: len(told)] == told else 0

    def line(self, state: Any, bank: float) -> str:
        rules, actions = self._rules, list(self._rules.legal_actions(state))
        facts = {
            "seat": rules.actor(state),
            "view": rules.view(state),
            "scores": rules.scores(state),
            "actions": actions,
            "results": self._results(state, actions) if len(actions) <= MAX_RESULTS else [],
            "since": self._since,
            "history": self._history[self._since :],
        }
        return json_line(facts, bank)

    def _results(self, state: Any, actions: Sequence[str]) -> list[Json]:
        try:
            with time_limit(_RESULTS_SECONDS):
                return [self._result(self._rules.apply(state, action)) for action in actions]
        except (GameFault, TookTooLong):  # The game may never get there, so it must go on.
            return []

    def _result(self, after: Any) -> Json:
        rules, outcome = self._rules, self._rules.outcome(after)
        return {
            "view": rules.view(after),
            "scores": rules.scores(after),
            "actor": (actor := rules.actor(after)),
            "choices": 0 if actor in (None, CHANCE) else len(rules.legal_actions(after)),
            "winner": outcome.winner if outcome else None,
        }

    def action(self, state: Any, answer: str) -> str:
        """A courtesy that the rules would take, such as an undo, is not for bots."""
        if answer not in self._rules.legal_actions(state):
            raise IllegalAction("%s is not one of the actions", quoted(answer))
        return answer

    def substitute(self, state: Any) -> str:
        return self._rules.legal_actions(state)[0]

    def sample_states(self) -> list[Any]:
        return [state for state, _history in self._samples()]

    def sample_lines(self) -> list[str]:
        lines = []
        for state, history in self._samples():
            self.follow(history)
            lines.append(self.line(state, BANK_SECONDS))
        return lines

    def _samples(self) -> list[tuple[Any, list[str]]]:
        """The first two turns of a random game and a later one, each with its history."""
        rules, luck = self._rules, random.Random(0)
        state, history, turns = rules.start(rules.settings({})), list[str](), []
        while (actor := rules.actor(state)) is not None:
            if actor == CHANCE:
                outcomes, weights = zip(*rules.chance_outcomes(state), strict=True)
                [action] = luck.choices(outcomes, weights)
            else:
                turns.append((state, history))
                action = luck.choice(rules.legal_actions(state))
            if turns and len(history) >= _SAMPLE_STEPS:
                break
            state, history = rules.apply(state, action), [*history, action]
        return turns[:2] + turns[2:][-1:]

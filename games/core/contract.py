"""Tries a game's rules against the contract in docs/extending.md.

The loader does this for each file, and the tests do it for each of our games.
"""

import json
import math
import numbers
import random
import time
from collections import deque
from collections.abc import Callable, Hashable, Sequence
from pathlib import Path
from typing import Any

from games.core.errors import InputError, quoted
from games.core.file_game import GameFault
from games.core.grid_view import plain, read_grid
from games.core.protocols import CHANCE, Outcome
from games.core.state_keys import contents
from games.core.time_limit import time_limit
from games.core.user_code import describe_error, describe_moves

MAX_STEPS = 5000
MAX_CALL_SECONDS = 5
MAX_VIEW_BYTES = 50_000
MAX_ACTION_TEXT = 100
MAX_SCORE = 10**15

_FIRST_STATES = 60
_GAMES, _STEPS, _EXAMINED_STATES = 200, 6000, 600
_ACTIONS_TRIED = 10
_SECONDS = 4
_NONSENSE = "no such move"

Moves = tuple[str, ...]


class _Broken(Exception):
    def __init__(self, rule: str, moves: Moves) -> None:
        self.rule, self.moves = rule, moves


def check_contract(
    game: Any, path: Path, *, takes_other_actions: bool = False, effort: float = 1
) -> bool:
    """Return whether the game has chance, or raise a GameFault that names a broken rule.

    `path` holds the game's code. Some of our games take actions that they do not list, such as
    other spellings of a move. `effort` scales how much is played.
    """
    check = _Check(game, path, takes_other_actions, effort)
    try:
        check.run()
    except _Broken as broken:
        rule = broken.rule if broken.rule.startswith(path.name) else f"{path.name}: {broken.rule}"
        raise GameFault(f"{rule} ({describe_moves(broken.moves)})") from None
    return check.has_chance


class _Check:
    def __init__(self, game: Any, path: Path, takes_other_actions: bool, effort: float) -> None:
        self._most_steps, self._most_examined = effort * _STEPS, effort * _EXAMINED_STATES
        self._game, self._path, self._takes_other_actions = game, path, takes_other_actions
        self._luck, self._deadline = random.Random(0), time.thread_time() + _SECONDS
        self._moves: Moves = ()
        self._examined: set[Hashable] = set()
        self._seen_actions: dict[str, None] = {}
        self._steps, self.has_chance = 0, False

    def run(self) -> None:
        try:
            self._walk()
        except _Broken:
            raise
        except Exception as error:  # Something could not be compared or shown.
            rule = "states and answers must be plain data, such as tuples, texts and numbers"
            raise _Broken(f"{describe_error(error, self._path)}; {rule}", self._moves) from None

    def _walk(self) -> None:
        """Faults near the start are found first. Of later ones, the shortest is reported."""
        self._examine_first_states()
        shortest: _Broken | None = None
        for number in range(_GAMES):
            if number and (self._steps > self._most_steps or time.thread_time() > self._deadline):
                break
            try:
                self._play(len(shortest.moves) if shortest else None)
            except _Broken as broken:
                if not shortest or len(broken.moves) < len(shortest.moves):
                    shortest = broken
        if shortest:
            raise shortest

    # Walking through the game

    def _start(self) -> Any:
        self._moves = ()
        settings = self._call("settings", {})
        self._require_json("settings", settings)
        state = self._call("start", settings)
        self._require(state is not None, "start must return the first state, not None")
        return state

    def _examine_first_states(self) -> None:
        waiting: deque[tuple[Any, Moves]] = deque([(self._start(), ())])
        for _ in range(_FIRST_STATES):
            if not waiting or time.thread_time() > self._deadline:
                return
            state, self._moves = waiting.popleft()
            waiting += [(after, (*self._moves, action)) for action, after in self._examine(state)]

    def _play(self, most_moves: int | None) -> None:
        """One random game. Once enough states are examined, only its end is."""
        state, keys = self._start(), set[str]()
        while len(self._moves) != most_moves:
            actor = self._actor(state)
            has_time = (
                len(self._examined) < self._most_examined and time.thread_time() < self._deadline
            )
            if actor is None or has_time:
                self._examine(state)
            if actor is None:
                return self._replay(state)
            self._require(
                len(self._moves) < MAX_STEPS,
                f"every game must end, but random play goes on for over {MAX_STEPS:,} moves",
            )
            if actor == CHANCE and hasattr(self._game, "chance_key"):
                self._check_key(state, keys)
            actions, weights = self._choices(state, actor)
            action = self._luck.choices(actions, weights)[0]
            state = self._apply(state, action)
            self._moves, self._steps = (*self._moves, action), self._steps + 1
        return None

    def _replay(self, last: Any) -> None:
        moves, expected, state = self._moves, contents(last), self._start()
        self._moves = moves
        rule = "the same moves must always lead to the same state; keep nothing outside the state"
        for action in moves:
            state = self._call("apply", state, action, rule=rule)
        self._require(contents(state) == expected, rule)

    # The rules for one state

    def _examine(self, state: Any) -> list[tuple[str, Any]]:
        """Returns some successors, unless the state has been examined before."""
        if (before := contents(state)) in self._examined:
            return []

        def repeatably(method: str, ask: Callable[[], Any]) -> Any:
            answer = ask()
            self._require(
                contents(state) == before,
                f"{method} must not change the state that it is given; work on a copy",
            )
            self._require(
                contents(answer) == contents(ask()),
                f"{method} must give the same answer each time; leave all luck to CHANCE, "
                "and keep nothing outside the state",
            )
            return answer

        actor = repeatably("actor", lambda: self._actor(state))
        self._check_result(
            state, actor, repeatably("outcome", lambda: self._call("outcome", state))
        )
        self._check_view(self._call("view", state))
        repeatably("view", lambda: self._call("view", state))
        if actor is not None and hasattr(self._game, "evaluate"):
            self._check_guess(repeatably("evaluate", lambda: self._call("evaluate", state)))
        lister = "chance_outcomes" if actor == CHANCE else "legal_actions"
        actions, _ = repeatably(lister, lambda: self._choices(state, actor))
        successors = []
        for action in self._some(actions):
            after = repeatably(f"apply of {quoted(action)}", lambda: self._apply(state, action))  # noqa: B023
            self._require(contents(after) != before, f"{quoted(action)} must lead to a new state")
            successors.append((action, after))
        if actor is not None:
            self._check_refusals(state, actor, actions)
            self._require(
                contents(state) == before, "apply must not change a state, even to refuse"
            )
        self._examined.add(before)
        return successors

    def _actor(self, state: Any) -> int | None:
        actor: int | None = self._call("actor", state)
        seats = range(self._game.seats)
        self._require(
            actor is None or (_is_whole(actor) and actor in (CHANCE, *seats)),
            f"actor must return {', '.join(map(str, seats))}, CHANCE, or None once the game is "
            f"over, not {_shown(actor)}",
        )
        self.has_chance |= bool(actor == CHANCE)
        return actor

    def _choices(self, state: Any, actor: int | None) -> tuple[list[str], list[int] | None]:
        """The actions, and their weights if chance acts."""
        method = "chance_outcomes" if actor == CHANCE else "legal_actions"
        found, weights = self._call(method, state), None
        self._require(
            isinstance(found, list | tuple), f"{method} must return a list, not {_shown(found)}"
        )
        if actor == CHANCE:
            self._require(
                found,
                f"actor returns {CHANCE}, which is CHANCE, so chance_outcomes must list what can "
                "be drawn; seats are numbered from 0",
            )
            for each in found:
                is_pair = isinstance(each, list | tuple) and len(each) == 2
                self._require(
                    is_pair and _is_whole(each[1]) and each[1] > 0,
                    "chance_outcomes must pair each action with a whole-number weight above 0, "
                    f"as in ('6', 1), not {_shown(each)}",
                )
            found, weights = [each[0] for each in found], [each[1] for each in found]
        if actor is None:
            self._require(not found, "legal_actions must be empty once actor returns None")
        else:
            self._require(
                found, f"{method} must not be empty until actor returns None; add a pass, or end"
            )
            self._check_actions(method, found)
        return list(found), weights

    def _check_actions(self, method: str, actions: Sequence[Any]) -> None:
        listed = getattr(self._game, "actions", None) if method == "legal_actions" else None
        for each in actions:
            if isinstance(each, str) and each in self._seen_actions:
                continue
            is_text = isinstance(each, str) and each.isprintable() and each == each.strip()
            self._require(
                is_text and 0 < len(each) <= MAX_ACTION_TEXT,
                f"{method} must give each action as a text of 1 to {MAX_ACTION_TEXT} characters, "
                f"with no space around it, not {_shown(each)}",
            )
            is_listed = not isinstance(listed, list | tuple) or each in listed
            self._require(is_listed, f"actions must list every action, but lacks {quoted(each)}")
            self._seen_actions[each] = None
        self._require(len(set(actions)) == len(actions), f"{method} must list each action once")

    def _apply(self, state: Any, action: str) -> Any:
        rule = f"apply must take {quoted(action)}, which is listed as legal"
        after = self._call("apply", state, action, rule=rule)
        self._require(after is not None, "apply must return the next state, not None")
        return after

    def _check_refusals(self, state: Any, actor: int, legal: Sequence[str]) -> None:
        """A seat tries actions that are legal elsewhere. Any error will do for nonsense."""
        is_exact = actor != CHANCE and not self._takes_other_actions
        others = [each for each in self._seen_actions if each not in legal] if is_exact else []
        for action in (*self._some(others), _NONSENSE):
            rule = f"apply must raise IllegalAction for {quoted(action)}, which is not legal"
            try:
                with time_limit(MAX_CALL_SECONDS):
                    self._game.apply(state, action)
            except InputError:
                continue
            except (Exception, SystemExit) as error:
                if action == _NONSENSE:
                    continue
                rule = f"{describe_error(error, self._path)}; {rule}"
            if actor != CHANCE:
                raise _Broken(rule, self._moves)

    def _check_result(self, state: Any, actor: int | None, outcome: Any) -> None:
        self._require(
            (outcome is None) == (actor is not None),
            "outcome must give a result exactly when actor returns None, "
            f"but they give {_shown(outcome)} and {_shown(actor)}",
        )
        self._require(
            outcome is None or isinstance(outcome, Outcome),
            f"outcome must return None or Outcome(scores, winner), not {_shown(outcome)}",
        )
        if outcome:
            self._check_scores("outcome", outcome.scores)
        scores = self._call("scores", state)
        self._check_scores("scores", scores)
        if outcome:
            self._require(
                tuple(scores) == tuple(outcome.scores),
                f"scores and outcome must agree at the end, but give {scores} and {outcome.scores}",
            )
            lead = scores[0] - scores[-1]
            winners = (None, 0) if len(scores) == 1 else (int(lead < 0),) if lead else (None,)
            self._require(
                outcome.winner in winners,
                "the winner must be the seat with the higher score, or None in a draw, "
                f"but outcome gives the scores {tuple(scores)} and winner={_shown(outcome.winner)}",
            )

    def _check_scores(self, method: str, scores: Any) -> None:
        is_sound = isinstance(scores, list | tuple) and all(
            isinstance(each, numbers.Real) and abs(float(each)) <= MAX_SCORE and each % 1 == 0
            for each in scores
        )
        self._require(
            is_sound and len(scores) == self._game.seats,
            f"{method} must give one whole number as the score of each seat "
            f"(seats = {self._game.seats}), not {_shown(scores)}",
        )

    def _check_view(self, view: Any) -> None:
        size = self._require_json("view", view)
        self._require(size <= MAX_VIEW_BYTES, f"view must take at most {MAX_VIEW_BYTES:,} bytes")
        try:
            read_grid(plain(view))
        except GameFault as fault:
            raise _Broken(str(fault), self._moves) from None

    def _check_guess(self, value: Any) -> None:
        is_number = isinstance(value, numbers.Real) and not math.isnan(value)
        self._require(is_number, f"evaluate must return a number, not {_shown(value)}")

    def _check_key(self, state: Any, used: set[str]) -> None:
        key = self._call("chance_key", state)
        self._require(
            isinstance(key, tuple) and len(key) == 4,
            f"chance_key must return DrawKey(purpose, game, side, turn), not {_shown(key)}",
        )
        self._require(
            repr(key) not in used,
            f"chance_key must differ for each draw of a game, but {_shown(key)} comes twice; "
            "leave the method out, and the draws are numbered for you",
        )
        used.add(repr(key))

    # Helpers

    def _call(self, method: str, *arguments: Any, rule: str = "") -> Any:
        try:
            with time_limit(MAX_CALL_SECONDS):
                return getattr(self._game, method)(*arguments)
        except (Exception, SystemExit) as error:
            rule = rule or f"{method} must return an answer"
            raise _Broken(f"{describe_error(error, self._path)}; {rule}", self._moves) from None

    def _require(self, holds: object, rule: str) -> None:
        if not holds:
            raise _Broken(rule, self._moves)

    def _require_json(self, method: str, value: Any) -> int:
        """Returns its size."""
        self._require(isinstance(value, dict), f"{method} must return a dict, not {_shown(value)}")
        try:
            return len(json.dumps(value, allow_nan=False, ensure_ascii=False).encode())
        except (TypeError, ValueError, RecursionError) as error:
            rule = f"{method} must hold only JSON: texts, numbers, None, lists and dicts; {error}"
            raise _Broken(rule, self._moves) from None

    def _some(self, actions: list[str]) -> list[str]:
        if len(actions) <= _ACTIONS_TRIED:
            return actions
        return self._luck.sample(actions, _ACTIONS_TRIED)


def _is_whole(value: Any) -> bool:
    return isinstance(value, numbers.Integral)


def _shown(value: Any) -> str:
    text = " ".join(repr(value).split())
    return text if len(text) <= 60 else text[:60] + "…"

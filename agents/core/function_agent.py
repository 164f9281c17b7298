"""Makes an agent of one function: `choose(state)`, or `choose(state, game)` to get the rules.

The function runs in this process, so it must come from whoever started the process.
"""

import contextlib
import copy
import dataclasses
import inspect
import math
import os
import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from agents.core.agent import Budget, Candidate, Decision
from games.core import InputError, get_game, get_tick_game, tick_game_names
from games.core.errors import quoted
from games.core.file_game import FileGame
from games.core.user_code import CodeError, describe_error, read_source, run_source

Choose = Callable[..., Any]

_MOST_NAMED = 12
_STUCK_SECONDS = 3


class AgentError(CodeError):
    """The function raised an exception, or gave an answer that cannot be played."""

    code = "agent_error"


class FunctionAgent:
    """`decide` raises AgentError, and can be called again afterwards."""

    def __init__(self, game: str, choose: Choose, path: Path | None = None) -> None:
        self._game: Any = (get_tick_game if game in tick_game_names() else get_game)(game)
        self._choose, self._path = choose, path or _file_of(choose)
        rules = self._game.rules if isinstance(self._game, FileGame) else self._game
        self._extra = (rules,) if self._wants_rules() else ()

    def decide(self, state: Any, budget: Budget) -> Decision:
        game, started = self._game, time.perf_counter()
        if not (legal := getattr(game, "inputs", None) or game.legal_actions(state)):
            raise InputError("there is no move to make")
        if isinstance(game, FileGame):
            state = copy.deepcopy(game.own_state(state))  # It may hold lists.
        try:
            answer = self._choose(state, *self._extra)
            found = Decision(str(answer)) if str(answer) in legal else _read_answer(answer)
        except _NoAnswer as error:
            raise AgentError(f"{self._place()}: choose {error}") from None
        except (Exception, SystemExit) as error:
            raise AgentError(describe_error(error, self._path)) from error
        except KeyboardInterrupt as interrupt:
            if (seconds := time.perf_counter() - started) >= _STUCK_SECONDS:
                place = describe_error(interrupt, self._path)
                interrupt.add_note(f"{place}; choose had not answered for {seconds:.0f} seconds")
            raise
        for action in (found.action, *(each.action for each in found.candidates)):
            if action not in legal:
                raise AgentError(
                    f"{self._place()}: choose returned {quoted(action)}, which is no legal action "
                    f"here; choose from {_some(legal)}"
                )
        return dataclasses.replace(found, seconds=found.seconds or time.perf_counter() - started)

    def _wants_rules(self) -> bool:
        try:
            signature = inspect.signature(self._choose)
        except ValueError:  # Some built-in functions have none.
            return False
        others = list(signature.parameters.values())[1:]
        count = 2 if others and _is_for_rules(others[0]) else 1
        try:
            signature.bind(*range(count))
        except TypeError:
            raise AgentError(
                f"{self._place()}: write choose(state) or choose(state, game)"
            ) from None
        return count == 2

    def _place(self) -> str:
        code = getattr(self._choose, "__code__", None)
        is_here = code and code.co_filename == str(self._path)
        return (
            f"{self._path.name}, line {code.co_firstlineno}"
            if code and is_here
            else self._path.name
        )


def load_function(path: str | os.PathLike[str]) -> Choose:
    """Run a file and return its `choose`. It can import the modules beside it."""
    source, path = read_source(Path(path)), Path(path).resolve()
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    try:
        module = run_source(source, path)
    except (Exception, SystemExit) as error:
        raise AgentError(describe_error(error, path)) from error
    if not callable(choose := getattr(module, "choose", None)):
        raise AgentError(f"{path.name} must define a function choose(state)")
    return choose  # type: ignore[no-any-return]


class _NoAnswer(Exception):
    pass


def _is_for_rules(parameter: Any) -> bool:
    """Not the `depth` in `choose(state, depth=3)`."""
    is_positional = parameter.kind in (parameter.POSITIONAL_ONLY, parameter.POSITIONAL_OR_KEYWORD)
    return is_positional and (parameter.default is parameter.empty or parameter.name == "game")


def _file_of(choose: Choose) -> Path:
    with contextlib.suppress(TypeError):
        return Path(inspect.getfile(inspect.unwrap(getattr(choose, "func", choose))))
    return Path(getattr(getattr(type(choose).__call__, "__code__", None), "co_filename", "choose"))


def _read_answer(answer: Any) -> Decision:
    if isinstance(answer, Decision):
        candidates = tuple(map(_candidate, answer.candidates))
        return dataclasses.replace(answer, action=_action(answer.action), candidates=candidates)
    if answer is None:
        raise _NoAnswer("returned None; it must return an action, or candidates with values")
    if isinstance(answer, Candidate) or (isinstance(answer, tuple) and _is_pair(answer)):
        answer = [answer]
    if isinstance(answer, str) or not isinstance(answer, Iterable) or _is_scalar(answer):
        return Decision(_action(answer))
    options = answer.items() if isinstance(answer, Mapping) else answer
    ranked = sorted(map(_candidate, options), key=lambda each: -each.value)
    if not ranked:
        raise _NoAnswer("returned no candidates")
    return Decision(ranked[0].action, tuple(ranked), max(each.depth for each in ranked))


def _is_scalar(value: Any) -> bool:
    """As NumPy and its likes make them."""
    return getattr(value, "ndim", None) == 0


def _is_pair(option: Any) -> bool:
    is_two = isinstance(option, tuple | list) and len(option) == 2
    return is_two and not any(isinstance(each, tuple | list | Candidate) for each in option)


def _action(value: Any) -> str:
    return str(value.item() if _is_scalar(value) else value)


def _candidate(option: Any) -> Candidate:
    if _is_pair(option):
        option = Candidate(*option)
    if not isinstance(option, Candidate):
        raise _NoAnswer(f"returned {quoted(str(option))} where a pair (action, value) belongs")
    action = _action(option.action)
    try:
        value = float(option.value)
    except (TypeError, ValueError):
        value = math.nan
    if math.isnan(value):
        raise _NoAnswer(
            f"gave {quoted(action)} the value {quoted(str(option.value))}, not a number"
        )
    # JSON has no infinity, with which searches mark a win or a loss.
    return dataclasses.replace(option, action=action, value=max(-1e12, min(value, 1e12)))


def _some(actions: Sequence[str]) -> str:
    return ", ".join(map(repr, actions[:_MOST_NAMED])) + ", …" * (len(actions) > _MOST_NAMED)

"""Runs bot.py by the relay's protocol: a line in, a line out. What the bot prints stays visible."""

from __future__ import annotations

import importlib
import inspect
import json
import linecache
import numbers
import os
import random
import sys
from collections.abc import Callable, ItemsView, Iterator, Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

_MAX_CANDIDATES, _MAX_CHARACTERS, _MAX_VALUE = 32, 1900, 1e9
_COLLECTIONS = (list, tuple, set, ItemsView, Iterator)


def start(source: str, settings: str, seed: int | None = None) -> Callable[[str], str]:
    """A fresh bot with a fresh kit, as a function from a line to its answer."""
    random.seed(seed)
    sys.modules.pop("kit", None)
    kit = _importing("The game's file", lambda: importlib.import_module("kit"))
    kit.settings.update(json.loads(settings))
    bot = sys.modules["bot"] = ModuleType("bot")
    linecache.cache["bot.py"] = (len(source), None, source.splitlines(keepends=True), "bot.py")
    _importing("The bot", lambda: exec(compile(source, "bot.py", "exec"), vars(bot)))
    if not callable(getattr(bot, "choose", None)):
        raise NameError("the bot needs a function named choose")
    rules = [kit.game] if hasattr(kit, "game") and _takes_two(bot.choose) else []
    return lambda line: answer_line(bot.choose(kit.read(line), *rules))


def _importing(who: str, load: Callable[[], Any]) -> Any:
    """Pyodide would advise installing the package, which a bot cannot do."""
    try:
        return load()
    except ModuleNotFoundError as error:
        if sys.platform != "emscripten":
            raise
        message = (
            f"{who} imports {error.name}, but Python in the browser has only the standard "
            "library. To use it, run the bot on your own machine: see the Relay tab."
        )
        raise ModuleNotFoundError(message).with_traceback(error.__traceback__) from None


def _takes_two(choose: Callable[..., object]) -> bool:
    """A second parameter with a default, such as a depth, is the bot's own."""
    second = list(inspect.signature(choose).parameters.values())[1:2]
    return any(
        each.kind < each.VAR_POSITIONAL and (each.default is each.empty or each.name == "game")
        for each in second
    )


def answer_line(chosen: Any) -> str:
    """For all that `choose` may return in the arena. The best is played, except by a Decision."""
    played = ""
    if hasattr(chosen, "candidates"):
        played, chosen = str(chosen.action), list(chosen.candidates)
    pairs = chosen.items() if isinstance(chosen, Mapping) else _as_pair(chosen)
    if isinstance(pairs, tuple) and _is_candidate(pairs):
        pairs = [pairs]
    pairs = list(map(_as_pair, pairs)) if isinstance(pairs, _COLLECTIONS) else []
    if not (pairs and all(map(_is_candidate, pairs))):
        return played or str(chosen)
    ranked = sorted(pairs, key=lambda pair: -pair[1])[:_MAX_CANDIDATES]
    shown = [(str(action), _limited(value)) for action, value in ranked]
    while len(line := _json(played or str(ranked[0][0]), shown)) > _MAX_CHARACTERS and shown:
        shown.pop()
    return line


def _as_pair(option: Any) -> Any:
    """Of a Candidate. Anything else stays as it is."""
    is_candidate = hasattr(option, "action") and hasattr(option, "value")
    return (option.action, option.value) if is_candidate else option


def _is_candidate(pair: object) -> bool:
    is_pair = isinstance(pair, (list, tuple)) and len(pair) == 2
    value = pair[1] if is_pair else None  # type: ignore[index]
    return isinstance(value, numbers.Real) and value == value  # NaN has no rank.


def _limited(value: float) -> float:
    return float(f"{float(max(-_MAX_VALUE, min(value, _MAX_VALUE))):.7g}")


def _json(action: str, candidates: list[tuple[str, float]]) -> str:
    return json.dumps({"action": action, "candidates": dict(candidates)}, separators=(",", ":"))


if __name__ == "__main__":
    answers, sys.stdout = sys.stdout, sys.stderr
    text = Path(__file__).with_name("bot.py").read_text("utf-8-sig")
    answer = start(text, os.environ.get("PLAYGROUND_SETTINGS", "{}"))
    for asked in sys.stdin.buffer:
        answers.buffer.write(f"{answer(asked.decode())}\n".encode(errors="replace"))
        answers.flush()

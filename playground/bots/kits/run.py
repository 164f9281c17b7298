"""Runs bot.py by the relay's protocol: a line in, a line out. What the bot prints stays visible."""

import importlib
import json
import linecache
import os
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType


def start(source: str, settings: str) -> Callable[[str], str]:
    """A fresh bot with a fresh kit, as a function from a line to its answer."""
    sys.modules.pop("kit", None)
    kit = importlib.import_module("kit")
    kit.settings.update(json.loads(settings))
    bot = sys.modules["bot"] = ModuleType("bot")
    linecache.cache["bot.py"] = (len(source), None, source.splitlines(keepends=True), "bot.py")
    exec(compile(source, "bot.py", "exec"), vars(bot))
    if not callable(getattr(bot, "choose", None)):
        raise NameError("the bot needs a function named choose")
    return lambda line: str(bot.choose(kit.read(line)))


if __name__ == "__main__":
    answers, sys.stdout = sys.stdout, sys.stderr
    text = Path(__file__).with_name("bot.py").read_text("utf-8-sig")
    answer = start(text, os.environ.get("PLAYGROUND_SETTINGS", "{}"))
    for asked in sys.stdin:
        print(answer(asked), file=answers, flush=True)

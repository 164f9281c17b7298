"""The web site and the `playground` command, and two calls that let a function of yours play."""

import importlib

_CALLS = ("play_against", "join_class")


def __getattr__(name: str) -> object:
    """They load on first use, since every command imports this package."""
    if name not in _CALLS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module("playground.bots.functions.calls"), name)


def __dir__() -> list[str]:
    return [*globals(), *_CALLS]

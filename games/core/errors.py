"""Refusals of bad input. Each message is one line that names the cause."""


class InputError(ValueError):
    """Input that a person can correct. `code` is the stable name that programs see."""

    code = "invalid"


class MalformedAction(InputError):
    """Text that is no action of this game."""

    code = "malformed"


class IllegalAction(InputError):
    """A well-formed action that the rules forbid in this state."""

    code = "illegal"


class InvalidSettings(InputError):
    """Settings that the game cannot be played with."""

    code = "settings"


def quoted(text: str, limit: int = 40) -> str:
    """Quote someone's input for a message: short, on one line, without control characters."""
    return repr(text if len(text) <= limit else text[:limit] + "…")

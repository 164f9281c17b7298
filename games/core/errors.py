"""Refusals of bad input. Each message is one line that names the cause."""

from __future__ import annotations

from typing import Any

from games.core.phrases import Phrase


class InputError(ValueError):
    """Input that a person can correct. `code` is the stable name that programs see.

    Takes a sentence, a template with its parameters, or a `Phrase`. `str()` gives English.
    """

    code = "invalid"

    def __init__(self, template: str = "", /, *values: object, **named: object) -> None:
        if values or named or not isinstance(template, Phrase):
            template = Phrase(template, *values, **named)
        super().__init__(template)

    @property
    def phrase(self) -> Phrase:
        """The message, ready to be translated. A subclass may word it in its own `__str__`."""
        given, english = next(iter(self.args), None), str(self)
        return given if isinstance(given, Phrase) and given == english else Phrase(english)

    def __reduce__(self) -> tuple[Any, ...]:
        # Unpickling must not call __init__, whose arguments differ among subclasses.
        return ValueError.__new__, (type(self), *self.args), vars(self)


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

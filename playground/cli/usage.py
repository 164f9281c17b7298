"""Names a refused option with its whole range and its value, where Typer quotes Pydantic."""

from typing import Any

import typer

from games.core.errors import quoted


def in_plain_words(error: typer.TyperException) -> str:
    option: Any = getattr(error, "param", None)
    cause: Any = error.__cause__
    if option is None or not hasattr(cause, "errors"):
        return error.format_message()
    name, fault = max(option.opts, key=len), cause.errors()[0]
    if reason := fault.get("ctx", {}).get("error"):  # Such as a word that is none of the choices.
        return f"{name}: {reason}"
    if not cause.title.endswith(("int", "float")):
        return error.format_message()
    allowed = "a whole number" if cause.title.endswith("int") else "a number"
    least, most = option.min, option.max
    if least is not None:
        allowed += f" of at least {least}" if most is None else f" from {least} to {most}"
    elif most is not None:
        allowed += f" up to {most}"
    return f"{name} must be {allowed}, not {quoted(str(fault['input']))}"

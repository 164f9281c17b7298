from typing import NamedTuple


class Found(NamedTuple):
    """A message in a source file."""

    text: str
    plural: str | None = None
    context: str | None = None


def from_call(function: str, arguments: list[str]) -> Found | None:
    """`arguments` are the call's leading literals."""
    fields = _FIELDS[function.removesuffix("_lazy").removesuffix("_noop")]
    if len(arguments) < len(fields):
        return None
    return Found(**dict(zip(fields, arguments, strict=False)))


_FIELDS = {
    "_": ("text",),
    "translate": ("text",),
    "gettext": ("text",),
    "ngettext": ("text", "plural"),
    "pgettext": ("context", "text"),
    "npgettext": ("context", "text", "plural"),
}
FUNCTIONS = {name + ending for name in _FIELDS for ending in ("", "_lazy", "_noop")}

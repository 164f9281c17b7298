"""Numbers inside sentences."""

from django.utils.formats import get_format


def decimal(value: float, specification: str) -> str:
    """As `format` writes it, with the active language's decimal sign."""
    return format(value, specification).replace(".", get_format("DECIMAL_SEPARATOR"))

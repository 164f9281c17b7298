"""Random IDs, and codes that people read off a screen and type."""

import re
import secrets
import unicodedata

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("OIL", "011")


def new_id() -> str:
    """80 random bits: whoever knows a game's address may watch it."""
    return secrets.token_hex(10)


def new_code(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _place in range(length))


def read_code(typed: str) -> str:
    """The code that was meant, however it was spaced, cased or misread."""
    return (
        re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed)).upper().translate(_LOOK_ALIKES)
    )


def grouped(code: str, size: int = 4) -> str:
    return "-".join(code[start : start + size] for start in range(0, len(code), size))

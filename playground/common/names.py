"""The characters that a person's name may hold. Commands use this without Django."""

import re
import unicodedata

MAX_NAME = 40
MAX_IDENTIFIER = 254  # The longest email address.
_JOINERS = "\u200c\u200d"  # Invisible, but Persian, Indic scripts and emoji need them.
# Accents, joiners, variation selectors, spaces, and letters that print as nothing.
UNSEEN = re.compile(
    "[\\s\u0300-\u036f\u200c-\u200f\ufe00-\ufe0f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0]"
)


def printable(typed: str) -> str:
    """On one line, without control characters or text-direction overrides."""
    if not (kept := " ".join(typed.split())).isprintable():
        kept = "".join(
            character
            for character in kept
            if character in _JOINERS or unicodedata.category(character) not in ("Cc", "Cf", "Cs")
        )
    return unicodedata.normalize("NFC", " ".join(kept.split())).strip(" " + _JOINERS)

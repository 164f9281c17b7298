"""Teachers' own host keys. The functions for the operator raise InputError."""

import hashlib
import unicodedata

from django.db import IntegrityError, transaction

from games.core import InputError
from playground.common.ids import grouped, new_code, read_code
from playground.visitors.models import MAX_TEACHER_NAME, HostKey

# 80 random bits are past guessing, so a fast hash hides them as well as a slow one.
_KEY_LENGTH = 16


def add_key(name: str) -> str:
    """Gives the key, which cannot be read again."""
    name, key = _clean(name), new_code(_KEY_LENGTH)
    try:
        with transaction.atomic():
            HostKey.objects.create(name=name, digest=digest_of(key))
    except IntegrityError:
        raise InputError(f"{name} has a key already; revoke it to make a new one") from None
    return grouped(key)


def revoke_key(name: str) -> None:
    name = _clean(name)
    if not HostKey.objects.filter(name=name).delete()[0]:
        raise InputError(f"{name} has no key; `playground host-keys list` shows who has one")


def digest_of(typed: str) -> str:
    return hashlib.sha256(read_code(typed).encode()).hexdigest()


def is_valid(digest: str) -> bool:
    return HostKey.objects.filter(digest=digest).exists()


def _clean(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if not 0 < len(name) <= MAX_TEACHER_NAME:
        raise InputError(f"a teacher's name has 1 to {MAX_TEACHER_NAME} characters")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise InputError("a teacher's name must be text, without control characters")
    return name

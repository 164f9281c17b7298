"""Seeded chance that anyone can recompute; docs/formats.md specifies it."""

from __future__ import annotations

import hashlib
import hmac
import re
import secrets
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from games.core.errors import InputError

if TYPE_CHECKING:  # Bots run this file on Python 3.9.
    from typing import Self

_SEED_BYTES = 32
_WORD_BITS = 256
MAX_SEED_TEXT = 200


class DrawKey(NamedTuple):
    """Names one draw. Equal seeds and keys give equal draws."""

    purpose: str
    game: int
    side: int
    turn: int


@dataclass(frozen=True)
class Seed:
    """The 256 bits behind all chance in a game. States and agents never hold one."""

    secret: bytes = field(repr=False)

    @classmethod
    def random(cls) -> Self:
        return cls(secrets.token_bytes(_SEED_BYTES))

    @classmethod
    def from_text(cls, text: str) -> Self:
        """Read a revealed seed (64 hex digits), a number (decimal or 0x…) or any phrase."""
        text = unicodedata.normalize("NFC", text.strip())
        if not 0 < len(text) <= MAX_SEED_TEXT:
            raise InputError(
                "a seed has 1 to %(most)s characters, not %(count)s",
                most=MAX_SEED_TEXT,
                count=len(text),
            )
        if re.fullmatch(r"(0[xX][0-9a-fA-F]{1,64}|[0-9a-fA-F]{64})", text):
            return cls(int(text, 16).to_bytes(_SEED_BYTES))
        if re.fullmatch(r"[0-9]{1,63}", text):
            return cls(int(text).to_bytes(_SEED_BYTES))
        return cls(hashlib.sha256(text.encode(errors="replace")).digest())

    @property
    def hex(self) -> str:
        return self.secret.hex()

    @property
    def commitment(self) -> str:
        """Shown before play, so that the seed cannot be swapped afterwards."""
        return hashlib.sha256(self.secret).hexdigest()

    @property
    def for_agents(self) -> int:
        """A number for an agent's own luck. It is public, so it tells nothing of the draws."""
        return int(self.commitment[:7], 16)

    def word(self, key: DrawKey) -> int:
        """256 random bits for this key."""
        return int.from_bytes(self._digest(key))

    def child(self, number: int) -> Self:
        """An independent seed for game `number` of a series. It reveals nothing of this one."""
        return type(self)(self._digest(DrawKey("series", number, 0, 0)))

    def pick(self, key: DrawKey, outcomes: Sequence[tuple[str, int]]) -> str:
        """Choose among weighted outcomes.

        The word is scaled, not divided with remainder, so a draw lands at the same fraction
        of the list however long the list is.
        """
        ticket = self.word(key) * sum(weight for _, weight in outcomes) >> _WORD_BITS
        for outcome, weight in outcomes:
            ticket -= weight
            if ticket < 0:
                return outcome
        raise ValueError("chance has no outcome to pick")

    def _digest(self, key: DrawKey) -> bytes:
        message = f"{key.purpose}:{key.game}:{key.side}:{key.turn}"
        # Unlike hmac.digest, this keeps the GIL, which a busy server is slow to give back.
        return hmac.new(self.secret, message.encode(), "sha256").digest()

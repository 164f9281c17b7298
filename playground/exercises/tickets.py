"""A ticket ties a check's answers to the cases that one solver was sent. Nothing is stored."""

import secrets

from django.core import signing
from django.utils.crypto import salted_hmac

from playground.bots.sources import owner_key
from playground.common.errors import Refusal
from playground.exercises.exercise import Exercise
from playground.exercises.solvers import Solver

VALID_SECONDS = 15 * 60


def new_ticket(solver: Solver, exercise: Exercise) -> str:
    return _signer(solver, exercise).sign(secrets.token_hex(8))


def seed_of(ticket: str, solver: Solver, exercise: Exercise) -> str:
    """The ticket does not give it away. Raises Refusal."""
    try:
        nonce = _signer(solver, exercise).unsign(ticket, max_age=VALID_SECONDS)
    except signing.BadSignature:
        raise Refusal("stale", "These cases are too old, or not yours. Check again.") from None
    return salted_hmac(f"seed {_salt(solver, exercise)}", nonce, algorithm="sha256").hexdigest()[
        :16
    ]


def _signer(solver: Solver, exercise: Exercise) -> signing.TimestampSigner:
    return signing.TimestampSigner(salt=_salt(solver, exercise))


def _salt(solver: Solver, exercise: Exercise) -> str:
    return f"exercise {exercise.name} {owner_key(solver.visitor, solver.student)}"

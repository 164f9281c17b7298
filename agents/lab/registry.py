"""The lab's learners by name, in the order of its first page."""

import functools
import pkgutil

from agents.lab.subject import Subject
from games.core import InputError
from games.core.errors import quoted

_SUBJECTS = (
    "td_gammon:SUBJECT",
    "twenty48:SUBJECT",
    "cartpole:ASE_ACE",
    "cartpole:ANDERSON",
    "checkers:SUBJECT",
    "klent:SUBJECT",
)


def all_subjects() -> list[Subject]:
    return list(_subjects().values())


def get_subject(name: str) -> Subject:
    if name not in _subjects():
        known = ", ".join(_subjects())
        raise InputError(
            "the lab has no learner %(name)s; choose from %(known)s", name=quoted(name), known=known
        )
    return _subjects()[name]


@functools.cache
def _subjects() -> dict[str, Subject]:
    subjects = (pkgutil.resolve_name(f"agents.lab.subjects.{name}") for name in _SUBJECTS)
    return {subject.name: subject for subject in subjects}

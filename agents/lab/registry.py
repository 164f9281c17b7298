"""The lab's learners by name, in the order of its first page."""

import functools
import importlib

from agents.lab.subject import Subject
from games.core import InputError
from games.core.errors import quoted

# Modules in `subjects`, each with a SUBJECT.
_MODULES = ("td_gammon", "twenty48", "ase_ace", "anderson", "samuel", "klent")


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
    modules = (importlib.import_module(f"agents.lab.subjects.{name}") for name in _MODULES)
    return {module.SUBJECT.name: module.SUBJECT for module in modules}

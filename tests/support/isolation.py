"""Keeps what one test changes in its process from the tests that come after it."""

import contextlib
import os
import sys
from unittest import mock

from django.conf import settings
from django.utils import timezone, translation

from games.core import game_names
from games.core.registry import GAMES


@contextlib.contextmanager
def isolated():
    """Begins in English, and undoes changes to settings, variables, paths and the list of games."""
    translation.deactivate()  # Django's test client leaves its last request's language active.
    timezone.deactivate()
    game_names()  # The list is filled on first use, and only once.
    with (
        _same_settings(),
        _same_environment(),
        contextlib.chdir(os.curdir),
        mock.patch.object(sys, "path", sys.path.copy()),
        mock.patch.dict(GAMES),
    ):
        try:
            yield
        finally:
            translation.deactivate()  # For the fixtures of the next file, which come first.


@contextlib.contextmanager
def _same_settings():
    """The site itself changes some, when it lets phones join."""
    before = {name: getattr(settings, name) for name in ("LAN", "ALLOWED_HOSTS", "HOST_NAMES")}
    try:
        yield
    finally:
        for name, value in before.items():
            setattr(settings, name, value)


@contextlib.contextmanager
def _same_environment():
    """`patch.dict` would empty it for a moment, while a fixture's threads may be reading it."""
    before = dict(os.environ)
    try:
        yield
    finally:
        for name in os.environ.keys() - before.keys():
            del os.environ[name]
        os.environ.update(before.items() - os.environ.items())

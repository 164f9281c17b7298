#!/usr/bin/env python
"""Django's management commands, such as `python manage.py runserver`."""

import importlib.util
import os
import sys

if __name__ == "__main__":
    if importlib.util.find_spec("daphne") is None:
        from run import run_in_environment

        run_in_environment([__file__, *sys.argv[1:]])
    from django.core.management import execute_from_command_line

    from playground.server.loop import install_reactor

    install_reactor()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "playground.server.settings")
    execute_from_command_line()

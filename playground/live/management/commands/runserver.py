from typing import Any

from daphne.management.commands.runserver import Command as DaphneCommand
from django.core.management import CommandError

from games.core import InputError


class Command(DaphneCommand):  # type: ignore[misc]
    def check_migrations(self) -> None:
        """Nothing to warn of: loading the application migrates."""

    def get_application(self, options: dict[str, Any]) -> Any:
        try:
            return super().get_application(options)
        except InputError as error:
            raise CommandError(error) from None

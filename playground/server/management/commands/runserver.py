from typing import Any

from daphne.management.commands.runserver import Command as DaphneCommand
from django.conf import settings
from django.core.management import CommandError

from games.core import InputError
from playground.common.network import LOOPBACK, is_loopback
from playground.server.connections import check_port
from playground.server.lan import accept_other_machines
from playground.server.serving import SiteServer


class Command(DaphneCommand):  # type: ignore[misc]
    def check_migrations(self) -> None:
        """Nothing to warn of: loading the application migrates."""

    def get_application(self, options: dict[str, Any]) -> Any:
        try:
            check_port(self.addr, int(self.port))
            return super().get_application(options)
        except InputError as error:
            raise CommandError(error) from None

    def server_cls(self, application: Any, **options: Any) -> SiteServer:
        """The same server as `playground` runs."""
        if not is_loopback(self.addr):
            accept_other_machines()
        is_fixed = self.addr != LOOPBACK
        return SiteServer(
            application, self.addr, int(self.port), self._show_key, is_fixed=is_fixed, **options
        )

    def _show_key(self, _port: int) -> None:
        if not (settings.DATABASE_URL or settings.PUBLIC_URL):
            self.stdout.write(f"Host key: {settings.HOST_KEY}")

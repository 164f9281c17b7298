from typing import Any

from django.apps import AppConfig
from django.db import connections
from django.db.models.signals import post_migrate, pre_migrate


class StorageConfig(AppConfig):
    name = "playground.storage"

    def ready(self) -> None:
        # Altering a SQLite table copies it, and the copy would use deleted rows' ids again.
        pre_migrate.connect(self._note_last_ids, sender=self)
        post_migrate.connect(self._restore_last_ids, sender=self)

    def _note_last_ids(self, using: str, **_signal: Any) -> None:
        self._last_ids: list[tuple[int, str]] = []
        connection = connections[using]
        if connection.vendor == "sqlite" and connection.introspection.table_names():
            with connection.cursor() as cursor:
                self._last_ids = cursor.execute("SELECT seq, name FROM sqlite_sequence").fetchall()

    def _restore_last_ids(self, using: str, **_signal: Any) -> None:
        with connections[using].cursor() as cursor:
            for last in vars(self).pop("_last_ids", ()):  # A flush sends only this signal.
                cursor.execute(
                    "UPDATE sqlite_sequence SET seq = max(seq, %s) WHERE name = %s", last
                )

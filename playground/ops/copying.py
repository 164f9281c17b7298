"""Copies every table and file of an SQLite site into PostgreSQL, and reads them back."""

import hashlib
import itertools
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path
from typing import Any

from django.apps import apps
from django.db import connection, connections, models
from django.db.models.functions import Cast

from games.core import InputError
from playground.storage.files import DatabaseStore, FolderStore, pieces_of
from playground.storage.models import StoredFile

Row = tuple[Any, ...]

_BATCH_ROWS = 500
_PASSING_APPS = {"cluster"}  # Leases name processes, and those have ended.
_STORE_FOLDERS = ("lab", "pyodide")
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_MAYBE_UNSTORABLE_IN_JSON = re.compile(r"\\u(0000|d[89a-f])", re.IGNORECASE)


@dataclass
class Moved:
    rows: dict[str, int] = field(default_factory=dict)  # by table
    files: int = 0
    mended: list[str] = field(default_factory=list)  # values that lost a NUL or half a character


def copy_site(alias: str, folder: Path) -> Moved:
    """From that connection and data folder. Call it in a transaction. Raises InputError."""
    moved, store = Moved(), DatabaseStore(folder / "cache")
    tables = [
        _Table(model, alias)
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed
        and not model._meta.proxy
        and model._meta.app_label not in _PASSING_APPS
    ]
    for table in tables:
        table.require_empty()
    # In any order, since foreign keys are checked last.
    for table in tables:
        if count := table.copy(moved.mended):
            moved.rows[table.name] = count
    for name in _STORE_FOLDERS:
        moved.files += _copy_files(FolderStore(folder), store, name)
    connection.check_constraints()
    for table in tables:
        table.finish()
    return moved


class _Table:
    def __init__(self, model: type[models.Model], alias: str) -> None:
        self._model, self._alias, self.name = model, alias, model._meta.db_table
        self._quoted = connection.ops.quote_name(self.name)
        # The key comes first in a row.
        self._fields = sorted(model._meta.local_concrete_fields, key=lambda f: not f.primary_key)
        # JSON travels as text, which tells its null from the column's.
        self._columns = [
            Cast(each.attname, models.TextField()) if _is_json(each) else each.attname
            for each in self._fields
        ]

    def require_empty(self) -> None:
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {self._quoted} IN EXCLUSIVE MODE")
        if self._model._base_manager.exists():
            raise InputError(
                f"the database in DATABASE_URL has data already, in {self.name}; use an empty one"
            )

    def copy(self, mended: list[str]) -> int:
        count = 0
        for batch in self._batches():
            rows = [self._fit(row, mended) for row in batch]
            self._write(rows)
            self._verify(rows)
            count += len(rows)
        counts = {self._model._base_manager.using(db).count() for db in (self._alias, "default")}
        if counts != {count}:
            raise InputError(f"nothing was moved: the copy of {self.name} lacks rows")
        return count

    def finish(self) -> None:
        """New rows get numbers that none ever had, and the planner learns the table's size."""
        key = self._fields[0]
        with connections[self._alias].cursor() as source:
            source.execute("SELECT seq FROM sqlite_sequence WHERE name = %s", [self.name])
            ever = source.fetchone()
        with connection.cursor() as cursor:
            if isinstance(key, models.AutoField):
                last = f"(SELECT max({_column(key)}) FROM {self._quoted})"
                cursor.execute(
                    "SELECT setval(pg_get_serial_sequence(%s, %s), "
                    f"greatest(%s, {last}) + 1, false)",
                    [self.name, key.column, ever[0] if ever else 0],
                )
            cursor.execute(f"ANALYZE {self._quoted}")

    def _batches(self) -> Iterator[list[Row]]:
        stored = self._model._base_manager.using(self._alias).order_by()
        rows = stored.values_list(*self._columns).iterator(_BATCH_ROWS)
        while batch := list(itertools.islice(rows, _BATCH_ROWS)):
            yield batch

    def _fit(self, row: Row, mended: list[str]) -> Row:
        fitted = tuple(map(_storable, self._fields, row))
        for each, old, new in zip(self._fields, row, fitted, strict=True):
            if old != new:
                mended.append(f"{self.name}.{each.column} of row {row[0]}")
            if isinstance(each, models.CharField) and 0 < (each.max_length or 0) < len(new or ""):
                raise InputError(
                    f"nothing was moved: {self.name}.{each.column} of row {row[0]} "
                    f"has more than {each.max_length} characters"
                )
        return fitted

    def _write(self, rows: list[Row]) -> None:
        names = ", ".join(map(_column, self._fields))
        with (
            connection.cursor() as cursor,
            connection.wrap_database_errors,
            cursor.copy(f"COPY {self._quoted} ({names}) FROM STDIN") as copy,
        ):
            for row in rows:
                copy.write_row(row)

    def _verify(self, rows: list[Row]) -> None:
        stored = self._model._base_manager.filter(pk__in=[row[0] for row in rows])
        copies = {row[0]: self._meaning(row) for row in stored.values_list(*self._columns)}
        for row in rows:
            if copies.get(row[0]) != self._meaning(row):
                raise InputError(f"nothing was moved: the copy of {self.name} {row[0]} differs")

    def _meaning(self, row: Row) -> list[Any]:
        """PostgreSQL orders JSON's keys and spells its numbers in its own way."""
        return [
            [json.loads(value, parse_float=Decimal)] if _is_json(each) and value else value
            for each, value in zip(self._fields, row, strict=True)
        ]


def _column(column: "models.Field[Any, Any]") -> str:
    return connection.ops.quote_name(str(column.column))


def _is_json(column: "models.Field[Any, Any]") -> bool:
    return isinstance(column, models.JSONField)


def _storable(column: "models.Field[Any, Any]", value: Any) -> Any:
    if not isinstance(value, str):
        return value
    if not _is_json(column):
        return _mend(value)
    if not _MAYBE_UNSTORABLE_IN_JSON.search(value):
        return value
    old = json.loads(value)
    return value if (new := _mend(old)) == old else json.dumps(new)


def _mend(value: Any) -> Any:
    match value:
        case str():
            return _UNSTORABLE.sub("\ufffd", value)
        case list():
            return [_mend(each) for each in value]
        case dict():
            return {_mend(key): _mend(each) for key, each in value.items()}
    return value


def _copy_files(source: FolderStore, target: DatabaseStore, folder: str) -> int:
    # Locks and half-written files have other endings.
    entries = [each for each in source.list_files(folder) if each.name.endswith((".npz", ".gz"))]
    for entry in entries:
        target.put(entry.name, source.path(entry.name))
        stored, digest = StoredFile.objects.filter(name=entry.name), hashlib.sha256()
        stored.update(used=entry.used)
        for piece in pieces_of(copy := stored.get()):
            digest.update(piece)
        if (digest.hexdigest(), copy.size) != (copy.digest, entry.size):
            raise InputError(f"nothing was moved: the copy of {entry.name} differs")
    return len(entries)

"""What the database holds, read in plain SQL so that no code of the site vouches for itself."""

import contextlib
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import msgspec

from games.core import Json
from playground.bench.deployment import Deployment

# For each table: its plain columns, and those that hold JSON.
_TABLES = {
    "games": ("live_game", "id kind rules_version seed seq status", "settings scores forfeit"),
    "seats": ("live_seat", "game_id number agent", ""),
    "chunks": ("live_logchunk", "game_id after", "entries"),
    "students": ("classroom_student", "id room_id name", ""),
    "activities": ("classroom_activity", "id room_id format game", "options progress"),
    "entrants": ("classroom_entrant", "id activity_id student_id", "answers"),
    "bouts": ("classroom_bout", "activity_id round first_id second_id game_id", "result"),
    "jobs": ("jobs_job", "id state run", "result"),
}


@dataclass
class Stored:
    games: list[Json]
    seats: list[Json]
    chunks: list[Json]
    students: list[Json]
    activities: list[Json]
    entrants: list[Json]
    bouts: list[Json]
    jobs: list[Json]

    def names_in(self, activity: int) -> dict[int, str]:
        """Of its entrants, by their ids."""
        names = {student["id"]: student["name"] for student in self.students}
        entrants = (each for each in self.entrants if each["activity_id"] == activity)
        return {each["id"]: names[each["student_id"]] for each in entrants}


@contextlib.contextmanager
def database_of(site: Deployment) -> Iterator[Any]:
    env = site.servers[0].env
    connection: Any
    if "DATABASE_URL" in env:
        import psycopg

        connection = psycopg.connect(env["DATABASE_URL"], autocommit=True, connect_timeout=5)
    else:
        connection = sqlite3.connect(f"{env['PLAYGROUND_DATA_DIR']}/playground.sqlite3", timeout=20)
    with contextlib.closing(connection):
        yield connection


def read_stored(site: Deployment) -> Stored:
    with database_of(site) as database:
        is_sqlite = isinstance(database, sqlite3.Connection)
        database.execute("BEGIN" if is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        return Stored(**{name: _rows(database, *table) for name, table in _TABLES.items()})


def _rows(database: Any, table: str, plain: str, nested: str) -> list[Json]:
    columns = [f'"{name}"' for name in plain.split()]
    columns += [f"CAST({name} AS text)" for name in nested.split()]
    rows = []
    for values in database.execute(f"SELECT {', '.join(columns)} FROM {table} ORDER BY id"):
        row = dict(zip(f"{plain} {nested}".split(), values, strict=True))
        rows.append(
            row | {name: msgspec.json.decode(row[name] or "null") for name in nested.split()}
        )
    return rows

"""What is acknowledged has reached the disk."""

import contextlib
import os
import sqlite3

from playground.common.databases import sqlite_database
from playground.storage.files import FolderStore

FULL = 2


def test_sqlite_syncs_every_commit_fully(tmp_path):
    described = sqlite_database(tmp_path)
    with contextlib.closing(sqlite3.connect(described["NAME"])) as database:
        database.executescript("PRAGMA synchronous=OFF;" + described["OPTIONS"]["init_command"])
        assert database.execute("PRAGMA synchronous").fetchone() == (FULL,)
        assert database.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_a_file_is_synced_before_it_gets_its_name_and_its_folders_after(tmp_path, monkeypatch):
    draft, path, synced = tmp_path / "draft", tmp_path / "lab" / "run" / "file", []
    draft.write_bytes(b"weights")
    monkeypatch.setattr(
        os, "fsync", lambda file: synced.append((os.fstat(file).st_ino, path.exists()))
    )
    FolderStore(tmp_path).put("lab/run/file", draft)
    folders = [(folder.stat().st_ino, True) for folder in path.parents[:3]]
    assert synced == [(path.stat().st_ino, False), *folders]

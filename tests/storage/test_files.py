"""Both stores keep one contract. test_moving.py uses the database's on PostgreSQL."""

import os
import random

import pytest
from django.db import transaction

from playground.bots import pyodide
from playground.storage import files
from playground.storage.files import temporary_file
from playground.storage.models import Piece

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def folder(settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(files, "_PIECE_BYTES", 100)


@pytest.fixture(params=["", "postgres://"], ids=["folder", "database"])
def store(request, settings):
    settings.DATABASE_URL = request.param
    return files.file_store()


def put(store, name, content):
    with temporary_file() as path:
        path.write_bytes(content)
        store.put(name, path)


@pytest.mark.parametrize("size", [0, 100, 251])
def test_a_file_comes_back_as_it_was_last_put(store, size, tmp_path):
    put(store, "lab/a", b"old")
    store.copy("lab/a", "lab/b")
    put(store, "lab/a", content := random.Random(size).randbytes(size))
    assert [store.path(name).read_bytes() for name in ("lab/a", "lab/b")] == [content, b"old"]
    assert sorted(entry[:2] for entry in store.list_files("lab")) == [("lab/a", size), ("lab/b", 3)]
    assert not list((tmp_path / "drafts").iterdir())


def test_removing_takes_a_folder_but_not_its_namesakes_and_can_be_rolled_back(store):
    for name in ("runs/1/a", "runs/12/a"):
        put(store, name, b"x")
    with transaction.atomic():
        store.remove("runs/12")
        transaction.set_rollback(True)
    store.remove("runs/1")
    assert [entry.name for entry in store.list_files("runs")] == ["runs/12/a"]
    assert not (store.has("runs/1/a") or store.path("runs/1/a").exists())
    assert Piece.objects.count() <= 1


def test_the_cache_drops_its_oldest_copies_and_replaces_a_torn_one(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "CACHE_BYTES", 250)
    store, paths = files.DatabaseStore(tmp_path / "cache"), []
    for age, name in enumerate("abc"):
        put(store, name, name.encode() * 100)
        paths.append(store.path(name))
        os.utime(paths[-1], (age, age))
    assert [path.exists() for path in paths] == [False, True, True]
    paths[1].write_bytes(b"b")
    assert [store.path(name).read_bytes() for name in "ba"] == [b"b" * 100, b"a" * 100]


def test_pyodide_from_one_server_reaches_the_others(tmp_path, settings, monkeypatch):
    settings.DATABASE_URL = "postgres://"
    monkeypatch.setenv("DATABASE_URL", settings.DATABASE_URL)
    monkeypatch.setattr(pyodide, "_verified", lambda _source, name: name.encode())
    assert not pyodide.is_installed(tmp_path)
    pyodide.install(first := tmp_path / "first", "")
    assert pyodide.is_installed(tmp_path)
    copies = [pyodide.stored(data, "pyodide.js").read_bytes() for data in (first, tmp_path)]
    assert copies[0] == copies[1]

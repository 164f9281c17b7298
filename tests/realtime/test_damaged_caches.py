"""The server mends its caches, and says so when it cannot load an agent."""

import gettext
import gzip
import json
import os
import shutil

import pytest
from django.contrib.staticfiles import finders
from django.test import RequestFactory

from agents.core import registry
from games.core.checksums import CacheEntry
from playground.bots import pyodide
from playground.common.languages.compiling import compiled_locales
from playground.realtime import warmup
from playground.server import home
from playground.storage import startup
from playground.storage.files import DatabaseStore
from tests.support.coach import eventually


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYGROUND_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(warmup, "_warm_ups", {})
    monkeypatch.setattr(warmup, "_exempt_from_collection", lambda: None)
    return tmp_path / "cache"


def test_damaged_kernels_are_compiled_outside_the_server(cache):
    assert warmup.WarmUp("a game without agents").compile()
    [marker] = cache.rglob("*.compiled")
    marker.write_text("from before the damage")
    (kernel := marker.parent / "rules.step-1.nbc").write_text("whole")
    CacheEntry(marker.parent, "rules.step-").seal()
    kernel.write_text("who")

    assert warmup.WarmUp("a game without agents").compile()
    assert (kernel.exists(), marker.read_text()) == (False, "")


def test_the_health_check_fails_until_a_broken_agent_loads(cache, monkeypatch):
    (weights := cache.parent / "weights").write_text("{")
    monkeypatch.setattr(
        registry, "warm_up_steps", lambda _: [lambda: json.loads(weights.read_text())]
    )
    monkeypatch.setattr(warmup, "_RETRY_SECONDS", 0)

    def health():
        return home.health(RequestFactory().get("/healthz"))

    assert health().status_code == 200
    warmup.warm_up("sample").load()
    broken = health()
    assert (broken.status_code, json.loads(broken.content)) == (503, {"broken_agents": ["sample"]})
    weights.write_text("{}")
    eventually(lambda: health().status_code == 200)


@pytest.mark.parametrize("damage", [b"", b"garbled", None])
def test_a_damaged_catalogue_is_compiled_again(cache, damage):
    source = cache.parent / "locale/de/LC_MESSAGES/django.po"
    source.parent.mkdir(parents=True)
    source.write_text('msgid "Room %s"\nmsgstr "Raum %s"\n')
    [file] = compiled_locales(source.parents[2]).rglob("django.mo")
    file.unlink()
    if damage is not None:
        file.write_bytes(damage)
    folder = compiled_locales(source.parents[2])
    assert folder.is_relative_to(cache)
    assert gettext.translation("django", folder, ["de"]).gettext("Room %s") == "Raum %s"


def test_a_damaged_file_of_pyodide_is_got_again(tmp_path, monkeypatch):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    monkeypatch.setattr(pyodide, "_verified", lambda _source, name: name.encode() * 100)
    pyodide.install(tmp_path, "a mirror")
    file = pyodide.stored(tmp_path, name := next(iter(pyodide.HASHES)))
    file.write_bytes(file.read_bytes()[:-9])
    assert not pyodide.is_installed(tmp_path)
    pyodide.install(tmp_path, "a mirror")
    assert gzip.decompress(file.read_bytes()) == name.encode() * 100


@pytest.mark.django_db
def test_a_garbled_copy_of_a_shared_file_is_fetched_again(tmp_path, settings):
    settings.DATA_DIR = tmp_path
    (source := tmp_path / "weights").write_bytes(os.urandom(64))
    shelf = DatabaseStore(tmp_path / "cache")
    shelf.put("run/weights", source)
    shelf.path("run/weights").write_bytes(bytes(64))
    assert shelf.path("run/weights").read_bytes() == source.read_bytes()


def test_damaged_static_files_are_not_kept(tmp_path, settings):
    settings.STATIC_ROOT = tmp_path
    (tmp_path / "common").mkdir()
    shutil.copy(finders.find("common/dom.js"), tmp_path / "common")
    (tmp_path / "common/i18n.js").write_text("cut")
    startup._remove_damaged_static_files()
    assert [file.name for file in (tmp_path / "common").iterdir()] == ["dom.js"]

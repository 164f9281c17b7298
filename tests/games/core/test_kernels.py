import os
import shutil
import subprocess
import sys

from games.core.kernels import cache_folder
from tests.support.server import ROOT

CALLER = """
from sample.helper import kernel, value

@kernel
def doubled():
    return 2 * value()

print(doubled(), doubled.stats.cache_hits.total())
"""
HELPER = """
from games.core.kernels import KernelCompiler

kernel = KernelCompiler("sample")

@kernel
def value():
    return {}
"""


def result_and_hits(folder):
    env = os.environ | {"PYTHONPATH": str(folder)}
    printed = subprocess.check_output([sys.executable, "-m", "sample.caller"], cwd=ROOT, env=env)
    return tuple(map(int, printed.split()))


def test_editing_a_helper_recompiles_its_callers_and_moving_does_not(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYGROUND_CACHE_DIR", str(tmp_path / "cache"))
    (tmp_path / "sample").mkdir()
    (tmp_path / "sample/__init__.py").touch()
    (tmp_path / "sample/caller.py").write_text(CALLER)
    for value in (1, 20):
        (tmp_path / "sample/helper.py").write_text(HELPER.format(value))
        assert result_and_hits(tmp_path) == (2 * value, 0)
    shutil.copytree(tmp_path / "sample", tmp_path / "moved/sample", copy_function=shutil.copy)
    assert result_and_hits(tmp_path / "moved") == (40, 1)
    assert list((tmp_path / "cache").rglob("*doubled*.nbi"))


def test_an_unwritable_cache_is_done_without(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("PLAYGROUND_CACHE_DIR", str(tmp_path / "file"))
    assert cache_folder("games.core") is None


def test_caches_unused_for_a_month_are_removed(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYGROUND_CACHE_DIR", str(tmp_path))
    old, recent = cache_folder("json"), cache_folder("email")
    os.utime(old, (0, 0))
    assert {cache_folder("games.core"), recent} == set(old.parent.iterdir())

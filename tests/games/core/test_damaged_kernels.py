"""A damaged kernel cache heals itself."""

import os
import shutil
import subprocess
import sys

import pytest

from games.core.kernels import discard_damaged_kernels
from tests.support.server import ROOT

KERNELS = """
import numba
from games.core.kernels import KernelCompiler

kernel = KernelCompiler("sample")

@kernel
def helper():
    return 0x0123456789ABCDEF

@kernel
def caller():
    return helper() % 1000

@kernel(signature_or_function=numba.int64(numba.int64))
def declared(number):
    return number + 1

results = helper(), caller(), declared(1)
print(*results, sum(each.stats.cache_misses.total() for each in (helper, caller, declared)))
"""
RESULTS = [0x0123456789ABCDEF, 0x0123456789ABCDEF % 1000, 2]
CONSTANT = (0x0123456789ABCDEF).to_bytes(8, "little")


def run(folder, first=""):
    """What the kernels return, and how many had to be compiled."""
    env = os.environ | {"PLAYGROUND_CACHE_DIR": str(folder / "cache")}
    code = f"import sys; sys.path.append({str(folder)!r}); {first}\nimport sample"
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, env=env)
    *results, compiled = map(int, printed.split())
    return results, compiled


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kernels")
    (folder / "sample").mkdir()
    (folder / "sample/__init__.py").write_text(KERNELS)
    assert run(folder) == (RESULTS, 3)
    shutil.copytree(folder / "cache", folder / "whole")
    return folder


@pytest.fixture
def folder(compiled):
    shutil.rmtree(compiled / "cache")
    shutil.copytree(compiled / "whole", compiled / "cache")
    return compiled


def spoil(folder, pattern, change):
    (file,) = (folder / "cache").rglob(pattern)
    file.write_bytes(change(file.read_bytes()))


def test_damaged_kernels_are_compiled_again_and_only_once(folder):
    spoil(folder, "*.caller-*.nbi", lambda data: bytes(len(data)))
    spoil(folder, "*.declared-*.nbc", lambda data: data[: len(data) // 2])
    # This file still loads, and would return another number.
    spoil(folder, "*.helper-*.nbc", lambda data: data.replace(CONSTANT, bytes(8)))
    assert run(folder) == (RESULTS, 3)
    assert run(folder) == (RESULTS, 0)


def test_the_whole_cache_can_be_checked_at_once(folder, monkeypatch):
    monkeypatch.setenv("PLAYGROUND_CACHE_DIR", str(folder / "cache"))
    assert not discard_damaged_kernels()
    spoil(folder, "*.caller-*.nbc", lambda data: b"")
    assert discard_damaged_kernels()
    left = {file.name.split("-")[0] for file in (folder / "cache").rglob("*.nb?")}
    assert left == {"__init__.helper", "__init__.declared"}
    assert not discard_damaged_kernels()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_kernels_run_although_they_cannot_be_saved(folder):
    shutil.rmtree(folder / "cache")
    full_disk = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))"
    assert run(folder, full_disk) == (RESULTS, 3)
    assert not list((folder / "cache").rglob("*.nbc"))

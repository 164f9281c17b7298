import subprocess
import sys

import pytest

from tests.support.server import ROOT

PROGRAM = """
import pathlib, sys, jax
from agents.klent.compilation_cache import use_compilation_cache

jax.config.update("jax_persistent_cache_min_compile_time_secs", 0)
use_compilation_cache(pathlib.Path(sys.argv[1]))
print(jax.jit(lambda number: number + 1)(1))
"""


def test_a_damaged_program_is_replaced_without_a_warning(tmp_path):
    pytest.importorskip("jax")

    def run():
        command = [sys.executable, "-c", PROGRAM, tmp_path]
        done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, check=True)
        assert done.stdout == "2\n"
        assert "compilation cache" not in done.stderr
        [file] = tmp_path.glob("*-cache")
        return file

    run().write_bytes(b"cut")
    mended = run().stat()
    assert mended.st_size > 100
    assert run().stat().st_mtime_ns == mended.st_mtime_ns

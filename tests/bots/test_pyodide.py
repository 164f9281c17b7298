import gzip
import json

import pytest

from games.core import InputError
from playground.bots import pyodide
from tests.support.command import playground
from tests.support.programs import PYODIDE
from tests.support.server import ROOT


def test_the_tests_use_the_version_that_is_pinned():
    packages = json.loads((ROOT / "package.json").read_text())["devDependencies"]
    assert packages["pyodide"] == pyodide.VERSION


@pytest.mark.npm
def test_the_command_takes_a_folder(tmp_path):
    done = playground("pyodide", PYODIDE, env={"PLAYGROUND_DATA_DIR": str(tmp_path)})
    assert done.returncode == 0, done.stderr
    for name in pyodide.HASHES:
        packed = pyodide.stored(tmp_path, name).read_bytes()
        assert gzip.decompress(packed) == (PYODIDE / name).read_bytes()


def test_missing_and_altered_files_are_named_and_not_kept(tmp_path):
    with pytest.raises(InputError, match=r"cannot get pyodide-lock\.json .*No such file"):
        pyodide.install(tmp_path, str(tmp_path))
    (tmp_path / "pyodide-lock.json").write_text("{}")
    with pytest.raises(InputError, match="hash differs"):
        pyodide.install(tmp_path, str(tmp_path))
    assert not list(tmp_path.rglob("*.gz"))

"""Resolves the dependencies for other systems. `.ci/platforms wheels` runs it."""

import os
import shutil
import subprocess

import pytest

import run
from tests.support.server import ROOT

# By uv's name for it: the oldest macOS, and how a Python there describes itself.
SYSTEMS = {
    "x86_64-apple-darwin": ("10.15", "macosx-10.15-universal2", "x86_64"),
    "aarch64-apple-darwin": ("12.0", "macosx-10.15-universal2", "arm64"),
    "x86_64-pc-windows-msvc": ("", "win-amd64", "AMD64"),
}
ACCEPTED = [
    (system, f"3.{minor}")
    for system, (_macos, build, machine) in SYSTEMS.items()
    for minor in range(run.OLDEST, run.NEWEST + 1)
    if run.Python("", minor, build, machine, True).fits
]


def resolve(system, python, *options, source="pyproject.toml"):
    command = ["uv", "pip", "compile", "--quiet", "--no-header", "--no-annotate", source]
    command += ["--python-platform", system, "--python-version", python, *options]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": SYSTEMS[system][0]}
    return set(subprocess.check_output(command, cwd=ROOT, env=environment, text=True).split())


@pytest.mark.parametrize(("system", "python"), ACCEPTED)
def test_the_releases_that_any_installer_takes_have_wheels(system, python):
    assert resolve(system, python) == resolve(system, python, "--only-binary", ":all:")


@pytest.fixture(scope="module")
def locked(tmp_path_factory):
    """What `uv run` chooses, for all systems at once."""
    folder = tmp_path_factory.mktemp("locked")
    shutil.copy(ROOT / "pyproject.toml", folder)
    command = ["uv", "export", "--quiet", "--no-emit-project", "--no-hashes", "-o", "locked.txt"]
    subprocess.run(command, cwd=folder, check=True)
    return folder / "locked.txt"


@pytest.mark.parametrize(("system", "python"), ACCEPTED)
def test_the_releases_that_uv_run_takes_have_wheels(system, python, locked):
    found = resolve(system, python, "--only-binary", ":all:", source=locked)
    assert any(each.startswith("numba==") for each in found)


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_extra_learn_has_wheels_or_is_empty(system):
    found = resolve(system, "3.13", "--only-binary", ":all:", "--extra", "learn")
    has_jax = any(each.startswith("jaxlib==") for each in found)
    assert has_jax == (system != "x86_64-apple-darwin")


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_extra_gym_has_wheels(system):
    found = resolve(system, "3.13", "--only-binary", ":all:", "--extra", "gym")
    assert {"gymnasium", "pettingzoo", "pillow"} <= {each.partition("==")[0] for each in found}

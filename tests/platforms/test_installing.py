"""run.py, the build hook and the launchers, with stand-ins for Python and pip."""

import importlib.util
import os
import runpy
import shutil
import subprocess
import sys
import tomllib
import types

import pytest
from packaging.requirements import Requirement

from tests.support.server import ROOT

MAC_LAUNCHER, WINDOWS_LAUNCHER = "Start on Mac.command", "Start on Windows.bat"
INTEL_MAC = ("macosx-10.15-universal2", "x86_64", True)
APPLE_SILICON = ("macosx-10.15-universal2", "arm64", True)
WINDOWS = ("win-amd64", "AMD64", True)


@pytest.fixture
def run(tmp_path):
    """run.py in a folder of its own."""
    spec = importlib.util.spec_from_file_location("run", shutil.copy(ROOT / "run.py", tmp_path))
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    return module


@pytest.fixture
def computer(run, monkeypatch):
    """Has these Pythons, and runs the first. Gives the commands that run.py would have run."""

    def build(kind, *minors, in_venv=None, pip_fails=False):
        pythons = {f"3.{minor}": run.Python(f"3.{minor}", minor, *kind) for minor in minors}
        names, commands = list(pythons), []
        pythons[str(run.PYTHON)] = pythons.get(f"3.{in_venv}")

        def call(command, **_options):
            commands.append(" ".join(command))
            if "venv" in command:
                pythons[str(run.PYTHON)] = pythons[command[0]]
            run.ENVIRONMENT.mkdir(exist_ok=True)
            return int(pip_fails and "install" in command)

        monkeypatch.setattr(run.Python, "running", lambda: pythons[names[0]])
        monkeypatch.setattr(run.Python, "started_by", pythons.get)
        monkeypatch.setattr(run, "_other_pythons", lambda: [[name] for name in names])
        monkeypatch.setattr(run.subprocess, "call", call)
        return commands

    return build


def test_a_python_describes_itself_alike_from_inside_and_outside(run):
    assert run.Python.started_by(sys.executable) == run.Python.running()
    assert run.Python.started_by("no-such-python") is None
    assert run.Python.started_by(sys.executable, "-c", "raise SystemExit(9009)") is None


@pytest.mark.parametrize(
    ("kind", "minors", "chosen"),
    [
        (INTEL_MAC, (14, 15, 9, 13), 13),
        (APPLE_SILICON, (14, 13), 14),
        (APPLE_SILICON, (9, 12), 12),
        (WINDOWS, (99, 13), 13),
        (WINDOWS, (99, 10), 99),
    ],
)
def test_a_fitting_python_installs_wheels_once(run, computer, kind, minors, chosen):
    commands = computer(kind, *minors)
    run.install("")
    run.install("")
    making, installing = commands
    assert making.startswith(f"3.{chosen} -m venv")
    assert "--only-binary :all:" in installing


@pytest.mark.parametrize(
    ("kind", "minor", "cause"),
    [
        (INTEL_MAC, 14, "On Intel Macs, Playground needs Python 3.11 to 3.13; this is 3.14"),
        (WINDOWS, 10, "needs Python 3.11 or later; this is 3.10"),
        (("win32", "AMD64", False), 13, "needs a 64-bit Python"),
        (("win-arm64", "ARM64", True), 13, 'not "ARM64"'),
    ],
)
def test_without_a_fitting_python_it_says_which_to_get(run, computer, kind, minor, cause):
    commands = computer(kind, minor)
    with pytest.raises(SystemExit, match=f"{cause}.*Install Python 3.13.*python.org"):
        run.install("")
    assert not commands


@pytest.mark.parametrize(("minor", "advice"), [(13, "Check the internet"), (99, "Install Python")])
def test_a_failed_installation_gets_advice_and_is_tried_again(run, computer, minor, advice):
    computer(WINDOWS, minor, pip_fails=True)
    for _ in range(2):
        with pytest.raises(SystemExit, match=advice):
            run.install("")


@pytest.mark.parametrize(("in_venv", "is_replaced"), [(14, True), (12, False)])
def test_only_an_environment_that_cannot_work_is_replaced(run, computer, in_venv, is_replaced):
    commands = computer(INTEL_MAC, 13, in_venv, in_venv=in_venv)
    run.install("")
    assert any("--clear" in command for command in commands) == is_replaced


def test_an_intel_mac_is_told_that_it_cannot_have_jax(run, computer):
    computer(INTEL_MAC, 13)
    with pytest.raises(SystemExit, match="JAX is not made for Intel Macs"):
        run.install("learn")


def test_the_lab_does_not_send_an_intel_mac_to_install_jax(monkeypatch):
    from agents.klent import recipe

    monkeypatch.setattr(recipe.importlib.util, "find_spec", lambda _name: None)
    monkeypatch.setattr(recipe.platform, "system", lambda: "Darwin")
    monkeypatch.setattr(recipe.platform, "machine", lambda: "arm64")
    assert "install learn" in recipe.missing_extra()
    monkeypatch.setattr(recipe.platform, "machine", lambda: "x86_64")
    assert "not made for Intel Macs" in recipe.missing_extra()


@pytest.mark.parametrize(
    ("name", "version", "allowed_on"),
    [
        ("numba", "0.62.1", {"x86_64", "arm64", "AMD64"}),
        ("numba", "0.63.0", {"arm64", "AMD64"}),
        ("cryptography", "49.0.0", {"arm64", "AMD64"}),
        ("autobahn", "24.4.2", {"x86_64", "arm64", "AMD64"}),
        ("autobahn", "25.9.1", {"AMD64"}),
        ("autobahn", "27.1.0", {"AMD64"}),
        ("twisted", "25.5.0", set()),
    ],
)
def test_every_installer_is_kept_from_releases_that_cannot_work(name, version, allowed_on):
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    bounds = [each for each in map(Requirement, listed) if each.name == name]
    for system, machine in ("darwin", "x86_64"), ("darwin", "arm64"), ("win32", "AMD64"):
        there = {"sys_platform": system, "platform_machine": machine}
        holding = [each for each in bounds if not each.marker or each.marker.evaluate(there)]
        assert all(version in each.specifier for each in holding) == (machine in allowed_on)


def test_the_launchers_have_the_line_endings_and_mode_of_their_system():
    windows = (ROOT / WINDOWS_LAUNCHER).read_bytes()
    assert windows.isascii() and windows.count(b"\n") == windows.count(b"\r\n")
    assert b"\r" not in (ROOT / MAC_LAUNCHER).read_bytes()
    assert os.access(ROOT / MAC_LAUNCHER, os.X_OK)


def double_click(tmp_path, program, *, has_python=True):
    """The Mac's launcher, beside a run.py with this text. Return is pressed if it asks."""
    folder, programs = tmp_path / "Jörg Müßig (1)", tmp_path / "bin"
    folder.mkdir()
    programs.mkdir()
    # The places where a Mac may have Python move into the test's folder.
    text = (ROOT / MAC_LAUNCHER).read_text("utf-8")
    for place in ("/Library/", "/opt/", "/usr/"):
        text = text.replace(place, f"{tmp_path}{place}")
    (folder / MAC_LAUNCHER).write_text(text, "utf-8")
    if program:
        (folder / "run.py").write_text(program, "utf-8")
    apples = tmp_path / "usr/bin"
    apples.mkdir(parents=True)
    for path, line in {programs / "uname": "echo Darwin", apples / "python3": ": >asked"}.items():
        path.write_text(f"#!/bin/sh\n{line}\n")
        path.chmod(0o755)
    (programs / "dirname").symlink_to(shutil.which("dirname"))
    if has_python:
        framework = tmp_path / "Library/Frameworks/Python.framework/Versions/3.13/bin"
        framework.mkdir(parents=True)
        (framework / "python3").symlink_to(os.path.realpath(sys.executable))
    done = subprocess.run(
        ["/bin/sh", folder / MAC_LAUNCHER],
        cwd=tmp_path,
        env={"PATH": f"{programs}:{apples}"},
        input="\n",
        capture_output=True,
        encoding="utf-8",
        timeout=60,
    )
    assert not (tmp_path / "asked").exists(), "Apple's stand-in would have opened a dialog"
    return done.returncode, done.stdout


@pytest.mark.parametrize(
    ("program", "has_python", "status", "words"),
    [
        ("print('served from', __file__)", True, 0, "Müßig (1)/run.py"),
        ("raise SystemExit(130)", True, 0, "Keep this window open"),
        ("raise SystemExit(2)", True, 2, "The lines above say why"),
        ("print('served')", False, 1, "https://www.python.org/downloads/macos/"),
        (None, True, 1, "moved out of Playground's folder"),
    ],
)
def test_the_macs_launcher_waits_only_after_an_error(tmp_path, program, has_python, status, words):
    ended, said = double_click(tmp_path, program, has_python=has_python)
    assert ended == status
    assert words in said
    assert ("Press Return" in said) == bool(status)


def test_pip_and_uv_get_the_same_advice_from_the_build_hook(monkeypatch):
    interface = types.SimpleNamespace(BuildHookInterface=type("Hook", (), {"root": ROOT}))
    monkeypatch.setitem(sys.modules, "hatchling.builders.hooks.plugin.interface", interface)
    build = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["hatch"]["build"]
    hook = runpy.run_path(str(ROOT / build["hooks"]["custom"]["path"]))["PythonCheck"]()
    hook.initialize("standard", {})
    with monkeypatch.context() as mac, pytest.raises(SystemExit, match=r"add: --python 3\.13"):
        mac.setattr("sysconfig.get_platform", lambda: INTEL_MAC[0])
        mac.setattr("platform.machine", lambda: "x86_64")
        mac.setattr(sys, "version_info", (3, 14, 0))
        hook.initialize("standard", {})

"""A teacher's first start, on Windows' Python under Wine. `.ci/platforms windows` runs it."""

import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.support.classroom import Host, Student, slide
from tests.support.client import Visitor, any_backgammon_action
from tests.support.coach import path_of, review_of, reviewed
from tests.support.server import ROOT, free_port

WORK = Path(os.environ["PLAYGROUND_PLATFORMS_DIR"])
PREFIX, PYTHON, WHEELS = WORK / "wine", WORK / "python-windows", WORK / "wheels-windows"
FOLDER = PREFIX / "drive_c" / "Jörg Müßig" / "playground (1)"
LAUNCHER = ["wine", "cmd", "/c", "Start on Windows.bat"]
COPIED = ["agents", "deploy", "docs", "games", "playground", "static", "templates"]
COPIED += ["README.md", "Start on Windows.bat", "pyproject.toml", "run.py"]
COMPILER = "x86_64-w64-mingw32-gcc"
FIRST_START_SECONDS = 1200


def drive_z(path):
    return "Z:" + str(path).replace("/", "\\")


WITHOUT_PYTHON = {
    "HOME": str(WORK),
    "LC_ALL": "C.UTF-8",
    "PATH": os.environ["PATH"],
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml=",
    "WINEPREFIX": str(PREFIX),
}
WITH_PYTHON = WITHOUT_PYTHON | {
    "WINEPATH": ";".join(map(drive_z, (PYTHON, PYTHON / "Library" / "bin"))),
    # pip under Wine takes many minutes to download.
    "PIP_NO_INDEX": "1",
    "PIP_FIND_LINKS": f"file:///Z:{WHEELS.as_uri().removeprefix('file://')}",
    "PIP_COMPILE": "0",
}


def fetch_wheels():
    """For Windows: the dependencies, and what pip needs to install Playground itself."""
    command = ["uv", "pip", "compile", "--quiet", "--no-header", "--only-binary", ":all:"]
    command += ["--python-platform", "windows", "--python-version", "3.11", "pyproject.toml", "-"]
    pinned = WORK / "windows.txt"
    pinned.write_bytes(
        subprocess.check_output(command, cwd=ROOT, input=b"hatchling\neditables~=0.3")
    )
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--dest", WHEELS]
    command += ["--platform", "win_amd64", "--python-version", "3.11", "--requirement", pinned]
    subprocess.run(command, check=True)


@pytest.fixture(scope="module", autouse=True)
def _download():
    """A new Windows with an unpacked Playground."""
    shutil.rmtree(PREFIX, ignore_errors=True)
    subprocess.run(["wine", "winecfg", "-v", "win10"], env=WITHOUT_PYTHON, check=True)
    library = PREFIX / "drive_c/windows/system32/bcryptprimitives.dll"
    source = Path(__file__).with_name("process_prng.c")
    subprocess.run([COMPILER, "-shared", "-o", library, source], check=True)
    fetch_wheels()
    FOLDER.mkdir(parents=True)
    subprocess.run(["cp", "--recursive", *COPIED, FOLDER], cwd=ROOT, check=True)
    yield
    subprocess.run(["wineserver", "--kill"], env=WITHOUT_PYTHON)


class Window:
    """The running launcher. A key is pressed if it asks."""

    def __init__(self, *arguments, env=WITH_PYTHON, folder=FOLDER):
        # Pipes, since Python under Wine cannot write to a file that it inherits.
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        self.process = subprocess.Popen([*LAUNCHER, *arguments], cwd=folder, env=env, **pipes)
        self.process.stdin.write(b"\n")
        self.process.stdin.close()
        os.set_blocking(self.process.stdout.fileno(), False)  # Wine's services keep it open.
        self._shown = b""

    @property
    def shown(self):
        self._shown += self.process.stdout.read() or b""
        return self._shown.decode("cp1252", "replace")

    def wait(self, words=None):
        """Until it shows these words, or ends."""
        deadline = time.monotonic() + FIRST_START_SECONDS
        while self.process.poll() is None:
            shown = self.shown
            if words and words in shown:
                return
            assert time.monotonic() < deadline, shown
            time.sleep(0.2)


def launch(*arguments, **options):
    """Gives the status and all that the window has shown."""
    window = Window(*arguments, **options)
    window.wait()
    return window.process.returncode, window.shown


def test_without_python_the_launcher_says_how_to_get_it(tmp_path):
    # Like the Microsoft Store's stand-in, it is found but runs no program.
    compiling = [COMPILER, "-x", "c", "-o", tmp_path / "python.exe", "-"]
    subprocess.run(compiling, input=b"int main(void) { return 9009; }", check=True)
    status, shown = launch(env=WITHOUT_PYTHON | {"WINEPATH": drive_z(tmp_path)})
    assert status == 1
    assert "https://www.python.org/downloads/windows/" in shown and "Press any key" in shown


def test_inside_the_zip_file_the_launcher_says_to_extract_it(tmp_path):
    shutil.copy(FOLDER / LAUNCHER[-1], tmp_path)
    status, shown = launch(folder=tmp_path)
    assert status == 1
    assert "Extract All" in shown and "Press any key" in shown


@pytest.fixture(scope="module")
def site():
    port = free_port()
    window = Window("--no-browser", "--port", str(port))
    window.wait("Ctrl+C")
    assert window.process.poll() is None, window.shown
    assert "Installing what Playground needs" in window.shown
    yield f"http://127.0.0.1:{port}"
    assert window.process.poll() is None and "Traceback" not in window.shown, window.shown


@pytest.fixture
def new_visitor(site):
    made = []
    yield lambda: made.append(Visitor(site)) or made[-1]
    for visitor in made:
        visitor.close()


def test_pages_get_their_scripts(new_visitor):
    visitor = new_visitor()
    scripts = re.findall(r'src="(/static/[^"]+\.js)"', visitor.get("/").text)
    assert {visitor.get(each).headers.get_content_type() for each in scripts} == {"text/javascript"}


def test_a_game_against_the_agent_is_played_verified_and_reviewed(new_visitor):
    visitor = new_visitor()
    path = visitor.new_game(mode="agent", level="expert", length=1)
    tab = visitor.open(path)
    for _ in range(1000):
        if tab.until(lambda frame: frame["actor"] == 0 or frame["outcome"])["outcome"]:
            break
        tab.act(any_backgammon_action(tab.frame))
    (FOLDER / "game.json").write_bytes(visitor.get(path + "export").body)
    status, shown = launch("verify", "game.json")
    assert status == 0, shown
    assert "Installing" not in shown and "Press any key" not in shown
    assert reviewed(visitor, path_of(review_of(visitor, path)))["report"]  # by the worker process


def test_a_class_plays_and_its_results_keep_their_names(new_visitor):
    host = Host(new_visitor())
    students = [Student(new_visitor(), host, name) for name in ("Łukasz", "Zoë")]
    host.start("same", "2048")
    for student, moves in zip(students, (30, 1), strict=True):
        slide(student.open_game(), moves)
    rows = host.end()["standings"]["rows"]
    assert [row["name"] for row in rows] == ["Łukasz", "Zoë"]


@pytest.mark.usefixtures("site")
def test_after_an_error_the_window_stays_open():
    status, shown = launch("verify", "missing.json")
    assert status == 2
    assert "missing.json" in shown and "Press any key" in shown

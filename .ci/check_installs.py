"""Installs a wheel, then a local git URL, and plays with each outside the checkout.

The sources are the checkout's, so they find its compiled kernels in the cache.
"""

import os
import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from tests.support.client import Visitor, any_backgammon_action
from tests.support.server import ROOT, Server


def run(*command: str | Path, cwd: Path) -> str:
    return subprocess.check_output(command, cwd=cwd, text=True, timeout=600)


def build_wheel(scratch: Path) -> str:
    run(sys.executable, "-m", "build", "--wheel", "--outdir", scratch / "dist", ROOT, cwd=scratch)
    return str(next((scratch / "dist").glob("*.whl")))


def commit_working_tree(scratch: Path) -> str:
    """A repository of what is here now, whether or not that is committed yet."""
    repository = scratch / "repository.git"
    run("git", "init", "--quiet", "--bare", repository, cwd=scratch)
    git = ["git", f"--git-dir={repository}", f"--work-tree={ROOT}"]
    run(*git, "add", "--all", cwd=ROOT)
    run(*git, "-c", "user.name=CI", "-c", "user.email=ci@localhost", "commit", "-qm.", cwd=ROOT)
    return f"git+{repository.as_uri()}"


def play(program: Path, folder: Path) -> None:
    folder.mkdir()
    server = Server(folder, command=[program, "--no-browser", "--port", "{port}"], cwd=folder)
    server.start()
    visitor = Visitor(server.url)
    try:
        path = visitor.new_game(mode="agent", level="expert", length=1)
        for page in ("/", path):
            named = re.findall(r'"(/static/[^"#]+)', visitor.get(page).text)
            # The home page names the folders of the boards that it loads later.
            files = [each if Path(each).suffix else f"{each}/board.css" for each in named]
            assert files and all(visitor.get(file).status == 200 for file in files), files
        tab = visitor.open(path)
        for _ in range(1000):
            if tab.until(lambda frame: frame["actor"] == 0 or frame["outcome"])["outcome"]:
                break
            tab.act(any_backgammon_action(tab.frame))
        (folder / "game.json").write_bytes(visitor.get(path + "export").body)
    finally:
        visitor.close()
        server.kill()
    assert "Traceback" not in server.log.read_text(), server.log.read_text()
    print(run(program, "verify", "game.json", cwd=folder))
    print(run(program, "2048", "hint", "2 2 0 0/0 4 0 0/0 0 0 0/0 0 0 8", cwd=folder))
    print(run(program, "pacman", "match", "--agent", "starter", cwd=folder))
    print(run(program, "arena", "hex", "klent", "random", "--games", "2", cwd=folder))


def main() -> None:
    os.environ.pop("PYTHONPATH", None)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        venv.create(scratch / "venv", symlinks=True)
        programs = scratch / "venv" / "bin"
        pip = [sys.executable, "-m", "pip", "--python", str(programs / "python")]
        for route, source in ("wheel", build_wheel), ("git", commit_working_tree):
            print(f"Installing from {route}", flush=True)
            run(*pip, "install", "--quiet", source(scratch), cwd=scratch)
            play(programs / "playground", scratch / route)
            run(*pip, "uninstall", "--quiet", "--yes", "playground", cwd=scratch)


if __name__ == "__main__":
    main()

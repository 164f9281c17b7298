"""The first start, later starts, and the starts that must be refused."""

import contextlib
import http.client
import os
import re
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from django.core.management import call_command

from tests.support.classroom import Host
from tests.support.client import PATIENCE_SECONDS
from tests.support.command import playground, refusal
from tests.support.server import PLAYGROUND, ROOT, Server, free_port


def refused_start(folder, port=None):
    port = port or free_port()
    return refusal("--no-browser", "--port", port, env={"PLAYGROUND_DATA_DIR": str(folder)})


@pytest.mark.one_process
def test_the_first_start_makes_the_folder_and_prints_the_address(server, visit):
    data = server.folder / "data"
    assert visit().get("/").status == 200
    assert (data / "playground.sqlite3").is_file()
    assert len((data / "secret-key").read_text()) >= 50
    assert os.name == "nt" or (data / "secret-key").stat().st_mode & 0o077 == 0
    assert f"Playground is at {server.url}/" in server.log.read_text()
    assert f"Data folder: {data.resolve()}\n" in server.log.read_text()


def test_ctrl_c_ends_a_server_that_has_open_sockets(start_server, visit):
    server = start_server()
    visitor = visit(server)
    visitor.open(visitor.new_game(mode="local"))
    server.process.send_signal(signal.SIGINT)
    assert server.process.wait(PATIENCE_SECONDS) == 0


def test_ctrl_c_stops_a_server_while_a_class_joins(start_server, visit):
    server = start_server()
    host = Host(visit(server))

    def join(name):
        with contextlib.suppress(OSError, http.client.HTTPException):
            visit(server).post(host.path, {"name": name})

    with ThreadPoolExecutor(6) as phones:
        joining = [phones.submit(join, f"Student {number}") for number in range(30)]
        joining[0].result()
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(PATIENCE_SECONDS) == 0


def test_a_busy_port(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} is in use" in refused_start(tmp_path, port)


@pytest.mark.one_process
def test_a_folder_that_another_server_uses(server):
    assert "another Playground is already serving" in refused_start(server.folder / "data")


def test_redis_without_postgresql(tmp_path):
    env = {"PLAYGROUND_DATA_DIR": str(tmp_path), "REDIS_URL": f"redis://127.0.0.1:{free_port()}"}
    assert "needs DATABASE_URL too" in refusal("--no-browser", "--port", free_port(), env=env)


def test_a_folder_that_cannot_be_made(tmp_path):
    (tmp_path / "file").touch()
    assert "cannot use the data folder" in refused_start(tmp_path / "file" / "data")


def test_a_damaged_database_is_left_as_it_is(tmp_path):
    database, contents = tmp_path / "playground.sqlite3", b"not a database, " * 100
    database.write_bytes(contents)
    assert f"cannot open {database}" in refused_start(tmp_path)
    assert database.read_bytes() == contents


def test_a_database_from_a_newer_release(tmp_path):
    with contextlib.closing(sqlite3.connect(tmp_path / "playground.sqlite3")) as database, database:
        database.execute("CREATE TABLE django_migrations (id, app, name, applied)")
        database.execute("INSERT INTO django_migrations VALUES (1, 'live', '9999_future', NULL)")
    assert "from a newer Playground" in refused_start(tmp_path)


def test_an_upgrade_backs_the_database_up_first(start_server, visit, tmp_path):
    server = start_server()
    visitor = visit(server)
    path = visitor.new_game(mode="local")
    played = visitor.open(path).frame
    server.kill()
    assert not list((server.folder / "data").glob("backup-*"))

    later = tmp_path / "later" / "migrations"
    later.mkdir(parents=True)
    (later / "__init__.py").touch()
    (later / "0001_initial.py").write_text(
        "from django.db import migrations\n"
        "class Migration(migrations.Migration):\n"
        "    operations = [migrations.RunSQL('CREATE TABLE added (id)')]\n"
    )
    (tmp_path / "later_settings.py").write_text(
        "from playground.server.settings import *\nINSTALLED_APPS.append('later')\n"
    )
    subprocess.run(
        [sys.executable, "-c", "import playground.server.asgi"],
        env={**server.env, "DJANGO_SETTINGS_MODULE": "later_settings", "PYTHONPATH": str(tmp_path)},
        cwd=ROOT,
        check=True,
        timeout=120,
    )

    [backup] = (server.folder / "data").glob("backup-*.sqlite3")
    for file, upgraded in [(backup, False), (server.folder / "data/playground.sqlite3", True)]:
        with contextlib.closing(sqlite3.connect(file)) as database:
            tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
            assert ("added" in tables) == upgraded
            assert database.execute("SELECT seq FROM live_game").fetchall() == [(played["seq"],)]


@pytest.mark.django_db
def test_the_models_need_no_new_migration():
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)


def test_runserver_serves_pages_files_and_sockets(start_server, visit):
    command = [sys.executable, "manage.py", "runserver", "--noreload", "{port}"]
    server = start_server(
        command=command, env={"DJANGO_SETTINGS_MODULE": "playground.server.settings"}
    )
    visitor = visit(server)
    assert visitor.get("/static/common/base.css").status == 200
    assert visitor.open(visitor.new_game(mode="local")).frame["seq"] == 1


@pytest.fixture
def browser_command(tmp_path):
    opener = tmp_path / "opener.py"
    opener.write_text("import sys\nprint('Browser opened', sys.argv[1], flush=True)\n")
    return f"{Path(sys.executable).as_posix()} {opener.as_posix()} %s"


def test_the_browser_opens_and_a_second_start_opens_it_again(start_server, visit, browser_command):
    env = {"BROWSER": browser_command}
    server = start_server(command=[*PLAYGROUND, "--port", "{port}"], env=env)
    for _ in range(int(20 * PATIENCE_SECONDS)):
        if "Browser opened" in server.log.read_text():
            break
        time.sleep(0.05)
    assert f"Browser opened {server.url}/" in server.log.read_text()

    again = playground("--port", server.port, env=server.env)
    assert (again.returncode, again.stderr) == (0, "")
    assert f"already running, in another window, at {server.url}/" in again.stdout
    door = again.stdout.partition(f"Browser opened {server.url}")[2].strip()
    assert visit(server).get(door).url == f"{server.url}/"


def test_a_start_that_names_no_port_steps_around_another_program(tmp_path, visit, browser_command):
    taken, following = free_port(), free_port()  # No other test takes one between them.
    program = f"from playground.cli import main, serve; serve._USUAL_PORT = {taken}; main()"
    command = [sys.executable, "-c", program]
    server = Server(tmp_path, command=command, env={"BROWSER": browser_command}).skip_migrating()
    server.is_ready = lambda: "Browser opened" in server.read_log()
    with socket.create_server(("127.0.0.1", taken)):
        try:
            server.url = re.search(r"Browser opened (\S+)/", server.start().read_log())[1]
            assert taken < int(server.url.rpartition(":")[2]) <= following
            assert visit(server).get("/").status == 200
        finally:
            server.kill()

"""Servers as on a teacher's laptop. 127.0.0.2 stands in for its network."""

import sys

from tests.support.classroom import Host, Student

LAN_ADDRESS = "127.0.0.2"


def with_a_network(*arguments, everywhere=LAN_ADDRESS):
    """The command of a server that listens on `everywhere` where it would listen on all."""
    program = (
        "from playground.common import network\n"
        f"network.EVERYWHERE, network.lan_addresses = {everywhere!r}, lambda: [{LAN_ADDRESS!r}]\n"
        "from playground.cli import main\n"
        "main()\n"
    )
    return [sys.executable, "-c", program, "--no-browser", "--port", "{port}", *arguments]


def with_few_files(files):
    """The command of a server whose hard limit on open files is this."""
    program = (
        "from playground.bench.limited import limit_files\n"
        f"limit_files({files}, {files})\n"
        "from playground.cli import main\n"
        "main()\n"
    )
    return [
        sys.executable,
        "-c",
        program,
        "--no-browser",
        "--port",
        "{port}",
        "--bind",
        "127.0.0.1",
    ]


def fill(server, visitors):
    """Gives a room's host, and the students who got in before the server was full."""
    host, students = Host(visitors(server)), []
    for number in range(100):
        if (visitor := visitors(server)).get("/", headers={"Accept": "text/html"}).status == 503:
            return host, students
        students.append(Student(visitor, host, f"Student {number}"))
    raise AssertionError("The server was never full.")

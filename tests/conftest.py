import gc
import os

import psutil
import pytest
from hypothesis import HealthCheck, settings

from playground.bench.services import missing_services, scratch_services
from tests.support.client import Visitor
from tests.support.isolation import isolated
from tests.support.programs import find_chromium, find_gnubg, find_npm_tools
from tests.support.school import School
from tests.support.server import Server

settings.register_profile(
    "repeatable",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")

NEEDS = {
    "browser": (
        find_chromium,
        "needs Chromium: `sudo apt install chromium`, or set PLAYGROUND_CHROMIUM to your Chrome",
    ),
    "gnubg": (find_gnubg, "needs GNU Backgammon: `sudo apt install gnubg gnubg-data`"),
    "services": (
        lambda: not missing_services(),
        "needs PostgreSQL, Redis and nginx: `sudo apt install postgresql redis-server nginx`",
    ),
    "npm": (find_npm_tools, "needs Node.js 20 or later, and `npm install`"),
}
SERVER_FIXTURES = {"server", "visit", "visitors", "start_server", "services"}
MOST_PROCESSES = 8  # Each has a browser and servers of its own, which take about 1.5 GB.


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail every test that would skip")
    parser.addoption(
        "--school",
        action="store_true",
        help="run only the shared server's tests, on two processes behind nginx",
    )


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What the tests import stays for good, so Python need not search it for garbage."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.set_threshold(10_000, 5, 5)  # As in the server.
        gc.enable()


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """One more than there are cores, since tests also wait. Yet more would slow each other down."""
    files = {argument.split("::")[0] for argument in config.args}
    is_one_file = len(files) == 1 and files.pop().endswith(".py")
    if is_one_file or config.getoption("capture") == "no":
        return 0
    process = psutil.Process()
    cores = len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else os.cpu_count()
    return min(cores + 1, MOST_PROCESSES)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if hasattr(config, "workerinput"):
        _put_slow_files_first(items)
    if config.getoption("--school"):
        items[:] = [item for item in items if _suits_a_school(item)]
    for mark, (find, advice) in NEEDS.items():
        if not find():
            for item in items:
                if item.get_closest_marker(mark):
                    item.add_marker(pytest.mark.skip(reason=advice))


def _put_slow_files_first(items):
    """The run then ends with short tests that never wait, and each process starts one browser."""
    with_browser = {item.path for item in items if item.get_closest_marker("browser")}
    with_server = {item.path for item in items if SERVER_FIXTURES & set(item.fixturenames)}
    items.sort(key=lambda item: (item.path not in with_browser, item.path not in with_server))


def _suits_a_school(item):
    fixtures = set(item.fixturenames)
    has_its_own = fixtures & {"start_server", "lan_server", "services"}
    is_excused = has_its_own or item.get_closest_marker("one_process")
    return fixtures & {"server", "visit"} and not is_excused


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
        report.longrepr = f"Skipping is not allowed: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def _no_state_of_other_tests():
    with isolated():
        yield


def stop(server):
    server.kill()
    assert "Traceback" not in server.read_log(), server.read_log()


@pytest.fixture(scope="session")
def services():
    """A PostgreSQL and a Redis that other tests use too. Mark the test `services`."""
    with scratch_services(durable=False) as running:
        yield running


@pytest.fixture
def school(services):
    """The environment of an empty site on PostgreSQL and Redis."""
    return _empty_school(services)


def _empty_school(services):
    postgres, redis = services
    return {"DATABASE_URL": postgres.create_database(), "REDIS_URL": redis.url}


@pytest.fixture(scope="session")
def server(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    if request.config.getoption("--school"):
        running = School(folder, _empty_school(request.getfixturevalue("services"))).start()
    else:
        running = Server(folder).skip_migrating().start()
    yield running
    stop(running)


@pytest.fixture
def start_server(tmp_path_factory):
    """Starts servers of the test's own, which it may kill and start again."""
    started = []

    def start(**options):
        new = Server(tmp_path_factory.mktemp("server"), **options)
        is_first_start = "manage.py" in new.command  # Those tests also cover making the tables.
        if not (is_first_start or "DATABASE_URL" in new.env):
            new.skip_migrating()
        started.append(new.start())
        return started[-1]

    yield start
    for running in started:
        running.kill()
    for running in started:
        stop(running)


@pytest.fixture
def visitors(request):
    """Makes visitors of the shared server, or of the one given."""
    made = []

    def make(server=None):
        server = server or request.getfixturevalue("server")
        made.append(server.visitor() if isinstance(server, School) else Visitor(server.url))
        return made[-1]

    yield make
    for visitor in made:
        visitor.close()


@pytest.fixture
def visit(visitors):
    """In tests/browser this name opens a page instead."""
    return visitors

"""A lesson on two processes behind nginx, while things break."""

import contextlib
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import psycopg
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.classroom import Host, Student, slide
from tests.support.client import PATIENCE_SECONDS, any_backgammon_action
from tests.support.school import School

pytestmark = pytest.mark.services

OTHER_CONNECTIONS = (
    "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
)


@pytest.fixture(scope="module")
def site(services, tmp_path_factory):
    postgres, redis = services
    env = {"DATABASE_URL": postgres.create_database(), "REDIS_URL": redis.url}
    school = School(tmp_path_factory.mktemp("school"), env).start()
    yield school
    school.kill()
    assert "Traceback" not in school.read_log(), school.read_log()


def eventually(attempt):
    """As a page would, try until the site is back."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with contextlib.suppress(ConnectionClosed, InvalidStatus):
            return attempt()
        time.sleep(0.1)
    raise TimeoutError


def reopen(visitor, path, server):
    def attempt():
        tab = visitor.connect(path)
        tab.receive("frame")
        return tab

    visitor.url = server.url
    return eventually(attempt)


def wait_until_closed(tab):
    """Gives what came before."""
    messages = []
    with pytest.raises(ConnectionClosed):
        for _ in range(1000):
            messages.append(tab.receive("frame", "error", "done"))
    return messages


def stored_seq(site, path):
    return site.run_sql("SELECT seq FROM live_game WHERE id = ?", path.split("/")[2])[0][0]


def owners(site, path):
    query = "SELECT node FROM cluster_ownership WHERE domain LIKE ? AND expires > now()"
    return site.run_sql(query, "%:" + path.split("/")[2])


def test_players_whom_nginx_sends_to_any_process_see_one_game(site, visit):
    player = visit(site.servers[0])
    path = player.new_game("2048")
    owned = player.open(path)
    watchers = [visit(site).open(path) for _ in range(3)]
    shown = slide(owned, 3)
    for watcher in watchers:
        assert watcher.until(lambda frame: frame["seq"] == shown["seq"])["view"] == shown["view"]

    newer = reopen(player, path, site)
    assert slide(newer, 1)["seq"] == shown["seq"] + 2 == stored_seq(site, path)
    owned.until(lambda frame: frame["seq"] == shown["seq"] + 2)
    assert owned.refused_action("N") == "superseded"
    assert len(owners(site, path)) == 1


def test_a_write_fails_once_its_lease_is_gone(site, visit):
    player = visit(site.servers[0])
    path = player.new_game("2048")
    tab = player.open(path)
    move = {"type": "act", "seq": tab.frame["seq"], "action": tab.frame["legal"]["actions"][0]}
    with psycopg.connect(site.env["DATABASE_URL"]) as database:
        # Uncommitted, so that the owner cannot learn of it before it tries to write.
        database.execute(
            "UPDATE cluster_ownership SET token = 'another', node = 'another', expires = now() "
            "WHERE domain = %s",
            ["game:" + path.split("/")[2]],
        )
        tab.send(**move)
        tab.connection.ping().wait()
    assert wait_until_closed(tab) == []
    assert stored_seq(site, path) == move["seq"]

    tab = reopen(player, path, site.servers[1])
    assert tab.act(move["action"])["seq"] == move["seq"] + 2


def test_a_commit_without_an_answer_is_not_reported_as_failed(site, visit):
    player = visit(site.servers[0])
    path = player.new_game("2048")
    tab = player.open(path)
    site.run_sql(
        "CREATE FUNCTION hang_up() RETURNS trigger LANGUAGE plpgsql AS "
        "'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(5); RETURN NULL; END'; "
        "CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON live_logchunk INITIALLY DEFERRED "
        "FOR EACH ROW EXECUTE FUNCTION hang_up()"
    )
    tab.send(type="act", seq=2, action=tab.frame["legal"]["actions"][0])
    assert wait_until_closed(tab) == []
    site.run_sql("DROP FUNCTION hang_up CASCADE")
    assert slide(reopen(player, path, site.servers[0]), 1)["seq"] == 4


def test_a_move_is_stored_whole_or_not_at_all(site, visit):
    player = visit(site)
    path = player.new_game("2048")
    tab, game = player.open(path), path.split("/")[2]
    chunks = "SELECT count(*) FROM live_logchunk WHERE game_id = ?"
    before = site.run_sql(chunks, game)
    site.run_sql("UPDATE live_game SET seq = 99 WHERE id = ?", game)
    assert tab.refused_action(tab.frame["legal"]["actions"][0]) == "storage"
    assert (stored_seq(site, path), site.run_sql(chunks, game)) == (99, before)


def test_a_socket_outlasts_database_connections_that_were_cut_between_moves(site, visit):
    player = visit(site)
    path = player.new_game("2048")
    tab = player.open(path)
    slide(tab, 1)
    site.run_sql(f"SELECT pg_terminate_backend(pid, 10000) {OTHER_CONNECTIONS}")
    assert slide(tab, 1)["seq"] == 6 == stored_seq(site, path)


def test_processes_count_a_rate_together(site, visit):
    guesser = visit(site.servers[0])
    for number in range(60):
        guesser.url = site.servers[number % 2].url
        if guesser.get("/join/ZZZZZZ").status == 429:
            break
    assert 10 <= number < 18  # Each by itself would allow ten.


def test_the_first_page_after_all_connections_were_cut_is_served(site, visit):
    readers = [visit(site.servers[0]) for _ in range(8)]
    waiting = f"SELECT count(*) {OTHER_CONNECTIONS} AND wait_event_type = 'Lock'"
    with ThreadPoolExecutor(8) as threads, psycopg.connect(site.env["DATABASE_URL"]) as database:
        database.execute("LOCK live_game")  # Each waiting request then adds to the pool.
        for reader in readers:
            threads.submit(reader.get, "/games/nothing/")
        for _ in range(round(10 * PATIENCE_SECONDS)):
            if site.run_sql(waiting)[0][0] >= 8:
                break
            time.sleep(0.1)
    assert len(site.run_sql(f"SELECT pg_terminate_backend(pid) {OTHER_CONNECTIONS}")) >= 8
    assert readers[0].get("/games/nothing/").status == 404


def test_a_game_on_the_clock_goes_on_while_redis_is_down(site, services, visit):
    _postgres, redis = services
    host, guest = visit(site), visit(site)
    path = host.new_game(mode="friend", clock_minutes=5)
    tabs = [host.open(path), guest.open(path)]
    tabs[1].command("join", "Bo")
    actor = tabs[0].until(lambda frame: frame["status"] == "playing")["actor"]
    redis.kill()
    try:
        tab = reopen(tabs[actor].visitor, path, site)
        after = tab.act(any_backgammon_action(tab.frame))
    finally:
        redis.start()
    assert (after["paused"], after["clock"]["running"]) == (None, after["actor"])


def test_a_lesson_goes_on_without_its_owner_redis_and_the_database(site, services, visit):
    postgres, redis = services
    first, second = site.servers
    host = Host(visit(first))
    ada, ben = Student(visit(site), host, "Ada"), Student(visit(site), host, "Ben")
    host.start("same", "2048", minutes=30)
    tabs = {student: student.open_game() for student in (ada, ben)}
    [owner] = owners(site, host.path)

    def play_on():
        for student, old in tabs.items():
            tabs[student] = tab = reopen(student.visitor, student.game, site)
            assert (tab.frame["seq"], tab.frame["view"]) == (old.frame["seq"], old.frame["view"])
            slide(tab, 3)

    play_on()
    redis.kill()
    play_on()
    redis.start()

    postgres.kill()
    postgres.start()
    play_on()
    assert owners(site, host.path) == [owner]

    play_on()
    stale = tabs[ada]
    frozen = psutil.Process(first.process.pid)
    frozen.suspend()
    stale.send(type="act", seq=stale.frame["seq"], action=stale.frame["legal"]["actions"][-1])
    play_on()
    frozen.resume()
    assert wait_until_closed(stale) == []
    assert owners(site, host.path) not in ([], [owner])

    play_on()
    second.kill()
    play_on()

    host.visitor.url = site.url
    eventually(host.connect)
    host.end()
    table = host.table()
    for student, tab in tabs.items():
        assert stored_seq(site, student.game) == tab.frame["seq"] == 2 + 7 * 3 * 2
        assert table[student.me["name"]]["cells"][0] == tab.frame["view"]["score"]

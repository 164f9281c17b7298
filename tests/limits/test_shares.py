"""A greedy visitor, who drops cookies and has the class's address, leaves a class what it needs."""

import asyncio
import contextlib
import threading
from unittest.mock import AsyncMock

import pytest
from django.test import Client

from playground.classroom.models import Room, SeatStatus
from playground.coach.views import guards
from playground.common.errors import Refusal
from playground.jobs import service as jobs
from playground.jobs.models import Job, Urgency
from playground.live import creation
from playground.live.consumer import GameConsumer
from playground.live.models import Game, Seat, Status
from playground.live.turns.session import TurnSession
from playground.play.pacman import views as pacman
from playground.play.twenty48 import views as twenty48
from playground.realtime import quotas, thinking
from playground.realtime.cache import SessionCache
from playground.realtime.hub import Viewer
from playground.realtime.thinking import Priority, ThinkingPool
from playground.visitors.identity import recovery_code, remember
from playground.visitors.shares import FairRate, Rate, Share
from tests.support.coach import OPENING
from tests.support.loops import run_async
from tests.support.roles import opening

NEVER = 1e-9  # a second


@pytest.fixture
def room(db):
    room = Room.objects.create()
    for name in ("ada", "bo", "teacher", "waiting"):
        remember(name)
    room.hosts.add("teacher")
    for name in ("ada", "bo"):
        room.students.create(visitor_id=name, name=name, status=SeatStatus.SEATED)
    room.students.create(visitor_id="waiting", name="Cy", status=SeatStatus.WAITING)
    return room


def browser_of(visitor):
    browser = Client()
    browser.post("/games/recover", {"code": recovery_code(visitor)})
    return browser


@pytest.mark.parametrize(
    ("module", "name", "ask"),
    [
        (creation, "_creations", lambda browser: browser.post("/2048/new")),
        (guards, "_questions", lambda browser: browser.post("/coach/rollouts", {"id": OPENING})),
        (pacman, "_checks", lambda browser: browser.post("/pacman/maze.json", "#", "text/plain")),
        (
            twenty48,
            "_questions",
            lambda browser: browser.get("/2048/advice.json?board=[[0,0],[0,0]]"),
        ),
    ],
)
def test_rates(room, monkeypatch, module, name, ask):
    monkeypatch.setattr(module, name, FairRate("", each=Rate(NEVER, 2), together=Rate(NEVER, 4)))
    monkeypatch.setattr(twenty48, "think", AsyncMock(return_value=None))

    def refused(browsers):
        return [b"too fast" in ask(browser).content for browser in browsers]

    assert refused([Client() for _ in range(5)]) == [False] * 4 + [True]
    assert refused([browser_of("waiting")]) == [True]
    assert refused([browser_of("ada")] * 6) == [False] * 2 + [True] * 4
    assert refused(map(browser_of, ["bo", "teacher"])) == [False] * 2


def test_jobs(room, monkeypatch):
    monkeypatch.setattr(jobs, "MAX_AWAITED_FOR_OUTSIDE", 2)

    def submit(visitor):
        return jobs.submit_for_visitor("backgammon rollout", {}, visitor, Urgency.AWAITED, most=1)

    for visitor in ("one", "two"):
        submit(visitor)
    with pytest.raises(Refusal, match="busy"):
        submit("three")
    submit("ada")
    with pytest.raises(Refusal, match="under way"):
        submit("ada")
    submit("bo")
    assert Job.objects.count() == 4


@contextlib.asynccontextmanager
async def held_pool():
    """Gives a function that asks a pool whose one thread is busy until the block ends."""
    pool, gate, busy, tasks = ThinkingPool(1), threading.Event(), threading.Event(), []

    async def ask(priority, share, work):
        tasks.append(asyncio.create_task(pool.run(priority, work, share)))
        await asyncio.sleep(0)
        return tasks[-1]

    await ask(Priority.OPPONENT, Share(), lambda: (busy.set(), gate.wait(30)))
    busy.wait(30)
    try:
        yield ask
    finally:
        gate.set()
        await asyncio.gather(*tasks, return_exceptions=True)


def test_a_class_and_each_of_its_students_get_their_turns_to_think():
    order = []

    async def crowd():
        async with held_pool() as ask:
            for number in range(50):
                await ask(Priority.OPPONENT, Share("", str(number)), lambda: order.append("out"))
                await ask(Priority.HINT, Share("room", "ada"), lambda: order.append("ada"))
            await ask(Priority.HINT, Share("room", "bo"), lambda: order.append("bo"))
            await ask(Priority.WATCHED, Share("room"), lambda: order.append("grading"))

    run_async(crowd())
    assert order[:7] == ["out", "ada", "out", "bo", "out", "ada", "grading"]
    assert (order.count("out"), order.count("ada")) == (50, thinking.MAX_HINTS_EACH)


def test_hints_fill_only_their_own_share_and_cancelled_ones_do_not_count():
    async def crowd():
        async with held_pool() as ask:
            for _ in range(2 * thinking.MAX_HINTS_TOGETHER):
                (await ask(Priority.HINT, Share("", "impatient"), int)).cancel()
                await asyncio.sleep(0)
            shares = [Share("", str(number)) for number in range(thinking.MAX_HINTS_TOGETHER + 1)]
            return [
                await ask(Priority.HINT, share, int) for share in [*shares, Share("room", "bo")]
            ]

    *admitted, surplus, of_student = run_async(crowd())
    assert {task.result() for task in [*admitted, of_student]} == {0}
    assert surplus.exception().code == "busy"


def test_sockets_viewers_and_loaded_games(transactional_db, room, monkeypatch):
    monkeypatch.setattr(quotas, "MAX_SOCKETS_OUTSIDE", 5)
    monkeypatch.setattr(quotas, "MAX_SPECTATORS_OUTSIDE", 3)
    remember("player")
    fields = {"kind": "2048", "rules_version": 1, "settings": {}, "status": Status.PLAYING}
    game = Game.objects.create(host_id="player", **fields)
    Seat.objects.create(game=game, number=0, visitor_id="player")

    async def load(_key):
        return asyncio.Event()

    async def crowd():
        games = SessionCache(load, most=4)

        async def connect(visitor, key):
            socket = GameConsumer(TurnSession)
            socket.viewer, socket._cleanup = Viewer(visitor, None), sockets
            try:
                await socket.hold(games, key)
            except Refusal as refusal:
                return refusal.code

        async with contextlib.AsyncExitStack() as sockets:
            viewers = [None, "one", "two", "three", "player", "ada"]
            assert [await connect(each, game.id) for each in viewers] == [None] * 3 + [
                "busy",
                None,
                None,
            ]
            assert [await connect(None, key) for key in "abaa"] == [None, "busy", None, "busy"]
            assert [await connect("bo", key) for key in "abcd"] == [None, None, None, "busy"]
        async with contextlib.AsyncExitStack() as sockets:
            assert await connect(None, game.id) is None

    run_async(crowd())


def test_a_visitor_has_only_so_many_sockets(server, visit):
    greedy = visit()
    game = greedy.new_game("2048")
    # With several processes, the one that owns the game counts all of these.
    codes = [opening(greedy.connect(game)) for _ in range(quotas.MAX_SOCKETS_EACH + 1)]
    assert codes == [None] * quotas.MAX_SOCKETS_EACH + ["tabs"]
    assert opening(visit().connect(game)) is None

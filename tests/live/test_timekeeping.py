"""Who is charged for which time: leaving refunds nothing, and the server's own stops are free."""

import asyncio
import json
import time
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from games.core import Seed, get_game
from games.core.record import Forfeit
from playground.common.errors import Refusal
from playground.live.clock import Clock
from playground.live.descriptor import get_turn_descriptor
from playground.live.state import Player
from playground.live.turns import session, store, timekeeper
from playground.live.turns.session import TurnSession
from playground.live.turns.state import TurnState, standing_of
from playground.realtime import stalls
from playground.realtime.cache import SessionCache
from playground.realtime.hub import Viewer
from tests.support.client import PATIENCE_SECONDS
from tests.support.loops import eventually, run_async

PEOPLE = (Player("ada"), Player("bo"))


class TimedGame:
    """A game of checkers with a minute each, whose time passes only when the test says so."""

    def __init__(self, monkeypatch, players=PEOPLE, **fields):
        self.now = self.wall = 1000.0
        self.stored = None
        clocks = SimpleNamespace(monotonic=lambda: self.now, time=lambda: self.wall)
        for module in (stalls, session, timekeeper):
            monkeypatch.setattr(module, "time", clocks)
        for name in ("commit_soon", "commit_rows_soon"):
            monkeypatch.setattr(session, name, self._store)
        rules = get_game("checkers")
        game = TurnState(
            id="id",
            host="ada",
            players=players,
            descriptor=get_turn_descriptor("checkers"),
            rules=rules,
            settings={},
            seed=Seed.random(),
            state=rules.start({}),
            standing=standing_of(rules, rules.start({})),
            clock=Clock.new(60, 0, seats=2),
            **fields,
        )
        self.session = TurnSession(game, [])

    async def _store(self, write, *arguments):
        clock = arguments[1] if write is store.clock_statements else arguments[1].clock
        self.stored = clock.stored()

    @property
    def remaining(self):
        return pytest.approx(self.session.game.clock.at(self.now).remaining, abs=0.01)

    async def come(self, *visitors):
        for visitor in visitors:
            self.session.hub.admit(Viewer(visitor, lambda text: asyncio.sleep(0)))
            await self.session.begin()

    async def run(self, seconds):
        for _tick in range(round(seconds * 5)):
            self.stall(0.2)
            await self.session.tick_clock()

    def stall(self, seconds, *, monotonic=True):
        self.now += seconds * monotonic
        self.wall += seconds

    async def move(self):
        before = self.session.game
        after, steps = before.after(before.rules.legal_actions(before.state)[0])
        await self.session.commit(replace(after, paused=""), steps)


def test_the_clock_starts_once_both_have_had_the_game_open(monkeypatch):
    async def scenario():
        game = TimedGame(monkeypatch)
        await game.come("ada", "watcher")
        await game.move()
        await game.run(100)
        summary = game.session.summary()
        assert (summary.paused, summary.arrived, game.remaining) == ("arriving", {0}, (60, 60))
        game.session.hub.viewers.clear()
        await game.come("bo")
        await game.run(10)
        summary = game.session.summary()
        assert (summary.paused, summary.arrived, game.remaining) == ("", {0, 1}, (60, 50))

    run_async(scenario())


def test_a_rooms_game_waits_for_a_while_and_not_during_the_hosts_pause(monkeypatch):
    async def scenario():
        game = TimedGame(monkeypatch, room_id="room", held=True)
        await game.run(100)
        await game.session.commit(replace(game.session.game, held=False, paused=""))
        await game.session.resume()
        await game.run(timekeeper.ARRIVAL_SECONDS - 1)
        assert game.session.summary().paused == "arriving"
        await game.run(62)
        summary = game.session.summary()
        assert (summary.forfeit, summary.arrived) == (Forfeit(0, "time"), set())

    run_async(scenario())


def test_nobody_waits_for_a_bot(monkeypatch):
    async def scenario():
        game = TimedGame(monkeypatch, players=(Player("ada", program=True), Player("bo")))
        await game.come("bo")
        assert game.session.game.clock.running == 0

    run_async(scenario())


def test_the_stored_clock_is_never_far_behind(monkeypatch):
    async def scenario():
        game = TimedGame(monkeypatch)
        await game.come("ada", "bo")
        for tick in range(1, 100):
            await game.run(0.2)
            assert 0 <= game.stored["remaining"][0] - (60 - tick / 5) + 1e-6 < 3.01

    run_async(scenario())


@pytest.mark.parametrize(
    ("seconds", "monotonic", "paused"),
    [(2, True, ""), (3600, True, "restart"), (3600, False, "restart")],
)
@pytest.mark.parametrize("first", ["tick", "move"])
def test_a_frozen_server_charges_nobody(monkeypatch, seconds, monotonic, paused, first):
    async def scenario():
        game = TimedGame(monkeypatch)
        await game.come("ada", "bo")
        await game.run(10)
        game.stall(seconds, monotonic=monotonic)
        await (game.move() if first == "move" else game.session.tick_clock())
        summary = game.session.summary()
        assert (summary.paused, summary.forfeit, game.remaining) == (paused, None, (50, 60))
        await game.session.resume()
        await game.run(5)
        assert game.remaining == ((50, 55) if first == "move" else (45, 60))

    run_async(scenario())


@pytest.mark.parametrize(("code", "paused"), [("storage", "storage"), ("invalid", "agent")])
def test_an_agent_that_cannot_be_loaded_pauses_its_game(monkeypatch, code, paused):
    asked = []

    def refuse(*arguments):
        asked.append(arguments)
        raise Refusal(code, "No weights.")

    async def scenario():
        game = TimedGame(monkeypatch, players=(Player(agent="casual"), Player("bo")))
        monkeypatch.setattr(session.SeatedAgents, "play", refuse)
        monkeypatch.setattr(game.session.game.descriptor, "warm_ups", lambda agent: [])
        await game.come("bo")
        watching = game.session.bot_seat(1)
        game.session.start()
        await asyncio.wait_for(watching.changed.wait(), PATIENCE_SECONDS)
        await game.session.close()
        assert (game.session.game.paused, len(asked)) == (paused, 1)

    run_async(scenario())


def test_a_game_stays_loaded_until_its_clock_has_run_out(monkeypatch):
    async def scenario():
        game, loads = TimedGame(monkeypatch), []
        await game.come("ada", "bo")
        game.session.hub.viewers.clear()

        async def load(game_id):
            loads.append(game_id)
            return game.session

        monkeypatch.setattr(TurnSession.cache, "_load", load)
        monkeypatch.setattr(TurnSession.cache, "_linger_seconds", 0.001)
        await TurnSession.cache.acquire("id")
        TurnSession.cache.release("id")
        await asyncio.sleep(0.05)
        assert await TurnSession.cache.peek("id")
        await game.run(61)
        await eventually(lambda: TurnSession.cache.fullness("another") == 0)
        assert not await TurnSession.cache.peek("id")
        assert (loads, game.session.game.forfeit) == (["id"], Forfeit(0, "time"))

    run_async(scenario())


def test_deserted_games_leave_most_of_the_room_to_others():
    async def load(key):
        return SimpleNamespace(close=lambda: asyncio.sleep(0))

    async def scenario():
        games = SessionCache(load, linger_seconds=0.001, most=8, is_busy=lambda game: True)
        for key in "abcdefg":
            await games.acquire(key)
            games.release(key)
            await asyncio.sleep(0.02)
        await eventually(lambda: games.fullness("new") <= 0.25)
        assert games.fullness("new") == 0.25

    run_async(scenario())


def test_time_used_with_both_pages_closed_outlasts_a_crash(start_server, visit):
    server = start_server()
    host, guest = visit(server), visit(server)
    path = host.new_game("boards/checkers", mode="friend", clock_minutes=3, clock_delay=0)
    tab = guest.open(path)
    assert tab.command("join", "Bo")["paused"] == "arriving"
    actor = host.open(path).until(lambda frame: not frame["paused"])["clock"]["running"]
    host.close()
    guest.close()

    def stored():
        return json.loads(server.run_sql("SELECT clock FROM live_game")[0][0])["remaining"][actor]

    deadline = time.monotonic() + PATIENCE_SECONDS
    while stored() > 179 and time.monotonic() < deadline:
        time.sleep(0.1)
    server.kill()
    server.start()
    frame = host.open(path).frame
    assert (frame["paused"], frame["clock"]["running"]) == ("restart", None)
    assert frame["clock"]["remaining"][actor] == stored() <= 179

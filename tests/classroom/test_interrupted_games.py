"""A restart takes no result from anybody, and starts no clock of a student who is shut out."""

import pytest

from playground.live.turns import timekeeper
from tests.classroom.test_wall import is_ticking, match_on
from tests.live.test_timekeeping import TimedGame
from tests.support.loops import run_async

pytestmark = pytest.mark.one_process


def restart(server, host, sql=None):
    server.kill()
    if sql:
        server.run_sql(sql)
    server.start()
    host.connect()


def reopen(student):
    student.game = None
    student.connect()
    return student.open_game()


def test_games_wait_for_both_players_and_a_win_on_time_outlasts_a_restart(spare_room):
    server, host, (ada, bob) = spare_room
    host.start("tournament", "othello", size=6, delay=0)
    ada.open_game()
    restart(server, host)
    match_on(host, lambda tile: tile["interrupted"])
    assert reopen(bob).refused_command("resume") == "forbidden"
    assert reopen(ada).frame["paused"] is None
    assert not match_on(host, is_ticking)["interrupted"]

    restart(server, host)
    first = reopen(ada)
    assert first.frame["awaits_return"]
    assert first.refused_command("resume") == "forbidden"
    reopen(bob)
    first.until(lambda frame: not frame["awaits_return"])
    loser = first.command("resume")["clock"]["running"]

    flag = f"""UPDATE live_game SET status = 'finished', actor = NULL,
        forfeit = '{{"seat": {loser}, "reason": "time"}}'"""
    restart(server, host, flag)
    assert match_on(host, lambda tile: tile["done"])["winner"] == 1 - loser


def test_an_interrupted_game_that_had_not_begun_waits_for_the_host(monkeypatch):
    async def scenario():
        game = TimedGame(monkeypatch, room_id="room", paused="restart")
        await game.come("ada")
        assert game.stored["arrived"] == [0]
        await game.run(100)
        assert not game.session.game.clock.started
        await game.session.resume()
        await game.run(timekeeper.ARRIVAL_SECONDS + 1)
        assert game.session.game.clock.running == 0

    run_async(scenario())


@pytest.mark.parametrize("event", ["move", "bot's move", "failed write"])
def test_nothing_else_ends_the_wait_for_a_rival(monkeypatch, event):
    async def scenario():
        game = TimedGame(monkeypatch, room_id="room", paused="restart")
        await game.come("ada")
        session = game.session
        action = session.game.rules.legal_actions(session.game.state)[0]
        if event == "move":
            await session.act(session.hub.viewers[0], 0, action)
        elif event == "bot's move":
            await session.play_ahead(0, action, None)
            await session.save_pending()
        else:
            await session.halt("storage")
        assert (session.game.seq, session.awaits_return) == (int("move" in event), True)

    run_async(scenario())

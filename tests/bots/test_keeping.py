"""What makes way when a bot has more runs or versions than are kept."""

import sys

from playground.bots import limits
from tests.support.bots import Desk, SocketBot

SMALL_SERVER = """
from playground import cli
from playground.bots import limits
limits.KEPT_RUNS = limits.KEPT_RUNS_ON_SITE = limits.KEPT_VERSIONS = 2
cli.main()
"""


def scores(desk):
    return [run["mean"] for run in desk.get("history")["runs"] if run["games"]]


def crash_after_a_move(bot):
    bot.answer(bot.next())
    return bot.play(failure="crash")


def test_empty_and_failed_runs_never_push_out_a_score(visit):
    desk = Desk(visit(), "/bots/2048/")
    link = desk.practice_link(size=3)
    score = SocketBot(visit(), link).play()["score"]
    for _ in range(limits.KEPT_RUNS + 1):
        assert desk.post("practise", source=1, options={}).status == 200
        SocketBot(visit(), link).play(failure="crash")
        crash_after_a_move(SocketBot(visit(), link))
    runs = desk.get("history")["runs"]
    assert runs[-1]["mean"] == score > 0
    assert visit().get(runs[-1]["games"][0]["url"]).status == 200
    assert len(runs) == 2 * limits.KEPT_RUNS  # The last one was empty while it ran.


def test_only_a_bots_own_newer_scores_push_out_a_score_or_its_version(start_server, visit):
    command = [sys.executable, "-c", SMALL_SERVER, "--no-browser", "--port", "{port}"]
    server = start_server(command=command)
    ada, bob = (Desk(visit(server), "/bots/2048/") for _ in range(2))

    def practise(desk, seed):
        options = {"size": "2", "seed": str(seed)}
        token = desk.post("practise", source=desk.save("good")["version"], options=options).json()
        bot = SocketBot.__new__(SocketBot)
        bot.visitor, bot.granted = desk.visitor, token | {"game": "2048", "source": ""}
        bot.connect()
        return bot.play()["score"]

    first = practise(ada, 1)
    later = [practise(bob, seed) for seed in range(3)]
    assert scores(bob) == later[:0:-1]
    [run] = ada.get("history")["runs"]
    assert (run["mean"], run["games"][0]["url"]) == (first, None)
    assert server.run_sql("SELECT count(*) FROM live_game") == [(2,)]

    for slip in "({[":
        ada.save(slip)
    assert [each["number"] for each in ada.get("history")["versions"]] == [4, 3, 1]

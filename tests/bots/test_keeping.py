"""What makes way when a bot has more runs or versions than are kept."""

from playground.bots import limits
from tests.bots.conftest import server_command
from tests.support.bots import Editor, SocketBot


def scores(editor):
    return [run["mean"] for run in editor.get("history")["runs"] if run["games"]]


def crash_after_a_move(bot):
    bot.answer(bot.next())
    return bot.play(failure="crash")


def test_empty_and_failed_runs_never_push_out_a_score(visit):
    editor = Editor(visit(), "/bots/2048/")
    link = editor.practice_link(size=3)
    score = SocketBot(visit(), link).play()["score"]
    for _ in range(limits.KEPT_RUNS + 1):
        assert editor.post("practise", source=1, options={}).status == 200
        SocketBot(visit(), link).play(failure="crash")
        crash_after_a_move(SocketBot(visit(), link))
    runs = editor.get("history")["runs"]
    assert runs[-1]["mean"] == score > 0
    assert visit().get(runs[-1]["games"][0]["url"]).status == 200
    assert len(runs) == 2 * limits.KEPT_RUNS  # The last one was empty while it ran.


def test_only_a_bots_own_newer_scores_push_out_a_score_or_its_version(start_server, visit):
    few = {"KEPT_RUNS": 2, "KEPT_RUNS_ON_SITE": 2, "KEPT_VERSIONS": 2}
    server = start_server(command=server_command(**few))
    ada, bob = (Editor(visit(server), "/bots/2048/") for _ in range(2))

    def practise(editor, seed):
        options = {"size": "2", "seed": str(seed)}
        token = editor.post(
            "practise", source=editor.save("good")["version"], options=options
        ).json()
        bot = SocketBot.__new__(SocketBot)
        bot.visitor, bot.granted = editor.visitor, token | {"game": "2048", "source": ""}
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

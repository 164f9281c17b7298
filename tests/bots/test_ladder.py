"""The editor's ladder of our agents."""

import statistics
import threading

import pytest

from games.core import registry
from playground.bots import ladder
from playground.bots.descriptor import bot_games
from playground.bots.kits import twenty48
from playground.live import descriptor
from playground.live.classroom_game import get_classroom_game
from playground.play.boards.files.descriptor import FileDescriptor
from tests.support.bots import Editor, SocketBot, editor_path
from tests.support.classroom import Student
from tests.support.server import ROOT


def against(target, *wins):
    options = {"opponents": ["any"], "games": 10, "rung": {"target": target}}
    return ladder.verdict(options, [{"won": won} for won in wins])


def test_a_try_is_decided_as_soon_as_the_rest_cannot_change_it():
    assert against(6, *[True] * 5) is None
    assert against(6, *[True] * 5, None, None) is True
    assert against(8, False, False) is None
    assert against(8, False, False, None) is False


@pytest.mark.parametrize("game", bot_games())
def test_every_game_has_a_ladder_of_its_own_agents(game):
    served, rungs = get_classroom_game(game), ladder.rungs_of(game)
    agents = served.ladder(ladder.usual_setup(served).settings)
    assert sorted(rung.agent for rung in rungs) == sorted(agents)
    assert rungs[0].agent == "random" and len(rungs) >= 4


@pytest.mark.parametrize("game", ["2048", "pacman"])
def test_the_stored_scores_are_what_the_agents_make(game):
    """The stronger agents take too long; `python -m benchmarks.ladder` measures them all."""
    for rung in ladder.rungs_of(game)[:2]:
        assert ladder.mean_score(get_classroom_game(game), rung.agent) == rung.target


def test_a_teachers_game_for_one_is_measured_on_first_use(monkeypatch):
    monkeypatch.setattr(registry, "GAMES", dict(registry.GAMES))
    name = registry.add_game_file(ROOT / "tests/support/game_files/coins.py")
    game = FileDescriptor(registry.game_info(name).file)
    monkeypatch.setitem(descriptor._descriptors, name, game)
    ladder.rungs_of(name)
    for thread in threading.enumerate():
        if thread.name == "ladder":
            thread.join()
    rungs = ladder.rungs_of(name)
    assert len(rungs) == 6 and rungs[0].target < rungs[-1].target == 1 + 1 + 9 + 20


def test_the_server_judges_each_try_and_keeps_the_progress(visit):
    editor = Editor(visitor := visit(), "/bots/2048/")

    def climb(choose):
        bot = SocketBot(visitor, editor.practice_link(ladder=1, size=8, games=1, seed=7))
        scores = [bot.play(choose)["score"] for _ in ladder.SCORED_SEEDS]
        assert bot.start["settings"]["size"] == 4 and bot.tab.receive("done")
        progress = editor.get("history")["ladder"]
        assert progress["latest"]["achieved"] == statistics.fmean(scores)
        return progress["latest"]["verdict"], [rung["beaten"] for rung in progress["rungs"][:3]]

    def most_points(line):
        return max(twenty48.moves(twenty48.read(line)), key=lambda move: move.points).direction

    assert climb(lambda line: "nonsense") == (False, [False, False, False])
    assert climb(most_points) == (True, [True, False, False])
    assert climb(lambda line: "nonsense") == (False, [True, False, False])
    assert editor.get("history")["ladder"]["latest"]["agent"] == "greedy"


def test_a_bot_changes_seats_and_a_lost_try_ends_early(visit):
    editor = Editor(visitor := visit(), "/bots/othello/")
    bot, seats = SocketBot(visitor, editor.practice_link(ladder=1)), []
    for _ in range(3):
        turn = bot.next()
        seats.append(bot.start["seat"])
        while turn["type"] == "turn":
            bot.answer(turn, "", failure="crash")
            turn = bot.next()
        assert turn["result"]["won"] is False
    assert seats == [0, 1, 0] and bot.tab.receive("done")
    assert editor.get("history")["ladder"]["latest"]["verdict"] is False


def test_merged_seats_keep_what_either_has_beaten(server, visit, host):
    ada, twin = (Student(visit(), host, name) for name in ("Ada", "Ada again"))
    for each in (ada, twin):
        Editor(each.visitor, editor_path(host)).save("")
    server.run_sql(
        "INSERT INTO bots_beatenagent (bot_id, agent)"
        " SELECT id, 'random' FROM bots_desk WHERE student_id = ?",
        twin.me["id"],
    )
    host.command("merge", {"student": twin.me["id"], "into": ada.me["id"]})
    rungs = Editor(twin.visitor, editor_path(host)).get("history")["ladder"]["rungs"]
    assert [rung["agent"] for rung in rungs if rung["beaten"]] == ["random"]

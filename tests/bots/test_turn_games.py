"""Bots in the games that share one protocol: ours, and a teacher's."""

import contextlib
import json
import shlex
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from games.core import get_game
from games.core.loading import load_file
from games.core.registry import FILES_VARIABLE
from tests.classroom.test_season import bot_of, by_student, do, found_team, open_season, page_once
from tests.support.bots import Editor, Relay, SocketBot, apply, await_bots, unzipped
from tests.support.classroom import Host, Student
from tests.support.client import Visitor
from tests.support.own_files import edited
from tests.support.server import ROOT, Server

FILES = {name: ROOT / f"tests/support/game_files/{name}.py" for name in ("matches", "pig", "coins")}
PERFECT = "def choose(state):\n    return state[0] % 4 or 1\n"


@pytest.fixture(scope="module")
def teachers_server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("taught")).skip_migrating()
    server.command += [f"--game={path}" for path in FILES.values()]
    yield server.start()
    server.kill()
    assert "Traceback" not in server.read_log(), server.read_log()


@pytest.fixture
def host(visit, teachers_server):
    return Host(visit(teachers_server))


@pytest.fixture
def enter(visit, teachers_server, host):
    return lambda name, game: SocketBot(visit(teachers_server), host.path, name, game)


def weighing(line):
    actions = json.loads(line)["actions"]
    return json.dumps({"action": actions[0], "candidates": dict.fromkeys([*actions, "?"], 0.5)})


def check_histories(rules, lines):
    history = []
    for line in map(json.loads, lines):
        history, state = history[: line["since"]] + line["history"], rules.start({})
        for action in history:
            state = rules.apply(state, action)
        assert json.loads(json.dumps(rules.view(state))) == line["view"]


def test_bots_play_a_tournament_in_a_teachers_game_with_chance(host, enter):
    def hold_at_8(line):
        return "hold" if json.loads(line)["view"]["held"] >= 8 else "roll"

    bots = [enter(name, "pig") for name in "AB"]
    host.start("tournament", "pig", players="bots")
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda bot: bot.play(hold_at_8), bots))
    assert sorted(result["won"] for result in results) == [False, True]
    assert [result["tally"]["invalid"] for result in results] == [0, 0]
    for bot in bots:
        check_histories(load_file(FILES["pig"]), bot.lines)
    host.end()
    assert host.table()["A" if results[0]["won"] else "B"]["place"] == 1


@pytest.mark.parametrize(
    ("game", "column"), [("matches", "Points a game"), ("coins", "Mean score")]
)
def test_a_season_in_a_teachers_game(teachers_server, visit, host, game, column):
    def perfect(line):
        view = json.loads(line)["view"]
        return str(view["matches"] % 4) if game == "matches" else "left"

    ada, path = Student(visit(teachers_server), host, "Ada"), open_season(host, game, games=2)
    found_team(ada, path, "")
    bot = bot_of(teachers_server, ada, game)
    do(ada, path, "start")
    assert [bot.play(perfect)["note"] for _game in range(2)] == ["", ""]
    page_once(ada, path, ">counts<")
    assert float(by_student(host)["Ada"][column]) == {"matches": 1, "coins": 31}[game]


def test_a_student_meets_a_bot_and_gets_no_advice_from_it(teachers_server, visit, host, enter):
    bot, person = enter("Bot", "tic-tac-toe"), Student(visit(teachers_server), host, "Ada")
    await_bots(host, 1)
    host.start("tournament", "tic-tac-toe", players="either")
    tab, seen = person.open_game(), []
    with ThreadPoolExecutor() as pool:
        playing = pool.submit(bot.play, weighing)
        while (frame := tab.until(lambda now: now["legal"] or now["outcome"]))["legal"]:
            seen += frame["thoughts"]
            tab.act(frame["legal"]["actions"][-1])
    assert playing.result()["tally"]["moves"] >= 2
    assert seen and not any(seen)
    check_histories(get_game("tic-tac-toe"), bot.lines)


def test_candidates_show_in_practice_and_an_invalid_move_gets_a_substitute(teachers_server, visit):
    author = visit(teachers_server)
    bot = SocketBot(author, Editor(author, "/bots/connect-four/").practice_link(level="beginner"))
    turn, tab = bot.next(), author.open(bot.start["url"])
    bot.answer(turn, weighing(turn["line"]))
    thought = tab.until(lambda frame: frame["thoughts"][0])["thoughts"][0]["decision"]
    assert [each["action"] for each in thought["candidates"]] == list("1234567")
    bot.answer(bot.next(), "8")
    assert json.loads(bot.next()["line"])["history"][0] == "1"
    assert [fault["message"] for fault in bot.faults] == ["'8' is not one of the actions"]


def test_a_downloaded_agent_file_plays_through_the_relay(teachers_server, visit, tmp_path):
    author = visit(teachers_server)
    link = (editor := Editor(author, "/bots/matches/")).practice_link(level="expert")
    editor.save(PERFECT, "python")
    for name, text in unzipped(author.get("/bots/matches/bot.zip").body).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    bot = shlex.join([sys.executable, "-E", "-S", "run.py"])
    with Relay(tmp_path, link, bot=bot, cwd=tmp_path) as relay:
        [result] = relay.results()
    assert (result["won"], result["tally"]["moves"], result["tally"]["invalid"]) == (True, 6, 0)


def test_a_bot_and_its_practice_wait_for_their_games_file(start_server):
    server = start_server(env={FILES_VARIABLE: str(FILES["coins"])})

    def restart(files):
        server.kill()
        server.env[FILES_VARIABLE] = files
        server.start()

    with contextlib.closing(Visitor(server.url)) as author:
        editor = Editor(author, "/bots/coins/")
        bot = SocketBot(author, link := editor.practice_link(games=2))
        editor.save(PERFECT, "python")
        score = bot.play()["score"]
        restart("")
        assert author.get("/bots/coins/").status == 404
        assert author.get("/games/").status == 200
        assert "not 'coins'" in apply(author, link).json()["error"]
        tab = author.connect(f"/bots/{bot.granted['token']}/?version=1", origin=None)
        assert "not 'coins'" in tab.receive("error")["message"]
        restart(str(FILES["coins"]))
        config = Editor(author, "/bots/coins/").config
        assert config["draft"]["text"] == PERFECT
        assert config["history"]["runs"][0]["mean"] == score
        bot.connect()
        assert bot.play()["score"] == score


def test_a_bot_is_told_when_its_move_meets_a_fault_of_the_rules(start_server, tmp_path):
    fault = "if __import__('os').path.exists(__file__ + '.fails'): 1 / 0"
    head = "def apply(self, state, action):"
    path = edited(FILES["matches"], tmp_path, (head, f"{head}\n        {fault}"))
    server = start_server(env={FILES_VARIABLE: str(path)})
    with contextlib.closing(Visitor(server.url)) as author:
        bot = SocketBot(author, Editor(author, "/bots/matches/").practice_link())
        turn = bot.next()
        path.with_suffix(".py.fails").touch()
        bot.answer(turn)
        told = bot.tab.receive("fault", "notice", "end")
        assert (told["type"], "no fault of your bot" in told["message"]) == ("notice", True)


def test_a_teachers_rules_never_run_on_the_event_loop(start_server, tmp_path):
    watching = """
import asyncio, traceback

def watched(method):
    def call(*arguments):
        try:
            asyncio.get_running_loop()
        except RuntimeError:
            return method(*arguments)
        with open(__file__ + ".calls", "a") as calls:
            traceback.print_stack(limit=6, file=calls)
        return method(*arguments)
    return call

for name in "start", "actor", "legal_actions", "apply", "view", "scores", "outcome":
    setattr(GAME, name, watched(getattr(GAME, name)))
"""
    source = FILES["matches"].read_text("utf-8") + watching
    (path := tmp_path / "matches.py").write_text(source, "utf-8")
    (calls := tmp_path / "matches.py.calls").touch()
    server = start_server(env={FILES_VARIABLE: str(path)})
    with contextlib.ExitStack() as stack:
        visitors = [stack.enter_context(contextlib.closing(Visitor(server.url))) for _ in range(4)]
        host = Host(visitors[0])
        bot = SocketBot(visitors[1], host.path, "Bot", "matches")
        person = Student(visitors[2], host, "Ada")
        await_bots(host, 1)
        host.start("tournament", "matches", players="either")
        tab = person.open_game()
        with ThreadPoolExecutor() as pool:
            playing = pool.submit(bot.play, weighing)
            while (frame := tab.until(lambda now: now["legal"] or now["outcome"]))["legal"]:
                tab.act(frame["legal"]["actions"][-1])
        assert playing.result()["tally"]["moves"]
        host.end()

        tab = visitors[3].open(game := visitors[3].new_game("boards/matches", mode="agent"))
        frame = tab.until(lambda now: now["legal"])
        tab.send(type="hint", seq=frame["seq"])
        tab.receive("hint")
        tab.act(frame["legal"]["actions"][0])
        assert tab.command("leave")["outcome"]
        assert visitors[3].get(game + "steps?views=1").status == 200
    assert calls.read_text() == ""

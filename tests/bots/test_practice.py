"""Outside any room, and the relay's own errors."""

import ast
import shlex
import sys

import pytest

from playground.bots.relay import RelayError, join
from playground.contest.bot_process import BotError
from tests.support.bots import CONTEST_BOT, Editor, Relay, SocketBot, apply, python_bot, unzipped
from tests.support.command import refusal
from tests.support.server import PLAYGROUND, free_port


def test_a_downloaded_bot_scores_alike_on_the_same_seeds_through_both_relays(visit, tmp_path):
    editor = Editor(visit(), "/bots/2048/")
    link = editor.practice_link(size=3, games=2, seed=7)
    editor.save("print('hello')\n" + editor.config["starters"]["python"]["simple"], "python")
    for name, text in unzipped(editor.visitor.get(editor.path + "bot.zip").body).items():
        (tmp_path / name).write_text(text, "utf-8")
    options, scores = {"bot": shlex.join([sys.executable, str(tmp_path / "run.py")])}, []
    for command in ([sys.executable, "-I", "-S", tmp_path / "relay.py"], [*PLAYGROUND, "join"]):
        with Relay(tmp_path, link, command=command, **options) as relay:
            scores.append({result["label"]: result["score"] for result in relay.results()})
        assert relay.said.count("hello") == 2  # It starts afresh for each game.
    assert scores[0] == scores[1]
    assert list(scores[0]) == ["Seed 7", "Seed 8"]
    assert editor.get("history")["runs"][0]["mean"] == sum(scores[0].values()) / 2


def test_the_downloaded_relay_is_python_3_9_and_defines_each_name_once(visit):
    body = ast.parse(visit().get("/bots/relay.py").text, feature_version=(3, 9)).body
    names = [node.name for node in body if hasattr(node, "name")]
    names += [ast.unparse(node.targets[0]) for node in body if isinstance(node, ast.Assign)]
    assert "BotProcess" in names
    assert len(names) == len(set(names))


def test_practice_against_our_agent_goes_on_after_a_lost_connection(visit):
    editor = Editor(visit(), "/bots/backgammon/")
    bot = SocketBot(visit(), editor.practice_link(level="beginner"))
    bot.answer(bot.next(), "move 1/24")
    bot.next()
    assert bot.faults[0]["fault"] == "invalid"
    bot.close()
    bot.connect()
    result = bot.play()
    assert result["won"] == (result["score"] > 0)
    assert result["tally"]["invalid"] == 1
    assert bot.tab.receive("done")


def test_the_relay_stops_a_program_that_does_not_answer(visit, tmp_path):
    link = Editor(visit(), "/bots/2048/").practice_link(bank=1)
    hangs = python_bot("input(); print('?')\nimport time; time.sleep(600)")
    with Relay(tmp_path, link, bot=hangs) as relay:
        [result] = relay.results()
    assert (result["tally"]["timeouts"], result["note"]) == (1, "The time bank ran out.")
    assert "flush" in relay.said


@pytest.mark.parametrize(
    ("link", "options", "cause"),
    [
        ("{url}/join/ZZZ-ZZZ", {"name": "Ada"}, "No room has that code"),
        ("{url}/games/", {}, "leads to no room"),
        ("{url}/bots/seat/old", {}, "no longer works"),
        ("{url}{room}", {}, "add --name"),
        ("{url}{room}", {"name": "Ada", "game": "chess"}, "Bots play 2048, backgammon, pacman"),
        ("{url}{room}", {"command": "no-such-bot"}, "cannot run the bot"),
        ("http://127.0.0.1:{closed}/join/ABC-123", {}, "cannot reach"),
    ],
)
def test_the_relay_names_what_is_wrong(server, host, link, options, cause):
    link = link.format(url=server.url, room=host.path, closed=free_port())
    with pytest.raises((RelayError, BotError), match=cause):
        join(link, **{"command": CONTEST_BOT, **options})


def test_bad_links_and_options_are_refused_in_one_line(visit):
    assert "not a room's link" in refusal("join", "ABC-123", "--name", "Ada", CONTEST_BOT)
    link = Editor(visit(), "/bots/2048/").practice_link(games=21)
    assert apply(visit(), link).json()["error"].startswith("Games: ")
    assert "version 1 of" in apply(visit(), link, version=2).json()["error"]


def test_the_page_of_pacman_gets_a_bots_values(visit):
    author = visit()
    bot = SocketBot(author, Editor(author, "/bots/pacman/").practice_link())
    turn, tab = bot.next(), author.open(bot.start["url"])
    assert 'id="values-tab"' in author.get(bot.start["url"]).text
    bot.answer(turn, '{"action": "W", "candidates": {"E": 1, "W": 2, "up": 3}}')
    weighed = tab.until(lambda frame: frame["weighed"])["weighed"]
    assert list(weighed.items()) == [("W", 2), ("E", 1)]

"""People play against a student's bot, which stays on its author's side of the socket."""

import json
from urllib.parse import urlsplit

import pytest

from playground.bots import challenges
from tests.support.bots import Editor, SocketBot, apply, editor_path
from tests.support.classroom import Host, Student

GAME = "othello"


class Author:
    """Has saved a bot and made a link. `bot` is its socket."""

    def __init__(self, visitor, path=f"/bots/{GAME}/", name="Robo"):
        self.visitor, self.editor = visitor, Editor(visitor, path)
        self.editor.save("const secret = 'the source';")
        self.change("share", name=name)
        self.link = urlsplit(self.offer["address"]["url"]).path
        self.connect()

    @property
    def offer(self):
        return self.editor.get("history")["challenge"]

    def change(self, what, **more):
        answer = self.editor.post("challenge", do=what, **more)
        assert answer.status == 200, answer.text
        return answer.json()

    def connect(self):
        self.bot = SocketBot(self.visitor, self.visitor.url + self.offer["relay"])

    def turn(self):
        while (message := self.bot.next())["type"] != "turn":
            pass
        return message

    def move(self):
        self.bot.answer(self.turn())


def challenge(visitor, author, **fields):
    page = visitor.post(author.link, fields)
    assert page.status == 200, page.text
    assert "the source" not in page.text
    tab = visitor.open(path := urlsplit(page.url).path)
    tab.path = path
    return tab


def move(tab):
    return tab.act(tab.frame["legal"]["actions"][0])


def reaches(tab, seq):
    return tab.until(lambda frame: frame["seq"] >= seq)


@pytest.fixture
def author(visit):
    return Author(visit())


def test_one_bot_plays_two_challengers_at_once_and_shows_its_candidates(visit, author):
    ada, ben = challenge(visit(), author, name="Ada"), challenge(visit(), author, side="1")
    assert (ada.you["seats"], ben.you["seats"]) == ([0], [1])
    assert [player["name"] for player in ada.frame["players"]] == ["Ada", "Robo"]

    turn = author.turn()
    actions = json.loads(turn["line"])["actions"]
    values = {action: number for number, action in enumerate(actions)}
    author.bot.answer(turn, json.dumps({"action": actions[-1], "candidates": values}))
    thought = reaches(ben, 1)["thoughts"][0]["decision"]
    assert [each["action"] for each in thought["candidates"]] == actions[::-1]

    move(ada), move(ben)
    author.move(), author.move()
    assert (reaches(ada, 2)["actor"], reaches(ben, 3)["actor"]) == (0, 1)
    assert [game["challenger"] for game in author.offer["games"]] == ["Guest", "Ada"]


def test_a_game_waits_for_a_bot_that_is_away_and_says_so(visit, author):
    ada = challenge(visit(), author)
    assert ada.frame["bot"]["present"]
    move(ada)
    author.turn()
    author.bot.close()
    assert ada.until(lambda frame: not frame["bot"]["present"])["status"] == "playing"
    assert urlsplit(ada.visitor.post(author.link, {}).url).path == ada.path

    author.connect()
    author.move()
    assert reaches(ada, 2)["bot"]["present"]


def test_faults_pause_a_game_and_only_the_author_reads_the_error(visit, author):
    ada = challenge(visit(), author, side="1")
    for _ in range(4):  # More than would forfeit a game in a room.
        author.bot.answer(author.turn(), "", failure="crash", error="Line 3: secret is not defined")
        frame = ada.until(lambda frame: frame["paused"] == "bot")
        assert (frame["seq"], frame["bot"]["error"]) == (0, "")
        ada.command("resume")
    author.move()
    assert reaches(ada, 1)["paused"] is None

    own = author.visitor.open(author.change("play", side="1")["url"])
    author.bot.answer(author.turn(), "z9")
    assert "z9" in own.until(lambda frame: frame["paused"] == "bot")["bot"]["error"]
    author.connect()  # As a mended bot does.
    author.move()
    assert reaches(own, 1)["paused"] is None


def test_a_rematch_changes_sides_until_the_link_is_revoked(visit, author):
    ada = challenge(visit(), author)
    ada.command("leave")
    ada.command("rematch")
    again = ada.visitor.open(ada.until(lambda frame: frame["rematch"])["rematch"])
    assert again.you["seats"] == [1]
    assert [game["result"] for game in author.offer["games"]] == ["playing", "won"]

    author.change("revoke")
    assert "This challenge is over" in visit().get(author.link).text
    assert visit().post(author.link, {}).status == 403
    author.move()
    reaches(again, 1)
    again.command("leave")
    again.command("rematch")
    frame = again.until(lambda frame: frame["bot"]["error"])
    assert "This challenge is over" in frame["bot"]["error"] and not frame["rematch"]

    author.change("share")
    assert urlsplit(author.offer["address"]["url"]).path != author.link


def test_a_bot_takes_only_so_many_games_at_once(visit, author):
    for _ in range(challenges.MAX_GAMES_AT_ONCE):
        assert visit().post(author.link, {}).status == 200
    refused = visit().post(author.link, {})
    assert refused.status == 400 and "40 games already" in refused.text
    assert author.change("play")["url"]


def test_a_room_keeps_its_names_to_itself(visit):
    host = Host(visit())
    host.command("generate_names", True)
    ada, ben = Student(visit(), host), Student(visit(), host)
    author = Author(ada.visitor, editor_path(host, GAME), name="Rude")
    assert ada.me["name"] in ben.visitor.get(author.link).text
    stranger = visit().get(author.link).text
    assert ada.me["name"] not in stranger and "Rude" not in stranger

    game = challenge(ben.visitor, author, name="Ruder")
    assert [player["name"] for player in game.frame["players"]] == ["Player 1", "Bot"]
    assert [each["challenger"] for each in author.offer["games"]] == [ben.me["name"]]


def test_a_seat_that_changes_hands_loses_its_challenge(visit, host):
    ada = Student(visit(), host, "Ada")
    author = Author(ada.visitor, editor_path(host, GAME))
    relay = author.offer["relay"]
    host.command("free", ada.me["id"])
    assert visit().get(author.link).status == 403
    with pytest.raises(AssertionError, match="no longer works"):
        SocketBot(visit(), ada.visitor.url + relay)


def test_no_bot_advises_a_student_during_a_ranked_activity(visit, host, author):
    ada = Student(visit(), host, "Ada")
    game = challenge(ada.visitor, author)
    host.start("same", "2048")
    assert game.receive("error")["code"] == "ranked"
    for path in (author.link, game.path):
        assert ada.visitor.get(path).json()["code"] == "ranked"
    host.end()
    assert ada.visitor.open(game.path).frame["status"] == "playing"


def test_nor_during_their_run_in_a_season_of_that_game(visit, host, author):
    ada = Student(visit(), host, "Ada")
    game = challenge(ada.visitor, author)
    assert host.submit_plan("season", GAME, games=2).status == 200
    editor = Editor(ada.visitor, editor_path(host, GAME))
    [season] = editor.get("history")["seasons"]
    assert (season["team"], season["runs_left"]) == (None, 5)
    assert "Connect your bot" in editor.post("run", season=season["id"], key="a").text

    SocketBot(ada.visitor, ada.visitor.url + editor.config["seat"]["link"], game=GAME)
    assert editor.post("run", season=season["id"], key="b").status == 200
    [season] = editor.get("history")["seasons"]
    assert (season["team"], season["runs_left"]) == ("Ada", 4)
    for path in (author.link, game.path):
        assert ada.visitor.get(path).json()["code"] == "ranked"


def test_a_game_for_one_takes_no_challenge(visit):
    editor = Editor(visit(), "/bots/2048/")
    editor.save("")
    assert "a game for one" in editor.post("challenge", do="share").json()["error"]


@pytest.mark.one_process
def test_playground_play_has_no_time_limit_and_is_only_for_the_servers_own_machine(visit):
    bot = SocketBot(you := visit(), you.url + "/bots/local", "my.py", GAME)
    you.open(urlsplit(you.get(bot.welcome["board"] + "?second").url).path)
    assert bot.next()["limit"] > 24 * 3600

    you.headers["Via"] = "a proxy"
    assert "leads to no room" in apply(you, "/bots/local", game=GAME).json()["error"]


@pytest.mark.parametrize(
    ("game", "name", "value"), [("backgammon", "length", 5), ("go", "size", 5)]
)
def test_whoever_starts_a_game_chooses_its_settings(visit, game, name, value):
    author, ada = Author(visit(), f"/bots/{game}/"), visit()
    assert ada.post(author.link, {name: 99}).status == 400
    assert author.editor.post("challenge", do="play", settings={name: "99"}).status == 400
    theirs = urlsplit(ada.post(author.link, {name: value}).url).path
    own = author.change("play", settings={name: str(value)})["url"]
    for path in (theirs, own):
        assert ada.get(path + "export").json()["settings"][name] == value

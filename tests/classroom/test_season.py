import datetime
import json
import re
import time
import urllib.parse

import pytest

from agents.core.estimates import estimate
from games.core import Seed
from playground.live.classroom_game import get_classroom_game
from tests.support.bots import SocketBot
from tests.support.classroom import exported
from tests.support.client import PATIENCE_SECONDS


def open_season(host, game="2048", **options):
    """A small one, since our agents play their runs until a minute after the test."""
    usual = {"games": 3, "runs": 2, "size": 3}
    answer = host.submit_plan("season", game, **usual | options)
    assert answer.status == 200, answer.text
    return urllib.parse.urlsplit(answer.url).path


def do(someone, path, what, **fields):
    return someone.visitor.post(path, {"do": what, **fields})


def page_once(someone, path, pattern):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not re.search(pattern, text := someone.visitor.get(path).text, re.DOTALL):
        assert time.monotonic() < deadline, text
        time.sleep(0.1)
    return text


def bot_of(server, student, game="2048"):
    [(token,)] = server.run_sql(
        "SELECT bot_token FROM classroom_student WHERE id = ?", student.me["id"]
    )
    return SocketBot(student.visitor, f"/bots/seat/{token}", game=game)


def found_team(student, path, name):
    return re.search(r"<code>([^<]+)", do(student, path, "found", name=name).text)[1]


def by_student(host):
    return {row["Student"]: row for row in exported(host)}


def test_a_team_has_a_few_runs_on_fresh_seeds_and_its_latest_counts(server, host, join):
    ada, bob = join("Ada"), join("Bob")
    path = open_season(host)
    assert ada.tab.until(lambda frame: frame["room"]["asides"])["room"]["asides"][0]["url"] == path
    assert "Start or join a team" in do(ada, path, "start").text
    code = found_team(ada, path, "<Owls>")
    assert "&lt;Owls&gt;" in do(bob, path, "join", code=code.lower()).text

    seeds = set()
    for number, student in enumerate((ada, bob), start=1):
        assert "Connect your bot first" in do(student, path, "start").text
        bot, scores = bot_of(server, student), []
        assert [do(student, path, "start", key=f"k{number}").status for _ in "12"] == [200, 200]
        assert "not finished yet" in do(ada, path, "start").text
        assert student.visitor.get("/2048/advice?board=[2,2],[0,0]").status == 403
        for _ in range(3):
            scores.append(bot.play()["score"])
            seeds.add(bot.start["url"])
        assert bot.start["label"].endswith(f"Run {number}")
        page_once(student, path, rf"Run {number}</strong>\s*<span>[^<]*</span>\s*<[^>]*>counts")
        assert student.visitor.get("/2048/advice?board=[2,2],[0,0]").status == 200
    assert len({ada.visitor.get(game + "export").json()["seed"] for game in seeds}) == 6
    assert "used all its runs" in do(ada, path, "start").text
    assert "ask the host" in do(bob, path, "leave").text

    latest, rows = estimate(scores), by_student(host)
    for name in ("Ada", "Bob"):
        row = rows[name]
        assert (row["Team"], row["Place"], row["Runs used"]) == ("'<Owls>", "1", "2")
        assert float(row["Mean score"]) == pytest.approx(latest.mean, abs=0.5)
        assert float(row["Margin, 95%"]) == pytest.approx(latest.margin, abs=0.5)
        assert len(row["Replays"].split()) == 3

    do(host, path, "void", run=2)
    assert by_student(host)["Ada"]["Runs used"] == "1"
    assert do(ada, path, "start").status == 200
    do(host, path, "end")
    assert "unfinished" in page_once(ada, path, ">ended<.*>unfinished<")
    assert "has ended" in do(ada, path, "start").text


def test_a_merge_costs_no_teammate_their_row(host, join):
    lena, again, tom = map(join, ("Lena", "Lena K", "Tom"))
    path = open_season(host, team_size=2)
    found_team(lena, path, "Alone")
    do(tom, path, "join", code=found_team(again, path, "Winners"))
    do(host, path, "end")
    page_once(host, host.path + "results", "^(?!.*still running)")
    host.command("merge", {"student": again.me["id"], "into": lena.me["id"]})
    rows = [(row["Student"], row["Team"], row["Note"]) for row in exported(host)]
    assert sorted(rows) == [("Lena", "Alone", "no whole run"), ("Tom", "Winners", "no whole run")]


def test_teams_have_a_size_a_code_and_a_deadline(host, join):
    ada, bob, cem = map(join, ("Ada", "Bob", "Cem"))
    path = open_season(host, team_size=2)
    code = found_team(ada, path, "")
    assert "No team has that code" in do(bob, path, "join", code="AAAAAA").text
    assert do(bob, path, "join", code=code).status == 200
    assert "is full" in do(cem, path, "join", code=code).text
    assert code not in cem.visitor.get(path).text
    assert do(cem, path, "end").status == 404
    do(host, path, "release", student=bob.me["id"])
    assert "Larks" in do(host, path, "rename", code=code, name="Larks").text

    terms = {"runs": 2, "teams_until": "2020-06-01T12:00", "zone": "Europe/Berlin"}
    noon_in_berlin = datetime.datetime(2020, 6, 1, 10, tzinfo=datetime.UTC).timestamp()
    assert f'data-at="{noon_in_berlin}"' in do(host, path, "terms", **terms).text
    assert "deadline for teams" in do(cem, path, "join", code=code).text
    assert found_team(cem, path, "Alone") != code
    do(host, path, "terms", runs=2, runs_until="2020-06-01T12:00", zone="../etc")
    assert "deadline for runs" in do(cem, path, "start").text
    assert "Ranked runs a team" in do(host, path, "terms", runs=0).text
    assert "has passed" in host.submit_plan("season", "2048", runs_until="2020-01-01T00:00").text


@pytest.mark.one_process
def test_a_run_outlasts_a_killed_server_and_a_lesson(spare_room):
    server, host, (ada, _bob) = spare_room
    path = open_season(host)
    found_team(ada, path, "Owls")
    bot = bot_of(server, ada)
    do(ada, path, "start")
    first = bot.play()["score"]
    page_once(ada, path, ">1/3<")
    server.kill()
    server.start()
    host.connect()
    host.start("free", "2048")
    bot = bot_of(server, ada)
    scores = [first, bot.play()["score"], bot.play()["score"]]
    page_once(ada, path, ">counts<")
    stored = server.run_sql("SELECT answers FROM classroom_entrant WHERE team = 'Owls'")
    assert json.loads(stored[0][0])["runs"][0]["values"] == scores


def test_a_broken_bot_gets_its_run_back_and_a_past_deadline_lets_a_run_finish(server, host, join):
    ada = join("Ada")
    path = open_season(host, games=2, runs=1)
    found_team(ada, path, "Owls")
    bot = bot_of(server, ada)
    do(ada, path, "start")
    for _ in range(2):
        bot.play(failure="crash")
    page_once(ada, path, ">given back<")
    assert do(ada, path, "start").status == 200
    do(host, path, "terms", runs=1, runs_until="2020-06-01T12:00")
    for _ in range(2):
        bot.play()
    page_once(ada, path, ">counts<")


def test_the_ladder_fills_by_itself(host):
    path = open_season(host, games=2, size=2)
    page = page_once(host, path, r"(cls-rung.*?<td>2</td>.*?){4}")
    assert {"Random", "Hand-tuned expectimax"} <= set(re.findall(r"<bdi>([^<]+)", page))


def test_a_backgammon_bot_that_gives_up_loses_a_backgammon(server, host, join):
    ada = join("Ada")
    path = open_season(host, "backgammon", games=2, level="beginner")
    found_team(ada, path, "Owls")
    bot = bot_of(server, ada, "backgammon")
    do(ada, path, "start")
    played = bot.play()["score"]
    bot.play(failure="crash")
    page_once(ada, path, ">counts<")
    assert float(by_student(host)["Ada"]["Points a game"]) == (played - 3) / 2


@pytest.mark.parametrize(
    ("game", "chosen"),
    [
        ("2048", {"size": 4, "spawn": [(2, 9), (4, 1)]}),
        ("backgammon", {"level": "beginner", "length": 1}),
        ("pacman", {"rules": "competition"}),
    ],
)
def test_every_ladders_agents_can_play_and_repeat_from_a_seed(game, chosen):
    descriptor = get_classroom_game(game)
    setup = descriptor.setup(chosen, ranked=True)

    def worth(agent):
        return list(descriptor.trial(agent, setup, Seed.from_text("ladder"), 40))[-1]

    values = list(map(worth, descriptor.ladder(setup.settings)))
    assert all(values)
    assert worth("random") == values[0]

"""Reviews, practice and PR, on a real server with its real worker."""

import re
from datetime import UTC, datetime, timedelta

from games.backgammon.mat import read_mat
from tests.support.coach import (
    eventually,
    give_up_early,
    path_of,
    review_of,
    reviewed,
    upload,
)
from tests.support.command import playground, refusal
from tests.support.matches import BLUNDERS


def counts(visitor):
    found = visitor.get("/coach/practice/problem").json()
    return found["due"], found["total"]


def test_only_a_finished_game_is_reviewed_and_exported(visit):
    ada, reader = visit(), visit()
    game = ada.new_game(mode="agent", level="beginner", name="Ada", seed=2)
    assert review_of(ada, game).json()["error"] == "This game is not over yet."
    assert ada.get(f"/coach{game}mat").status == 403

    give_up_early(ada.open(game))
    path = path_of(review_of(ada, game))
    assert path_of(review_of(ada, game)) == path
    found = reviewed(ada, path)
    assert (found["seat"], found["report"]["ratings"][0]["checker"]["decisions"]) == (0, 1)
    assert "From 1 match" not in ada.get("/coach/").text  # The seed was typed.
    assert reviewed(reader, path_of(review_of(reader, game))) == found | {"seat": None}

    exported = read_mat(ada.get(f"/coach{game}mat").body)
    assert (exported.players, exported.final_score) == (("Ada", "Beginner"), (0, 3))
    again = upload(ada, ada.get(f"/coach{game}mat").text).json()
    assert (again["review"], again["new"]) == (path, False)

    twin = ada.new_game(mode="agent", level="beginner", name="Ada", seed=2)
    give_up_early(ada.open(twin))
    assert path_of(review_of(ada, twin)) != path


def test_a_file_without_the_typed_name_waits_for_its_side(visit):
    assert upload(visit(), BLUNDERS, "Al").json()["seat"] is None
    assert upload(visit(), BLUNDERS, "zoe").json()["seat"] == 0


def test_files_follow_the_name_that_was_claimed_and_only_their_owner_changes_them(visit):
    zoe, other = visit(), visit()
    path = upload(zoe, BLUNDERS).json()["review"]
    assert reviewed(other, path)["seat"] is None
    german = other.get(path + "report", headers={"Accept-Language": "de"}).json()["report"]
    assert german["notes"] != reviewed(other, path)["report"]["notes"] != []
    assert counts(zoe) == (0, 0)
    for route in ("claim", "delete", "restart"):
        assert other.post(path + route, {"seat": 1}).status == 404

    zoe.post(path + "claim", {"seat": 0})
    assert counts(zoe) == (3, 3)
    rewritten = BLUNDERS.replace("8/7 8/7 6/5 6/5", "8/7(2) 6/5(2)")
    again = upload(zoe, rewritten).json()
    assert (again["review"], again["new"]) == (path, False)
    second = upload(zoe, BLUNDERS.replace("31: 6/2", "31: 8/5 6/5").replace("Zoë", "ZOË"))
    assert reviewed(zoe, second.json()["review"])["seat"] == 0
    assert "From 2 matches since March 15, 2026" in zoe.get("/coach/").text

    zoe.post(second.json()["review"] + "delete", {})
    assert counts(zoe) == (3, 3)


def test_a_solved_blunder_rests_for_longer_each_time_and_a_missed_one_starts_again(visit, server):
    zoe = visit()
    reviewed(zoe, upload(zoe, BLUNDERS, "zoë").json()["review"])
    problem = zoe.get("/coach/practice/problem?kind=cube").json()["problem"]
    number = int(problem["answer"].split("/")[-2])

    def days_of_rest(action):
        server.run_sql("UPDATE coach_mistake SET due = '2020-01-01' WHERE id = ?", number)
        for _ in range(2):  # A second click changes nothing.
            assert zoe.post(problem["answer"], {"action": action}).status == 200
        [[due]] = server.run_sql("SELECT due FROM coach_mistake WHERE id = ?", number)
        due = due if isinstance(due, datetime) else datetime.fromisoformat(f"{due}Z")
        return round((due - datetime.now(UTC)) / timedelta(days=1))

    assert visit().post(problem["answer"], {"action": "roll"}).status == 404
    assert zoe.post(problem["answer"], {"action": "take"}).status == 400
    assert counts(zoe) == (3, 3)
    assert list(map(days_of_rest, ["roll", "roll", "double", "roll"])) == [1, 3, 0, 1]
    assert counts(zoe) == (2, 3)


def test_a_refused_file_stores_nothing(visit):
    zoe = visit()
    refused = {
        "Game 1, move 2, line 7: Zoë's play": upload(zoe, BLUNDERS.replace("8/2 6/5", "8/2")),
        "export it from the File menu": upload(zoe, "RGMH", name="final.xg"),
        "up to 64 points": upload(zoe, BLUNDERS.replace("3 point", "65 point")),
    }
    for cause, answer in refused.items():
        assert answer.status == 400
        assert cause in answer.json()["error"]
    assert "/coach/reviews/" not in zoe.get("/coach/").text


def test_the_command_line_feeds_the_pages(visit, server):
    zoe = visit()
    zoe.new_game(mode="local")
    code = re.search(r'recovery-code">([^<]+)', zoe.get("/games/").text)[1]
    command = "backgammon", "analyze", "-", "--ply", 1, "--player", "Zoë", "--save-for"
    given = {"stdin": BLUNDERS.encode(), "env": server.env}
    assert "has that recovery code" in refusal(*command, "AAAA-AAAA-AAAA", **given)
    assert playground(*command, code, **given).returncode == 0
    assert counts(zoe) == (3, 3)
    assert "From 1 match" in zoe.get("/coach/").text


def test_a_review_outlasts_a_killed_server(start_server, visit):
    server = start_server()
    zoe = visit(server)
    path = upload(zoe, BLUNDERS).json()["review"]
    eventually(lambda: server.run_sql("SELECT 1 FROM jobs_job WHERE state = 'running'"))
    server.kill()
    # The worker goes with its server, and hands the job back.
    eventually(lambda: server.run_sql("SELECT 1 FROM jobs_job WHERE state = 'queued'"))
    server.start()
    assert reviewed(zoe, path)["report"]["final_score"] == [1, 0]

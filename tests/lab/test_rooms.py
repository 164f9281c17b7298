"""Who may do what in a room's lab. tests/browser has a whole lesson."""

from tests.support.classroom import Host, Student, form_values
from tests.support.lab import start_run, submit_run


def opened(visit, runs_each=5):
    host = Host(visit())
    ada, lab = Student(visit(), host, "Ada"), f"/lab{host.path}"
    host.visitor.post(lab + "steer", {"learner": "2048", "runs_each": runs_each})
    assert ada.game_path() == lab
    return host, ada, lab


def test_a_student_has_few_short_runs_one_at_a_time_which_go_with_the_room(visit):
    host, ada, lab = opened(visit, runs_each=2)
    run = start_run(ada.visitor, lab, million_moves=5000)
    assert ada.visitor.get(run + "news").json()["values"]["million_moves"] == 10
    assert "still under way" in submit_run(ada.visitor, lab).text
    ada.visitor.post(run + "steer", {"action": "stop"})
    assert ada.visitor.post(run + "delete", {}).status == 403
    form = {"learner": "2048", "tuples": "rows", "method": "tc", "seed": 1, "optimism": 0}
    form |= {"learning_rate": 1, "trace_decay": 0}
    host.visitor.post(start_run(ada.visitor, lab, **form) + "steer", {"action": "stop"})
    assert "You have used your 2 runs" in ada.visitor.post(lab, form).text
    host.visitor.post(lab + "steer", {"action": "close"})
    assert "has not opened the lab" in ada.visitor.post(lab, form).text
    assert host.visitor.get(f"/lab/curves.csv?room={host.path.split('/')[2]}").status == 200

    stranger = visit()
    assert [stranger.get(path).status for path in (run, run + "news", lab + "news")] == [403] * 3
    assert ada.visitor.post(lab + "steer", {"action": "compete"}).status == 403
    host.visitor.post(host.path + "delete", {})
    assert host.visitor.get(run).status == 404


def test_each_student_starts_with_a_seed_of_their_own(visit):
    host, ada, lab = opened(visit)
    students = ada, Student(visit(), host, "Ben")
    assert len({form_values(each.visitor.get(lab).text)["seed"] for each in students}) == 2


def test_a_ranked_activity_ends_the_detour_and_bars_the_lab(visit):
    host, ada, lab = opened(visit)
    host.start("same", "2048")
    assert ada.game_path(after=lab).startswith("/games/")
    assert ada.visitor.get(lab).json()["code"] == "ranked"
    refused = host.visitor.post(lab + "steer", {"learner": "2048", "runs_each": 5})
    assert "End the room’s activity first." in refused.text
    host.end()

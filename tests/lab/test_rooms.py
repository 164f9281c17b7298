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


def show(host, run):
    host.visitor.post(run + "follow", {"room": host.path.split("/")[2]})


def test_deleting_a_run_that_is_shown_ends_the_detour(visit):
    host, ada, lab = opened(visit)
    own = start_run(ada.visitor, lab)
    show(host, own)
    assert ada.game_path(after=lab) == own
    host.visitor.post(own + "delete", {})
    assert ada.game_path(after=own) == lab
    host.visitor.post(lab + "steer", {"action": "close"})

    owner = visit()
    other = start_run(owner, "/lab/learners/2048/")
    show(host, other)
    assert ada.game_path(after=lab) == other
    owner.post(other + "delete", {})
    ada.tab.until(lambda frame: frame["go"]["url"] == host.path and not frame["room"]["asides"])
    assert Student(visit(), host, "Late").tab.frame["go"]["url"] == host.path
    assert ada.visitor.get(other).url.endswith(host.path)
    assert owner.get(other).status == 404


def test_merged_seats_keep_every_run_and_one_row(visit):
    host, ada, lab = opened(visit)
    twin = Student(visit(), host, "Ada on her phone")
    runs = [start_run(each.visitor, lab) for each in (ada, twin)]
    for run in runs:
        host.visitor.post(run + "steer", {"action": "stop"})
    host.command("merge", {"student": twin.me["id"], "into": ada.me["id"]})
    assert [host.visitor.get(run + "news").json()["title"] for run in runs] == ["Ada", "Ada"]
    [row] = host.visitor.get(lab + "news").json()["ranking"]["rows"]
    assert (row["name"], row["cells"][-1]) == ("Ada", 2)

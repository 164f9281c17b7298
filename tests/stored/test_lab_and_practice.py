"""A released site's class lab and practice scores."""

from types import SimpleNamespace

import pytest

from playground.bots import limits
from tests.classroom.test_season import by_student
from tests.support.bots import Editor
from tests.support.stored import return_as_teacher, run_sql, unpack_site

pytestmark = pytest.mark.one_process


def test_an_open_lab_goes_on_and_a_practice_score_outlasts_failed_runs(
    tmp_path, start_server, visit
):
    known = unpack_site(tmp_path)
    run_sql(tmp_path / "data", "UPDATE lab_roomlab SET is_open = 1;")
    server = start_server(env={"PLAYGROUND_DATA_DIR": str(tmp_path / "data")})
    teacher, lab = return_as_teacher(visit(server), known), f"/lab{known['room']}"
    assert teacher.get(lab + "news").json()["state"].endswith("running 2")
    teacher.post(lab + "steer", {"action": "close"})
    rows = by_student(SimpleNamespace(visitor=teacher, path=known["room"]))
    columns = ("Activity", "Date", "Place", "Contest: mean score", "Mean score")
    assert [[rows[name][column] for column in columns] for name in ("Zoë", "Bo Li")] == [
        ["The lab: 2048 n-tuples", "2026-12-27", "1", "19927", "19769"],
        ["The lab: 2048 n-tuples", "2026-12-27", "2", "18431", "19693"],
    ]

    editor = Editor(teacher, "/bots/2048/")
    for _ in range(limits.KEPT_RUNS + 1):
        assert editor.post("practise", source=1, options={}).status == 200
    [then] = known["answers"]["/bots/2048/history"]["runs"]
    assert editor.get("history")["runs"][-1]["mean"] == then["mean"] > 0

"""PR counts unassisted play, and each match once."""

import contextlib
import json
import re
import sqlite3
import zlib

import msgspec
import pytest

from agents.backgammon.review.judge import Judge
from agents.backgammon.review.report import review
from games.backgammon.mat import read_mat
from playground.coach.matching import trace_in, trace_of
from tests.support.client import any_backgammon_action
from tests.support.coach import eventually, give_up_early, path_of, review_of, reviewed, upload
from tests.support.in_process import playground
from tests.support.matches import BLUNDERS, DIALECTS, FOLDER
from tests.support.stored import return_as_teacher, unpack_site

WHOLE = f"""{BLUNDERS}
 Game 2
 Zoë : 1                        Bo Li : 0
  1) 42: 8/4 6/4                 31: 8/5 6/5
  2) 53: 8/3 6/3                 61: 13/7 8/7
  3)  Doubles => 2                Drops
      Wins 1 point
"""
SWAPPED_PART = """\
 3 point match

 Game 1
 Bo : 0                         Z : 0
  1)                             31: 6/2
  2) 42: 8/4 6/4                 61: 8/2 6/5
  3) 11: 8/7 8/7 6/5 6/5          Doubles => 2
  4)  Drops                       Wins 1 point
"""
WRECK, BEST = "move 6/3 6/5", "move 8/5 6/5"


def standing(visitor):
    """Matches in the PR, reviews in the list, and blunders in Practice."""
    page = visitor.get("/coach/").text
    matches = re.search(r"From (\d+) match", page)
    listed = set(re.findall(r'href="(/coach/reviews/\w+/)"', page))
    blunders = visitor.get("/coach/practice/problem").json()["total"]
    return int(matches[1]) if matches else 0, listed, blunders


def add(visitor, text, player="Zoë"):
    answer = upload(visitor, text, player).json()
    reviewed(visitor, answer["review"])
    return answer["review"], answer["new"]


def ask_hint(tab, seq=None):
    tab.send(type="hint", seq=tab.frame["seq"] if seq is None else seq)
    return tab.receive("hint")


def test_a_players_hint_makes_a_practice_game_that_pr_leaves_out(visit):
    ada, watcher = visit(), visit()
    aided, unaided = (ada.new_game(mode="agent", level="beginner") for _ in range(2))
    tabs = {game: ada.open(game) for game in (aided, unaided)}
    for tab in tabs.values():
        tab.until(lambda frame, tab=tab: frame["actor"] in tab.you["seats"])
    ask_hint(tabs[aided])
    assert tabs[aided].frame["practice"]

    # Neither a watcher's hint nor one on a decision that was made helps the player.
    tab = tabs[unaided]
    ask_hint(watcher.open(unaided))
    decided = tab.frame["seq"]
    tab.act(any_backgammon_action(tab.frame))
    ask_hint(tab, decided)
    for each in tabs.values():
        give_up_early(each)
    ask_hint(tab, decided)
    assert [ada.get(game + "export").json()["practice"] for game in tabs] == [True, False]

    # Its file does not turn it into an unassisted match.
    path, _ = add(ada, ada.get(f"/coach{aided}mat").text, "Player 1")
    assert path_of(review_of(ada, aided)) == path
    assert standing(ada)[:2] == (0, {path})


def test_a_hint_makes_practice_in_other_games_too(visit):
    ada = visit()
    tab = ada.open(ada.new_game("2048"))
    ask_hint(tab)
    assert tab.frame["practice"]


def test_what_the_tutor_took_back_counts_as_made(visit):
    ada = visit()
    game = ada.new_game(mode="local", length=3, seed=2)  # It opens with 3-1.
    tab = ada.open(game)
    route, seq = f"/coach{game}attempts", tab.frame["seq"]
    for action in ("move 24/21 24/23", WRECK, WRECK):
        assert ada.post(route, {"seq": seq, "action": action}).status == 200
    refused = [
        visit().post(route, {"seq": seq, "action": WRECK}),
        ada.post(route, {"seq": seq + 1, "action": WRECK}),
        *(ada.post(route, {"seq": seq, "action": each}) for each in ("move 6/1", "resign single")),
    ]
    assert all(400 <= each.status < 500 for each in refused)
    tab.act(BEST)
    # The other seat would double, and gives up instead.
    assert ada.post(route, {"seq": tab.frame["seq"], "action": "double"}).status == 200
    tab.command("leave")

    path = path_of(review_of(ada, game))
    report = reviewed(ada, path)["report"]
    made = [(each["decision"]["action"], each["played"]) for each in report["moments"]]
    assert made == [("move 6/5 6/3", BEST), ("double", "")]
    first, second = report["ratings"]
    assert (first["checker"]["decisions"], first["checker"]["blunders"]) == (1, 1)
    assert second["cube"]["blunders"] == 1
    assert report["moments"][0]["standing"] > 0.5  # The game went on from the best play.
    ada.post(path + "claim", {"seat": 0})
    problem = ada.get("/coach/practice/problem").json()["problem"]
    answer = ada.post(problem["answer"], {"action": BEST}).json()
    assert (answer["right"], answer["then"]["action"]) == (True, "move 6/5 6/3")


def test_a_part_and_then_the_whole_count_once_and_practice_goes_on(visit):
    zoe = visit()
    part, _ = add(zoe, BLUNDERS)
    problem = zoe.get("/coach/practice/problem?kind=cube").json()["problem"]
    assert zoe.post(problem["answer"], {"action": "roll"}).json()["right"]
    whole, is_new = add(zoe, WHOLE)
    assert is_new
    assert standing(zoe) == (1, {whole}, 4)
    assert zoe.get("/coach/practice/problem").json()["due"] == 3
    assert add(zoe, BLUNDERS) == (whole, False)
    assert reviewed(zoe, part)["report"]["final_score"] == [1, 0]
    zoe.post(whole + "delete", {})
    assert standing(zoe) == (0, set(), 0)


def test_the_whole_and_then_a_part_count_once(visit):
    zoe = visit()
    whole, _ = add(zoe, WHOLE)
    second_game = WHOLE[: WHOLE.index(" Game 1")] + WHOLE[WHOLE.index(" Game 2") :]
    for part in (BLUNDERS, SWAPPED_PART, second_game.replace("Game 2", "Game 1")):
        assert add(zoe, part) == (whole, False)
    assert standing(zoe) == (1, {whole}, 4)
    # Another match counts for itself, although only its last play differs.
    add(zoe, BLUNDERS.replace("8/7 8/7 6/5 6/5", "6/4 6/4"))
    assert standing(zoe)[0] == 2


def test_the_whole_learns_the_side_from_a_part_that_has_them_swapped(visit):
    zoe = visit()
    add(zoe, SWAPPED_PART, "Z")
    whole, _ = add(zoe, WHOLE, "")
    assert reviewed(zoe, whole)["seat"] == 0


def test_files_that_are_sent_together_count_once(visit):
    zoe = visit()
    whole, _part = (upload(zoe, text, "Zoë").json()["review"] for text in (WHOLE, BLUNDERS))
    eventually(lambda: "data-job" not in zoe.get("/coach/").text)
    assert standing(zoe) == (1, {whole}, 4)


def test_every_dialect_and_the_report_give_a_match_the_same_trace():
    transcripts = [read_mat((FOLDER / name).read_bytes()) for name in DIALECTS]
    report = json.loads(msgspec.json.encode(review(transcripts[0], Judge(), plies=1)))
    assert set(map(trace_of, transcripts)) == {trace_in(report)} != {""}


def test_the_command_line_pools_each_match_once(tmp_path):
    other = BLUNDERS.replace("61: 8/2 6/5", "61: 13/7 8/7")
    for name, text in {"a.mat": BLUNDERS, "b.mat": WHOLE, "c.mat": other}.items():
        (tmp_path / name).write_text(text, "utf-8")
    done = playground("backgammon", "analyze", tmp_path, "--ply", 1, "--player", "Zoë")
    notes = [line for line in done.stderr.splitlines() if "counts once" in line]
    assert [re.findall(r"(\w)\.mat", note) for note in notes] == [["a", "b"]]


@pytest.mark.one_process
def test_the_upgrade_merges_parts_finds_kinds_and_keeps_practice(tmp_path, start_server, visit):
    known = unpack_site(tmp_path)
    whole = "whole"
    database = sqlite3.connect(tmp_path / "data/playground.sqlite3")
    with database:
        [(part,)] = database.execute("SELECT id FROM coach_review WHERE game_id IS NULL")
        [(packed,)] = database.execute("SELECT report FROM coach_review WHERE id = ?", [part])
        report = json.loads(zlib.decompress(packed))
        report["moments"][4] |= {"loss": 0.05, "seat": 0}  # Only blunders had rows.
        packed = zlib.compress(json.dumps(report).encode())
        database.execute("UPDATE coach_review SET report = ? WHERE id = ?", [packed, part])
        database.execute("UPDATE coach_blunder SET streak = 4, due = '2999-01-01' WHERE moment = 5")
        columns = "owner_id, source, players, length, played, practice, seat, report, ratings"
        # The same plays, and a later game that nobody moved in.
        database.execute(
            f"INSERT INTO coach_review (id, fingerprint, score, {columns}) "
            f"SELECT ?, ?, ?, {columns} FROM coach_review WHERE id = ?",
            (whole, whole, json.dumps([9, 9]), part),
        )
    database.close()
    server = start_server(env={"PLAYGROUND_DATA_DIR": str(tmp_path / "data")})
    teacher = return_as_teacher(visit(server), known)
    listed = standing(teacher)[1]
    assert f"/coach/reviews/{whole}/" in listed
    assert f"/coach/reviews/{part}/" not in listed
    assert teacher.get(f"/coach/reviews/{part}/report").status == 200
    rows = "SELECT moment, kind, cube_error, streak FROM coach_mistake WHERE review_id = ?"
    for review_id in (part, whole):
        with contextlib.closing(sqlite3.connect(tmp_path / "data/playground.sqlite3")) as database:
            found = sorted(database.execute(rows, [review_id]))
        assert found == [
            (0, "opening", "", 0),
            (2, "opening", "", 0),
            (4, "opening", "", 0),
            (5, "prime", "wrong_double", 4),
            (6, "prime", "wrong_pass", 0),
        ]
    found = teacher.get("/coach/practice/problem?size=error").json()
    assert (found["due"], found["total"]) == (3, 4)
    assert "Wrong double" in teacher.get("/coach/").text

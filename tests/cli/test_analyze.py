import json

from games.backgammon.mat import read_mat
from tests.support.command import playground as in_new_process
from tests.support.in_process import playground, refusal
from tests.support.matches import BLUNDERS, FOLDER, RIGHT, match_text, short_match


def test_a_match_as_json():
    done = playground("backgammon", "analyze", FOLDER / "studio.txt", "--ply", 1, "--json")
    report = json.loads(done.stdout)
    assert (report["match_length"], report["final_score"]) == (5, [5, 0])
    assert [game["points"] for game in report["games"]] == [1, 2, 2]
    own = [each["loss"] for each in report["decisions"] if each["seat"] == 0]
    assert abs(report["ratings"][0]["pr"] - 500 * sum(own) / len(own)) < 0.01


def test_a_folder_for_one_player_goes_on_after_bad_files(tmp_path):
    (tmp_path / "a.mat").write_text(BLUNDERS, "latin-1")
    (tmp_path / "b.MAT").write_text(match_text().replace("31: 6/3 3/2", "oops"), "utf-8")
    (tmp_path / "c.xg").write_bytes(b"RGMH")
    (tmp_path / "d.txt").write_text(match_text("galaxy.txt"), "utf-8")
    (tmp_path / "e.sgf").write_text(match_text("gnubg.sgf"), "utf-8")
    (tmp_path / "e.txt").write_text(match_text("studio.txt"), "utf-8")
    command = "backgammon", "analyze", tmp_path, "--ply", 1, "--player", "ZOË"
    done = in_new_process(*command, env={"PYTHONIOENCODING": "ascii"})
    assert done.returncode == 2
    assert r"Game 1, move 1: Zo\xeb 3-1, blunder of" in done.stdout
    assert "Played 6/2; best 8/5 6/5" in done.stdout
    assert ": Bo Li" not in done.stdout
    history = [line.split()[0] for line in done.stdout.splitlines()[-4:]]
    assert history == ["Date", "2026-03-14", "2026-03-15", "All"]
    assert "b.MAT: game 2, move" in done.stderr
    assert done.stderr.count("d.txt is this match; it counts once") == 2
    assert "c.xg: this is eXtreme Gammon's own format" in done.stderr


def test_an_unfinished_game_and_a_resignation_are_listed_apart():
    second = " Game 2", " Zoë : 0    Bo Li : 2", "  1) 31: 8/5 6/5"
    text = short_match(RIGHT + "Wins 2 points", *second).encode()
    command = "backgammon", "analyze", "-", "--ply", 1
    report = json.loads(playground(*command, "--json", stdin=text).stdout)
    assert [game["points"] for game in report["games"]] == [2]
    assert report["unfinished_game"]["ratings"][0]["checker"]["decisions"] == 1
    assert [each["played"] for each in report["resignations"]] == ["resign gammon", "accept"]
    assert "Played resign gammon; best play on" in playground(*command, stdin=text).stdout


def test_an_unknown_player_is_refused():
    line = refusal("backgammon", "analyze", "-", "--player", "Al", stdin=BLUNDERS.encode())
    assert line.endswith("'Al' is not one of 'Zoë' and 'Bo Li'")


def test_the_json_holds_the_readers_notes():
    done = playground("backgammon", "analyze", "-", "--ply", 1, "--json", stdin=BLUNDERS.encode())
    assert json.loads(done.stdout)["notes"] == list(read_mat(BLUNDERS.encode()).notes) != []

import csv
import io

import pytest

from playground.bots import limits
from tests.support.bots import Editor, SocketBot, editor_path, unzipped
from tests.support.classroom import Student


def test_drafts_and_versions_are_kept_and_another_tab_loses_nothing(visit):
    author = visit()
    one, other = Editor(author, "/bots/2048/"), Editor(author, "/bots/2048/")
    assert [one.save(text)["version"] for text in ("a", "b", "a")] == [1, 2, 1]
    one.save("only a draft", keep=False)
    rescued = other.save("</script> ü", "python", keep=False)["rescued"]
    assert other.get(f"versions/{rescued}") == {"text": "only a draft", "language": "javascript"}
    assert Editor(author, "/bots/2048/").config["draft"]["text"] == "</script> ü"
    assert "no version 1" in Editor(visit(), "/bots/2048/").get("versions/1")["error"]


@pytest.mark.parametrize(
    ("text", "language", "cause"),
    [
        ("x" * (limits.MAX_SOURCE_CHARACTERS + 1), "python", "at most 200000 characters"),
        ("a\n\0", "python", "Line 2 holds a NUL"),
        ("\ud800", "python", "malformed"),
        ("a", "cobol", "cobol"),
    ],
    ids=["long", "NUL", "half a character", "language"],
)
def test_bad_source_is_refused_and_the_draft_stays(visit, text, language, cause):
    editor = Editor(visit(), "/bots/pacman/")
    editor.save("good")
    assert cause in editor.save(text, language)["error"]
    assert Editor(editor.visitor, editor.path).config["draft"]["text"] == "good"


@pytest.mark.parametrize(
    ("game", "part"), [("2048", "0, 0],["), ("backgammon", '"actions"'), ("pacman", '"actions"')]
)
def test_a_bot_is_tried_on_a_first_turn_of_its_game(visit, game, part):
    assert part in Editor(visit(), f"/bots/{game}/").get("sample")["lines"][0]


def test_the_host_gets_all_source_and_old_versions_go_unless_they_played(server, visit, host):
    name = "=../Zoë"
    editor = Editor(Student(visit(), host, name).visitor, editor_path(host))
    editor.save("played")
    bot = SocketBot(visit(), editor.config["seat"]["link"], source=1)
    host.start("same", "2048", size=2, players="bots")
    result = bot.play()
    for letter in "abcdefghijk":
        editor.save(letter * limits.MAX_SOURCE_CHARACTERS, "python")
    [game] = editor.get("history")["games"]
    assert game["tally"] == result["tally"]

    address = editor_path(host).replace("2048/", "sources.zip")
    assert editor.visitor.get(address).status == visit().get(editor.path).status == 403
    files = unzipped(host.visitor.get(address).body)
    folder = f"{host.student(name)['id']}-zoë/2048/"
    kept = ["version-001.js", *(f"version-{n:03}.py" for n in range(3, 13)), "draft.py"]
    assert list(files) == [*(folder + each for each in kept), "files.csv", "games.csv"]
    assert files[folder + "version-001.js"] == "played"
    [row] = csv.DictReader(io.StringIO(files["games.csv"]))
    assert (row["name"], row["version"]) == (f"'{name}", "1")

    host.visitor.post(host.path + "delete", {})
    assert not server.run_sql("SELECT 1 FROM bots_version WHERE text = 'played'")

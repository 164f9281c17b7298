import json

import pytest

from agents.tabular.matchbox import graph_of
from playground.lessons.library import shipped
from tests.support.classroom import Student, exported, slide
from tests.support.lessons import (
    EDITOR,
    GAME,
    LAST,
    POLE,
    QUESTION,
    QUIZ,
    SAMPLE,
    SLIDE,
    VOTE,
    Teacher,
    answer,
    at_step,
    lesson_in,
    with_step,
)
from tests.support.roles import id_in


@pytest.fixture
def teacher(visit):
    return Teacher(visit())


@pytest.fixture
def join(visit, teacher):
    return lambda name: Student(visit(), teacher, name)


def onward(lesson):
    return next(action["label"] for action in lesson["actions"] if action["primary"])


def test_no_note_or_answer_reaches_a_student_before_the_reveal(teacher, join):
    ada, bob = join("Ada"), join("Bob")
    teacher.teach()
    shown = teacher.press("go", QUESTION)
    assert "Some will say up" in shown["private"]["notes"]
    assert (shown["private"]["solution"]["answer"], shown["reveal"]) == (1, None)
    answer(bob, QUESTION, 1)
    assert answer(bob, QUESTION, 0)["choice"] == 0
    answer(ada, QUESTION, 1)
    frame = json.dumps(ada.tab.frame)
    assert "Which way scores?" in frame
    assert not any(
        word in frame for word in ("twos merge", "say up", '"answer"', "votes", "doubles")
    )
    assert lesson_in(teacher, lambda lesson: lesson["answered"] == 2)

    teacher.press("next")
    reveal = lesson_in(bob, lambda lesson: lesson["reveal"])["reveal"]
    assert (reveal["answer"], reveal["votes"], "merge" in reveal["why"]) == (1, [1, 1], True)
    assert bob.tab.refused_command("lesson.answer", {"step": QUESTION, "choice": 1}) == "closed"


def test_the_pages_with_answers_are_closed_to_a_class_during_its_lesson(teacher, join, visit):
    ada, paths = (
        join("Ada"),
        [f"/learn/hunch-to-program/{each}" for each in ("", "notes", "answers", "lesson.toml")],
    )
    paths.append("/learn/hunch-to-program/worksheet")
    teacher.teach()
    own = f"{teacher.lessons_path}{teacher.own_lessons()[0]}/lesson.toml"
    assert {ada.visitor.get(path).status for path in [*paths, own]} == {403}
    assert teacher.visitor.get(own).text == SAMPLE
    assert visit().get(paths[0]).status == teacher.visitor.get(paths[0]).status == 200
    ada.tab.command("leave")
    assert ada.visitor.get(paths[0]).status == 403
    teacher.press("finish")
    assert ada.visitor.get(paths[0]).status == 200


def test_the_worksheet_and_its_answers_are_printed_apart(teacher):
    teacher.upload(SAMPLE)
    path = f"{teacher.lessons_path}{teacher.own_lessons()[0]}/"
    sheet, answers = (teacher.visitor.get(path + part).text for part in ("worksheet", "answers"))
    assert ("Who has won?" in sheet, "Nobody yet." in sheet) == (True, False)
    assert "Nobody yet." in answers


def test_a_student_can_only_answer_the_question_on_show(teacher, join):
    ada = join("Ada")
    teacher.teach()
    refused = ada.tab.refused_command
    assert refused("lesson.answer", {"step": SLIDE, "choice": 0}) == "invalid"
    assert refused("lesson.answer", {"step": QUIZ, "choice": 0}) == "closed"
    assert refused("lesson.act", {"step": SLIDE, "value": 1}) == "stale"
    assert refused("lesson.next") == refused("lesson.go", 1) == "malformed"
    teacher.press("next")
    assert refused("lesson.answer", {"step": VOTE, "choice": 3}) == "invalid"
    assert teacher.tab.refused_command("lesson.go", 8) == "invalid"


def test_phones_look_at_the_wall_when_only_the_host_opens_a_link(teacher, join):
    teacher.teach(with_step('title = "Watch"\nlink = "/2048/watch"'))
    teacher.press("next")
    shown = at_step(join("Ada"), 1)
    assert (shown["is_on_wall"], shown.get("url")) == (True, None)


def test_next_and_back_pass_through_an_exhibit_which_stays_off_the_phones(teacher, join):
    teacher.teach()
    teacher.press("go", POLE)
    latecomer = at_step(join("Ada"), POLE)
    assert (latecomer["is_on_wall"], "exhibit" in latecomer["step"]) == (True, False)
    places = [teacher.press(name) for name in ["next"] * 4 + ["back"] * 2]
    expected = [(POLE, 1), (POLE, 2), (POLE, 3), (EDITOR, 0), (POLE, 3), (POLE, 2)]
    assert [(each["number"], each["beat"]) for each in places] == expected


def test_the_class_teaches_one_machine_which_a_later_visit_finds_as_it_was(teacher, join):
    ada, bob = join("Ada"), join("Bob")
    together = 'kind = "together"\ntitle = "Boxes"\nexhibit.name = "matchbox"'
    teacher.teach(with_step(together))
    teacher.press("next")
    positions, game = graph_of("hexapawn").positions, [0]
    while positions[game[-1]].actor is not None:
        game.append(positions[game[-1]].followers[0])
    ada.tab.command("lesson.act", {"step": 1, "value": game})
    assert ada.tab.refused_command("lesson.act", {"step": 1, "value": "restart"}) == "invalid"
    assert lesson_in(bob, lambda lesson: lesson["state"] and lesson["state"]["games"] == 1)
    assert teacher.press("back")["state"] is None
    assert teacher.press("next")["state"]["games"] == 1
    assert teacher.press("act", {"step": 1, "value": "restart"})["state"]["games"] == 0


def test_every_lesson_that_we_offer_to_download_can_be_uploaded(teacher):
    paths = [f"{file.url}lesson.toml" for file in shipped().values()]
    for path in [*paths, "/static/lessons/example.toml"]:
        uploaded = teacher.upload(teacher.visitor.get(path).text)
        assert uploaded.status == 302, uploaded.text
    assert len(teacher.own_lessons()) == 6


def test_a_link_takes_students_to_the_editor_of_their_seat(teacher, join):
    ada = join("Ada")
    teacher.teach()
    teacher.press("go", EDITOR)
    at_step(ada, EDITOR)
    assert ada.tab.frame["go"]["url"] == f"/bots/room/{id_in(teacher.path)}/2048/"


def test_a_game_step_runs_an_activity_and_is_not_played_twice_by_accident(teacher, join):
    ada = join("Ada")
    teacher.teach()
    assert onward(teacher.press("go", GAME)) == "On to the game"
    teacher.press("next")
    teacher.command("begin")
    ada.activity(lambda activity: activity["plays"])
    assert len(slide(ada.open_game(), 5)["view"]["cells"]) == 9
    assert teacher.tab.refused_command("lesson.back") == "forbidden"

    teacher.press("go", POLE)  # Ends it, and its podium does not stay.
    frame = ada.tab.until(lambda frame: frame["lesson"]["number"] == POLE and not frame["activity"])
    assert frame["go"]["url"] == teacher.path
    assert onward(teacher.press("go", GAME)) == "Next"
    assert teacher.command("lesson.again")["opening"]
    assert teacher.command("lesson.back")["opening"] is None


def test_the_quiz_is_in_the_results_and_the_export_only_once_it_is_revealed(teacher, join):
    ada, bob = join("Ada"), join("Bob")
    teacher.add_names("Ada", "Bob", "Cem")
    teacher.teach()
    teacher.press("go", QUESTION)
    answer(bob, QUESTION, 1)
    teacher.press("next")
    teacher.press("go", QUIZ)
    answer(ada, QUIZ, 1)
    answer(bob, QUIZ, 0)
    assert [row["Right answers"] for row in exported(teacher)] == ["0", "0", ""]
    assert "Question 1" not in ada.visitor.get(teacher.path + "results").text
    teacher.press("next")
    teacher.press("next")
    answer(ada, LAST, 0)
    teacher.press("finish")

    assert teacher.table()["Ada"]["place"] == 1
    columns = ["Student", "Activity", "Right answers", "Questions", "Question 1", "Question 2"]
    assert [[row[name] for name in columns] for row in exported(teacher)] == [
        ["Ada", "Dice and discs", "2", "2", "1", "1"],
        ["Bob", "Dice and discs", "0", "2", "0", ""],
        ["Cem", "Dice and discs", "", "", "", ""],
    ]


def test_an_edit_replaces_the_file_but_not_the_running_lesson(teacher):
    teacher.teach()
    assert teacher.upload(SAMPLE.replace("doubles", "pairs")).status == 302
    broken = teacher.upload(SAMPLE.replace("size = 3", "size = 300"))
    assert (broken.status, "Step 4: " in broken.text) == (400, True)
    (own,) = teacher.own_lessons()
    assert "doubles" in teacher.press("go", QUIZ)["step"]["title"]
    teacher.begin(own)
    teacher.visitor.post(teacher.lessons_path, {"delete": own})
    assert teacher.own_lessons() == []
    assert "pairs" in teacher.press("go", QUIZ)["step"]["title"]


def test_each_student_reads_their_own_language(teacher, visit):
    (german := visit()).get("/language/de/")
    ada = Student(german, teacher, "Ada")
    assert teacher.teach()["step"]["title"] == "Two dice"
    assert lesson_in(ada)["step"]["title"] == "Zwei Würfel"


def test_a_restart_keeps_the_place_and_the_answers_and_all_goes_with_the_room(start_server, visit):
    server = start_server()
    teacher = Teacher(visit(server))
    ada = Student(visit(server), teacher, "Ada")
    teacher.teach()
    teacher.press("go", QUIZ)
    answer(ada, QUIZ, 1)
    server.kill()
    server.start()
    ada.connect()
    assert (teacher.connect()["lesson"]["number"], lesson_in(ada)["choice"]) == (QUIZ, 1)
    assert teacher.press("next")["reveal"]["votes"] == [0, 1, 0]

    teacher.visitor.post(teacher.path + "delete", {})
    for table in ("lessons_ownlesson", "classroom_activity", "classroom_entrant"):
        assert server.run_sql(f"SELECT * FROM {table}") == []

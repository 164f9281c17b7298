import codecs

import pytest
from django.utils import translation

from games.core import InputError
from playground.lessons.checking import check_lesson, figure_of
from playground.lessons.lesson import in_language
from playground.lessons.reading import MAX_FILE_BYTES, read_lesson, text_of
from playground.lessons.rendering import markup, step_alone
from tests.support.command import playground, refusal
from tests.support.lessons import SAMPLE, with_step
from tests.support.server import Server

ASKS = 'kind = "quiz"\ntitle = "Q"\n'


def test_the_stored_sample_opens_whole():
    lesson = read_lesson(SAMPLE)
    kinds = "explain vote question game explain try quiz quiz"
    assert [step.kind for step in lesson.steps] == kinds.split()
    assert [step.answer for step in lesson.steps] == [0, 0, 2, 0, 0, 0, 2, 1]
    assert lesson.steps[3].activity == {"format": "same", "game": "2048", "size": 3}
    assert figure_of(lesson.steps[2])["board"]["view"]["cells"][:2] == [2, 2]
    assert (lesson.tasks[0].lines, lesson.tasks[0].answer) == (1, "Nobody yet.")
    alone = step_alone(lesson.steps[0], figure_of(lesson.steps[0]))
    assert (alone["title"], alone["link"]) == ("Your dice", "/2048/watch")
    assert alone["picture"]["url"].endswith("dice.svg")


def test_a_text_is_in_the_readers_language_or_else_in_one_that_is_there():
    with translation.override("de"):
        assert in_language({"en": "dice", "de": "Würfel"}) == "Würfel"
        assert in_language({"fr": "dés", "en": "dice"}) == "dice"
        assert in_language({"fr": "dés"}) == in_language("dés") == "dés"


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + SAMPLE.encode(),
        SAMPLE.replace("\n", "\r\n").encode("cp1252"),
        SAMPLE.replace("\n", "\r").encode(),
        SAMPLE.encode("utf-16"),
    ],
    ids=["bom", "windows", "cr", "utf-16"],
)
def test_a_file_reads_alike_however_it_was_saved(data):
    assert read_lesson(text_of(data)) == read_lesson(SAMPLE)


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ('text = "no title"', "the field title is missing"),
        ('title = "A"\ntxet = "B"', "there is no field 'txet'"),
        ('title = "A"\nkind = "poll"', "kind must be one of"),
        ("title = “A”", "line 6, 'title = “A”', is not TOML: use straight quotation marks"),
        ('title =\xa0"A"', "replace the no-break space"),
        ('title.german = "A"', "'german' is no language’s code"),
        (f'title = "A"\ntext.de = "{"x" * 601}"', "text.de must be a text of 0 to 600"),
        ('title = "A"\nchoices = ["1", "2"]', "the kind 'explain' has no field choices"),
        (ASKS + 'choices = ["1", "2"]', "the kind 'quiz' needs the field answer"),
        (ASKS + 'choices = ["1", "2"]\nanswer = 0', "answer must be a whole number from 1 to 2"),
        (ASKS + 'choices = ["1", "2"]\nanswer = 3', "answer must be a whole number from 1 to 2"),
        (ASKS + "choices = [1, 2]\nanswer = 1", "choices[0] must be a text"),
        (ASKS + 'choices.en = ["1", "2"]\nchoices.de = ["1", "2", "3"]\nanswer = 1', "same number"),
        ('title = "A"\nminutes = nan', "minutes must be a number"),
        ('title = "A"\npicture = "dice"\nboard.game = "2048"', "choose one of picture, board"),
        ('title = "A"\npicture = "../logo"', "picture has no '../logo'; choose from matchbox"),
        ('title = "A"\nboard.game = "chess"', "board.game has no 'chess'"),
        ('title = "A"\nboard = { game = "2048", moves = ["up!"] }', "the move 'up!'"),
        ('title = "A"\nexhibit.name = "robot"', "exhibit.name has no 'robot'"),
        ('title = "A"\nexhibit = { name = "pole-by-hand", a = 1 }', "no field 'exhibit.a'"),
        ('kind = "together"\ntitle = "A"\nexhibit.name = "pole-by-hand"', "has no 'pole-by-hand'"),
        ('title = "A"\nlink = "//example.org/"', "link must be a page of this site"),
        ('title = "A"\nlink = "javascript:alert(1)"', "link must be a page of this site"),
        ('title = "A"\nalone.link = "/nowhere"', "link must be a page of this site"),
        ('kind = "game"\ntitle = "A"\nactivity.format = "season"', "has no 'season'"),
    ],
    ids=lambda value: value[-30:],
)
def test_an_error_names_the_step_and_the_cause(step, cause):
    with pytest.raises(InputError) as caught:
        check_lesson(read_lesson(with_step(step)), None)
    assert str(caught.value).startswith("step 2: ")
    assert cause in str(caught.value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "version = 1"),
        (SAMPLE.replace("version = 1", "version = 2"), "version = 1"),
        ('version = 1\ntitle = "T"', "1 to 60 steps"),
        (with_step('title = "A"') + '[[step]]\ntitle = "B"\n' * 59, "1 to 60 steps"),
        (with_step('title = "A"') + "[[task]]\nlines = 1", "task 1: the field text is missing"),
        (with_step('title = "A\\u0000"'), "NUL"),
        (with_step("a = " + "[" * 50_000), "nested too deeply"),
        (with_step("a = " + "9" * 5000), "too large"),
        (with_step("a." * 50_000 + "a = 1"), "full stops"),
        ("#" * (MAX_FILE_BYTES + 1), "at most 200 kB"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_file_beyond_a_limit_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read_lesson(text_of(text.encode()))


def test_a_teachers_text_stays_text():
    html = markup("<script>x</script> ![a](http://a.example/b.png) [c](javascript:x) **d**")
    assert "&lt;script&gt;" in html
    assert "<strong>d</strong>" in html
    assert not any(part in html for part in ("<script", "<img", 'href="javascript'))


def test_the_command_lists_the_steps_or_names_the_fault(tmp_path):
    env = Server(tmp_path).skip_migrating().env
    lines = playground("check-lesson", "-", stdin=SAMPLE.encode(), env=env).stdout.splitlines()
    assert (lines[0], lines[4].split()) == (
        "Dice and discs (6 min)",
        ["4", "game", "5", "min", "Play", "it"],
    )
    wrong = SAMPLE.replace("size = 3", "sise = 3").encode()
    assert "step 4: activity has no 'sise'" in refusal("check-lesson", "-", stdin=wrong, env=env)

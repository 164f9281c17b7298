import pytest

from playground.classroom.rosters.files import MAX_ROSTER_BYTES, MAX_ROWS


def post(host, **fields):
    return host.visitor.post(host.path + "roster", fields)


@pytest.mark.parametrize("step", [{}, {"add": ""}], ids=["preview", "add"])
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ada\n" * (MAX_ROWS + 1), "at most 1000 rows"),
        ("x" * (MAX_ROSTER_BYTES + 1), "at most 500 kB"),
        (" \n", "No names"),
    ],
    ids=["long", "large", "empty"],
)
def test_both_steps_have_the_same_limits(host, step, text, cause):
    answer = post(host, names=text, **step)
    assert (answer.status, cause in answer.text) == (400, True)
    assert host.connect()["students"] == []


def test_the_confirmation_does_not_reach_the_projector(host):
    assert "1 name was added." in post(host, names="Ada", add="").text
    assert "1 was in the room already." in post(host, names="Ada\nBo", add="").text
    for page in ("wall/", "host/"):
        assert "added" not in host.visitor.get(host.path + page).text


def test_a_refusal_is_in_the_teachers_language(host):
    headers = {"Accept-Language": "de"}
    answer = host.visitor.post(host.path + "roster", {"names": "Ada\n" * 1001}, headers)
    assert "höchstens 1000 Zeilen" in answer.text


def test_the_preview_shows_text_as_text_and_no_passwords(host):
    page = post(host, names="Name;Passwort;<i>\n<b>Ada;hunter2;<u>\n<b>Ada;hunter2;<u>").text
    page = page.partition('id="preview"')[2]
    assert "&lt;b&gt;Ada" in page
    assert not [part for part in ("hunter2", "<b>", "<i>", "<u>") if part in page]

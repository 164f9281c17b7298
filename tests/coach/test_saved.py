"""Saved positions, and kinds in real reviews."""

import json
import re

from playground.coach.saved import MAX_NOTE
from tests.support.coach import LAST_ROLL, OPENING, ask, reviewed, upload
from tests.support.matches import BLUNDERS

FORCED = LAST_ROLL.replace(":00:", ":66:")


def test_a_saved_position_is_private_and_is_edited_practised_and_deleted(visit):
    ada, other = visit(), visit()

    def save(position, note):
        return ada.post("/coach/saved/save", {"id": position, "note": note})

    def practice(visitor, **more):
        return ask(visitor, "practice/problem", saved=1, **more).json()

    for position in (LAST_ROLL, FORCED):
        assert save(position, "Count the rolls").status == 200
    gnubg_id = ask(ada, "position", id=LAST_ROLL).json()["gnubg_id"]
    assert save(gnubg_id, " <b>19</b>\r\nof\x00 36\u202e ").json() == {"note": "<b>19</b>\nof 36"}
    assert "at most" in save(LAST_ROLL, "x" * (MAX_NOTE + 1)).json()["error"]
    assert save("nonsense", "").status == 400
    assert ask(ada, "saved/note", id=OPENING).json()["note"] is None
    page = ada.get("/coach/saved").text
    assert "2 positions" in page
    assert "&lt;b&gt;19" in page
    assert "1 position<" in ask(ada, "saved", words="ROLLS", position="bear_off").text

    posed = practice(ada)
    assert (posed["due"], posed["total"], "of 36" in json.dumps(posed)) == (1, 1, False)
    assert ask(other, "saved/note", id=LAST_ROLL).json()["note"] is None
    assert "0 positions" in other.get("/coach/saved").text
    assert other.post(posed["problem"]["answer"], {"action": "double"}).status == 404
    other.post("/coach/saved/delete", {"id": LAST_ROLL})

    answer = ada.post(posed["problem"]["answer"], {"action": "double"}).json()
    assert (answer["right"], answer["due"], answer["note"]) == (True, 0, "<b>19</b>\nof 36")
    save(LAST_ROLL, "A new note does not make it due.")
    assert practice(ada)["problem"] is None
    assert [bool(practice(ada, ahead=count)["problem"]) for count in (0, 1)] == [True, False]
    ada.post("/coach/saved/delete", {"id": LAST_ROLL})
    assert practice(ada)["total"] == 0


def test_the_kinds_of_a_real_review_add_up_to_its_decisions(visit):
    zoe = visit()
    rating = reviewed(zoe, upload(zoe, BLUNDERS, "Zoë").json()["review"])["report"]["ratings"][0]
    page = ask(zoe, "errors", kind="wrong_double", position="prime", away=3).text
    assert "1 error<" in page
    counts = re.findall(r"<td>(\d+)</td>", page[page.index("<tbody>") : page.index("</tbody>")])
    assert sum(map(int, counts)) == rating["checker"]["decisions"] + rating["cube"]["decisions"]

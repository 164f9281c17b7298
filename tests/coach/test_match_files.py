"""Large uploads, and the routes of a match that is entered by hand."""

from games.backgammon.mat import read_mat
from playground.coach.views.entry import MAX_LINES
from tests.support.coach import upload
from tests.support.matches import essence, match_text


def test_an_analysed_sgf_file_is_uploaded_and_saved_as_mat(visit):
    ada, first_game = visit(), match_text("gnubg.sgf").partition("\n(;")[0]
    large = first_game.replace("]A[", "]A" + "[mhxt E ver 3 0.510310 0.134542]" * 80_000 + "[")
    path = upload(ada, large, "Zoë", "match.sgf").json()["review"]
    saved = ada.get(path + "mat")
    assert saved.text.count("\n Game ") == 1
    assert essence(read_mat(saved.body)) == essence(read_mat(first_game.encode()))


def test_a_draft_is_followed_as_far_as_it_is_legal(visit):
    ada = visit()
    draft = {"length": 1, "lines": "1 31\n1 8 5 6 5\n0 double\n1 take"}
    found = ada.post("/coach/enter/check", draft).json()
    assert (found["used"], found["fault"]) == (2, "Nobody can double here.")
    assert [(line["seat"], line["text"]) for line in found["lines"]] == [(1, "31 8/5 6/5")]
    assert ada.post("/coach/enter/mat", draft).json()["error"] == found["fault"]
    endless = ada.post("/coach/enter/check", draft | {"lines": "0 d\n" * (MAX_LINES + 1)})
    assert "at most" in endless.json()["error"]

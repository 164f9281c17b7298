"""The list of errors and PR by kind, from made-up reports in this process."""

import datetime
import html
import re

import pytest

from playground.coach import saved
from playground.coach.indexing import index_report
from playground.coach.models import Review, SavedPosition
from playground.common.errors import Refusal
from playground.ops.retention import clean_up
from playground.visitors.identity import move_belongings, remember, visitor_in_cookies
from tests.support.coach import OPENING

pytestmark = pytest.mark.django_db

START = [{24: 2, 13: 5, 8: 3, 6: 5}.get(place, 0) for place in range(26)]
HOME = [0, 2, 2, 2, 3, 3, 3] + [0] * 19


def moment(loss, action="move 6/2", *, side=START, seat=0, game=1, score=(0, 0), **view):
    """The list draws every one as the opening position."""
    is_play = action.startswith("move")
    view = {"length": 5, "crawford": False, "turn": 0, "cube": 1} | view
    view |= {"sides": [side, side], "dice": [3, 1] if is_play else None, "score": score}
    best = "move 8/5 6/5" if is_play else "double"
    decision = {"action": action, "candidates": [{"action": best}], "details": {"verdict": ""}}
    judged = {"decision": decision, "loss": loss, "counts": True}
    return {"id": OPENING, "view": view, "seat": seat, "game": game} | judged


@pytest.fixture
def owner(client):
    client.get("/coach/")
    visitor = visitor_in_cookies(client.cookies.output(attrs=[], header="", sep=";"))
    remember(visitor)
    return visitor


def add_review(owner, name, moments, day=1, **fields):
    played = datetime.datetime(2026, 3, day, 23, 30, tzinfo=datetime.UTC)
    fields = {"players": ["Zoë", "<i>Bo"], "length": 5, "score": [5, 0], "seat": 0} | fields
    review = Review.objects.create(
        id=name, owner_id=owner, fingerprint=name, played=played, **fields
    )
    index_report(review, {"moments": moments})
    return review


def listed(client, query=""):
    """Each error as its review and moment."""
    page = client.get(f"/coach/errors?{query}").text
    return ["".join(each) for each in re.findall(r'reviews/(\w+)/#(\d+)" tabindex', page)]


def test_each_filter_chooses_its_errors_for_the_list_and_for_practice(client, owner):
    first = [
        moment(0.02),
        moment(0.3, "roll", side=HOME, score=(4, 2), crawford=True),
        moment(0.019),
        moment(0.5, seat=1),
        moment(0.08, "pass", score=(1, 4)),
    ]
    whole = add_review(owner, "a", first)
    add_review(owner, "b", [moment(0.1, length=0), moment(0.05, score=(4, 4))], 2, practice=True)
    add_review(owner, "part", first, part_of=whole)
    add_review(owner, "unclaimed", first, seat=None)
    remember("other")
    add_review("other", "others", first)
    expected = {
        "": "a1 b0 a4 b1 a0",
        "order=newest": "b0 b1 a0 a1 a4",
        "order=oldest": "a0 a1 a4 b0 b1",
        "position=bear_off": "a1",
        "position=blitz": "",
        "kind=checker": "b0 b1 a0",
        "kind=cube": "a1 a4",
        "kind=wrong_pass": "a4",
        "size=blunder": "a1 b0 a4",
        "size=large": "a1",
        "score=money": "b0",
        "score=match": "a1 a4 b1 a0",
        "score=level": "b1 a0",
        "score=leading": "a1",
        "score=trailing": "a4",
        "score=crawford": "a1",
        "score=post_crawford": "a4",
        "score=dmp": "b1",
        "away=1": "a1 b1",
        "away=1&their_away=3": "a1",
        "since=2026-03-02": "b0 b1",
        "until=2026-03-01": "a1 a4 a0",
        "unassisted=on&position=opening&kind=checker": "a0",
    }
    assert {query: " ".join(listed(client, query)) for query in expected} == expected

    page = client.get("/coach/errors?kind=checker&since=2026-03-02").text
    practice = html.unescape(re.search(r'href="/coach/practice\?(kind[^"]+)', page)[1])
    assert client.get(f"/coach/practice/problem?{practice}&ahead=2").json()["total"] == 2
    assert "<i>Bo" not in page
    refused = client.get("/coach/errors?since=yesterday")
    assert (refused.status_code, "Enter a valid date" in refused.text) == (400, True)


def test_pages_keep_the_filter_and_more_matches_need_no_more_queries(
    client, owner, django_assert_max_num_queries
):
    for number in range(30):
        add_review(owner, f"r{number:02}x", [moment(0.1), moment(0.03)])
    with django_assert_max_num_queries(10):
        page = client.get("/coach/errors?size=blunder").text
    onward = html.unescape(re.search(r'errors\?([^"]+)">Next page', page)[1])
    found = listed(client, "size=blunder") + listed(client, onward)
    assert found == [f"r{number:02}x0" for number in range(30)]


def test_pr_by_kind_names_a_weakness_only_when_it_is_clear(client, owner):
    def games(count, loss, side):
        losses = loss, 0, 0, 0
        return [moment(each, side=side, game=game) for game in range(count) for each in losses]

    def figures(query=""):
        page = client.get(f"/coach/errors?{query}").text
        table = re.sub(r"\s*<[^>]+>\s*", " ", page[page.index('id="kinds"') :])
        return " ".join(table.split())

    add_review(owner, "a", games(9, 0.1, HOME) + games(12, 0.016, START))
    add_review(owner, "assisted", games(20, 0.5, START), practice=True)
    assert "So far “Bear-off” looks weakest, with a PR of 12.5 against 2.0" in figures()
    assert "Bear-off 12.5 too few 36 82%" in figures()

    add_review(owner, "b", [moment(0.1, "roll", side=HOME), *games(1, 0, HOME)[1:]], day=2)
    assert "Work on “Bear-off”: your PR there is 12.5, against 2.0 elsewhere." in figures()
    assert re.search(r"Opening 2\.0 2\.0–\d\.\d 48 16% .* Missed double 1 8%", figures())
    assert "Bear-off 12.5 too few 4 100%" in figures("since=2026-03-02")


def test_saved_positions_are_limited_and_move_and_expire_with_their_visitor(monkeypatch, settings):
    def save(position, note=""):
        key, facts = {"position": position, "cubeless": False}, {"kind": "race", "has_choice": True}
        saved.save("ada", key, facts, note)

    monkeypatch.setattr(saved, "MAX_SAVED", 1)
    save("first")
    with pytest.raises(Refusal, match="Delete some first"):
        save("second")
    save("first", "A full list can still be edited.")

    move_belongings("ada", "new")
    kept = SavedPosition.objects.get()
    assert (kept.owner_id, kept.note) == ("new", "A full list can still be edited.")
    settings.KEEP_DAYS = 30
    clean_up(kept.created + datetime.timedelta(31))
    assert not SavedPosition.objects.exists()

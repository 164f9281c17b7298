"""The page on which a match that was played over the board is entered.

The browser keeps the draft, and sends all of it with each question.
"""

from typing import TYPE_CHECKING, Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.core import InputError, Json
from playground.coach.forms import cleaned
from playground.coach.views.guards import json_view, think
from playground.common.errors import Refusal
from playground.common.languages.text import sentence_of
from playground.common.names import MAX_NAME
from playground.play.backgammon.descriptor import Backgammon
from playground.visitors.hosting import may_host
from playground.visitors.identity import clean_name

if TYPE_CHECKING:
    from games.backgammon.typed_match import TypedMatch

MAX_LINES = 2000
_LONGEST_MATCH = 25
_MOST_GAMES = 100


class _DraftForm(forms.Form):
    """Each of the `lines` is a seat, a space, and what was typed."""

    first = forms.CharField(max_length=MAX_NAME, required=False)
    second = forms.CharField(max_length=MAX_NAME, required=False)
    length = forms.IntegerField(min_value=0, max_value=_LONGEST_MATCH)
    jacoby = forms.BooleanField(required=False)
    beavers = forms.BooleanField(required=False)
    date = forms.DateField(input_formats=["%Y-%m-%d"], required=False)
    lines = forms.CharField(max_length=50 * MAX_LINES, required=False)


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    lengths = range(1, _LONGEST_MATCH + 1)
    context = {"lengths": lengths, "longest_name": MAX_NAME, "may_host": may_host(request)}
    return render(request, "coach/entry.html", context)


@require_POST
@json_view
def check(request: HttpRequest) -> Json:
    """Follows the lines while they are legal. `used` counts those, and `fault` is the next's."""
    draft = cleaned(_DraftForm, request.POST)

    def work() -> Json:
        from games.backgammon import BACKGAMMON

        match, used, fault = _followed(draft)
        lines = [
            line._asdict() | {"result": line.result and line.result._asdict()}
            for line in match.lines
        ]
        legal = Backgammon().legal(match.state)
        legal["actions"] = [action for action in legal["actions"] if action != "roll"]
        standing = {"view": BACKGAMMON.view(match.state), "legal": legal}
        return standing | {"lines": lines, "used": used, "fault": fault}

    return think(request, work)


@require_POST
@json_view
def mat(request: HttpRequest) -> Json:
    """The page saves this file, or uploads it like any other."""
    draft = cleaned(_DraftForm, request.POST)
    players = clean_name(draft["first"]) or _("White"), clean_name(draft["second"]) or _("Red")

    def work() -> Json:
        from games.backgammon.mat import write_mat
        from games.backgammon.transcript import Transcript

        match, _used, fault = _followed(draft)
        if fault:
            raise Refusal("invalid", "%s", fault)
        return {
            "text": write_mat(Transcript(players, match.state.rules, match.games, draft["date"]))
        }

    return think(request, work)


def _followed(draft: dict[str, Any]) -> tuple["TypedMatch", int, str | None]:
    from games.backgammon import Rules
    from games.backgammon.typed_match import TypedMatch

    lines = draft["lines"].splitlines()
    if len(lines) > MAX_LINES:
        raise Refusal("invalid", "A match can have at most %d turns here.", MAX_LINES)
    money = Rules(games=_MOST_GAMES, jacoby=draft["jacoby"], beavers=draft["beavers"])
    match = TypedMatch(Rules(length=draft["length"]) if draft["length"] else money)
    for used, line in enumerate(lines):
        seat, _space, text = line.partition(" ")
        try:
            match.enter(int(seat == "1"), text)
        except InputError as error:
            return match, used, str(sentence_of(error))
    return match, len(lines), None

"""The pages on which people start a game against a student's bot."""

import functools
import secrets
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from playground.bots import challenges
from playground.bots.models import Challenge
from playground.classroom.membership import is_member
from playground.live.descriptor import get_descriptor
from playground.live.forms import NameField, NewGameForm
from playground.live.models import Game
from playground.live.views import new_game_page
from playground.visitors.identity import visitor_id


class ChallengeForm(NewGameForm):
    def __init__(
        self, challenge: Challenge, *args: Any, is_for_author: bool = False, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self._challenge = challenge
        self.fields["side"] = _side_field(challenge.game)
        self._settings = challenges.setting_fields(challenge.game)
        for name, field in self._settings.items():
            field.required, self.fields[name] = False, field
        if not (is_for_author or challenges.student_of(challenge)):  # A room has its own names.
            self.fields["name"] = NameField()

    def create(self, visitor: str) -> Game:
        side = self.cleaned_data["side"] or "0"
        seat = secrets.randbelow(2) if side == "any" else int(side)
        name = self.cleaned_data.get("name", "")
        given = {each: self.cleaned_data[each] for each in self._settings}
        chosen = {each: value for each, value in given.items() if value not in (None, "")}
        return challenges.open_game(self._challenge, visitor, seat, name, chosen)


def _side_field(game: str) -> forms.Field:
    """Hidden where the dice say who begins, and in a game for one."""
    if len(sides := getattr(get_descriptor(game), "sides", [])) < 2:
        return forms.ChoiceField(choices={"0": ""}, required=False, widget=forms.HiddenInput)
    choices = {"0": _("%s, moving first") % sides[0], "1": sides[1], "any": _("Toss a coin")}
    return forms.ChoiceField(label=_("You play"), choices=choices, required=False)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def page(request: HttpRequest, game: str, code: str) -> HttpResponse:
    challenge, visitor = challenges.linked(game, code), visitor_id(request)
    student = challenges.student_of(challenge)
    return new_game_page(
        request,
        functools.partial(ChallengeForm, challenge),
        "bots/challenge.html",
        game_title=get_descriptor(game).title(),
        bot_name=challenge.name if challenges.takes_names(student) else "",
        author=student.name if student and is_member(visitor, student.room_id) else "",
        unfinished=challenges.unfinished_game(challenge, visitor),
    )


@require_safe
@never_cache
def board(request: HttpRequest, game: str, code: str) -> HttpResponse:
    """The address that `playground play` prints: the unfinished game, or else a new one."""
    if (challenge := challenges.linked(game, code)).bot:
        raise Http404
    return redirect(
        challenges.open_game(challenge, visitor_id(request), int("second" in request.GET))
    )

"""The pages on which people start a game against a student's bot."""

import functools
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from playground.bots import challenges
from playground.bots.models import Challenge
from playground.classroom.membership import is_member
from playground.live.descriptor import get_descriptor
from playground.live.forms import NameField, SideAndSettingsForm
from playground.live.models import Game
from playground.live.views import new_game_page
from playground.visitors.identity import visitor_id


class ChallengeForm(SideAndSettingsForm):
    def __init__(
        self, challenge: Challenge, *args: Any, is_for_author: bool = False, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self._challenge = challenge
        sides = getattr(get_descriptor(challenge.game), "sides", [])
        self.add_side_and_settings(sides, challenges.setting_fields(challenge.game))
        if not (is_for_author or challenges.student_of(challenge)):  # A room has its own names.
            self.fields["name"] = NameField()

    def create(self, visitor: str) -> Game:
        seat, name = self.chosen_seat(), self.cleaned_data.get("name", "")
        return challenges.open_game(self._challenge, visitor, seat, name, self.chosen_settings())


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

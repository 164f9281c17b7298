"""What a student may reach during a ranked activity. Whatever is not listed here is refused.

classroom/restrictions.py says who is restricted. Each rule says whether a route stays open to them.
"""

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from games.core import Json
from playground.bots.models import PracticeRun
from playground.classroom.restrictions import Restriction, restrictions_of
from playground.classroom.socket_gate import socket_gate
from playground.common.errors import refusal_response
from playground.live.models import Seat
from playground.ops.outages import OutagePages
from playground.realtime.database import in_database_thread
from playground.realtime.sockets import Socket
from playground.visitors.identity import visitor_in_cookies


class Visit(NamedTuple):
    visitor: str
    arguments: Json
    """Those of the route."""


Rule = Callable[[Visit, Restriction], bool]


def harmless(visit: Visit, restriction: Restriction) -> bool:
    """It gives no agent's move, value or thought."""
    return True


def closed(visit: Visit, restriction: Restriction) -> bool:
    return False


def after_the_lesson(visit: Visit, restriction: Restriction) -> bool:
    """It may show agents, but none that answers a position of the student's choice."""
    return not restriction.is_total


def about(game: str) -> Rule:
    return lambda _visit, restriction: not restriction.is_total and restriction.game != game


def about_named_game(visit: Visit, restriction: Restriction) -> bool:
    return about(visit.arguments["game"])(visit, restriction)


def for_bot_authors(visit: Visit, restriction: Restriction) -> bool:
    """A game's starters would advise whoever must play it by hand."""
    by_hand = restriction.is_total and not restriction.takes_bots
    return not (by_hand and visit.arguments["game"] == restriction.game)


def stored_game(visit: Visit, restriction: Restriction) -> bool:
    seats = list(Seat.objects.filter(game_id=visit.arguments["game_id"]).select_related("game"))
    if not seats:
        return not restriction.is_total
    game, own = seats[0].game, [seat for seat in seats if seat.visitor_id == visit.visitor]
    if game.sealed:  # Only its players see it, and without the agent's thoughts.
        return True
    if not game.room_id and any(seat.program and seat.visitor_id != game.host_id for seat in seats):
        return about(game.kind)(visit, restriction)  # A challenged bot shows its thinking.
    if restriction.is_total:
        return any(seat.program for seat in own) and not any(seat.agent for seat in seats)
    by_a_bot = any(seat.program for seat in seats)
    return game.kind != restriction.game or by_a_bot or bool(own and game.room_id)


def bot_socket(visit: Visit, restriction: Restriction) -> bool:
    """A room's games are open to a bot, and so is practice that has no agent as its opponent."""
    run = PracticeRun.objects.filter(token=visit.arguments["token"]).first()
    return not (restriction.is_total and run and run.options["opponents"])


# Views and consumers by their names within `playground`. A name that ends in a dot stands for all
# within that module or package, and its rule must refuse every total restriction.
_ROUTES: dict[Rule, list[str]] = {
    harmless: [
        "assignments.views.lobby.own_list",
        "bots.views.editing.past",
        "bots.views.editing.save",
        "bots.views.editing.version",
        "bots.views.files.ace",
        "bots.views.files.python",
        "bots.views.files.worker",
        "bots.views.landing.landing",
        "bots.views.relaying.enter",
        "bots.views.relaying.link",
        "bots.views.relaying.relay_file",
        "classroom.consumers.StudentConsumer",
        "classroom.views.joining.lessons",
        "classroom.views.joining.find",
        "classroom.views.joining.lobby",
        "classroom.views.results.page",
        "classroom.views.seasons.page",
        "exercises.views.checking.cases",
        "exercises.views.checking.check",
        "exercises.views.pages.page",
        "exercises.views.saving.hint",
        "exercises.views.saving.past",
        "exercises.views.saving.save",
        "exercises.views.saving.version",
        "server.home.health",
        "server.home.home",
        "server.home.play",
        "jobs.views.cancel",
        "jobs.views.status",
        "common.languages.choosing.catalog",
        "common.languages.choosing.switch",
        "live.views.games",
        "manual.views.home",
        "manual.views.image",
        "manual.views.page",
        "ops.monitoring.metrics",
        "ops.monitoring.readiness",
        "ops.legal.notice",
        "ops.legal.privacy",
        "play.boards.views.look",
        "play.pacman.views.download_maze",
        "play.pacman.views.mazes",
        "play.pacman.views.scores",
        "play.pacman.views.scores_of_game",
        "stepper.views.example_trace",
        "stepper.views.page",
        "visitors.hosting.enter_key",
    ],
    stored_game: [
        "coach.views.reviews.export",
        "live.turns.session.TurnSession",
        "live.views.export",
        "live.views.game",
        "live.views.steps",
        "play.pacman.session.PacmanSession",
        "stepper.views.from_game",
    ],
    bot_socket: ["bots.consumer.BotConsumer"],
    for_bot_authors: [
        "bots.views.editing.challenge",
        "bots.views.editing.editor",
        "bots.views.editing.practise",
        "bots.views.editing.project",
        "bots.views.editing.ranked_run",
        "bots.views.editing.sample",
    ],
    after_the_lesson: [
        "assignments.",
        "bots.views.",
        "classroom.",
        "exercises.views.",
        "lab.",
        "lessons.",
        "live.views.recover",  # As another visitor, the browser would have no seat.
    ],
    about("2048"): ["play.twenty48."],
    about("backgammon"): ["play.backgammon.", "coach."],
    about("pacman"): ["play.pacman."],
    about_named_game: [
        "play.boards.views.new",
        "stepper.views.game_trace",
        "bots.views.challenging.page",
        "bots.views.challenging.board",
    ],
}
RULES = {name: rule for rule, names in _ROUTES.items() for name in names}


def name_of(view: Any) -> str:
    name = getattr(view, "__name__", "")
    return f"{view.__module__}.{name}".removeprefix("playground.")


def rule_for(view: Any) -> Rule:
    name = name_of(view)
    covering = [key for key in RULES if key == name or (key[-1] == "." and name.startswith(key))]
    return RULES[max(covering, key=len)] if covering else closed


class Gate(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Any, _positional: Any, arguments: Json
    ) -> HttpResponse | None:
        rule, visitor = rule_for(view), visitor_in_cookies(request.headers.get("Cookie", ""))
        if rule is harmless or visitor is None:
            return None
        try:
            for restriction in restrictions_of(visitor):
                if not rule(Visit(visitor, arguments), restriction):
                    return refusal_response(request, restriction.refusal(), restriction.way_back)
        except Error as error:  # Django shows other middleware only the errors of views.
            if outage := OutagePages(self.get_response).process_exception(request, error):
                return outage
            raise
        return None


async def check_socket(serves: type, socket: Socket) -> None:
    """Raises Refusal."""
    rule, arguments = rule_for(serves), socket.scope["url_route"]["kwargs"]
    visitor = socket.viewer.visitor
    if rule is bot_socket:  # A relay has no cookie.
        visitor = await in_database_thread(_practising_author, arguments["token"])
    if visitor and rule is not harmless:
        await socket_gate.admit(socket, visitor, functools.partial(rule, Visit(visitor, arguments)))


def _practising_author(token: str) -> str | None:
    runs = PracticeRun.objects.filter(token=token)
    authors = runs.values_list("bot__student__visitor", "bot__visitor")
    return next(filter(None, authors.first() or ()), None)

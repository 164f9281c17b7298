import msgspec
from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.core import Json
from games.core.files import decode_text
from games.pacman import MazeError, read_maze
from games.pacman.drawing import rows_of
from games.pacman.layout import picture_of
from games.pacman.maze_files import MAX_MAZE_CHARACTERS, lines_of, own_mazes
from games.pacman.settings import Settings
from playground.common.downloads import attachment
from playground.common.errors import Refusal
from playground.common.languages.text import translated
from playground.live.models import Game
from playground.live.views import new_game_page
from playground.play.pacman.descriptor import DESCRIPTOR, MAZES, TEAM_DESCRIPTIONS, OpponentsForm
from playground.play.pacman.forms import OWN_MAZE, PacmanForm, create_pacman_game
from playground.play.pacman.models import Tuning
from playground.play.pacman.scores import high_scores
from playground.visitors.identity import visitor_id
from playground.visitors.shares import FairRate, Rate

_checks = FairRate("mazes", each=Rate(5, burst=100), together=Rate(15, burst=200))


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    edited = request.GET.get("edit", "")
    return new_game_page(
        request,
        PacmanForm,
        "play/pacman/new.html",
        initial=_choices_of(edited) | request.GET.dict() if edited else None,
        players=_players(),
        teams={name: str(text) for name, text in TEAM_DESCRIPTIONS.items()},
        own_mazes=own_mazes(),
        maze_names=MAZES,
        edited=edited,
    )


@require_POST
def again(request: HttpRequest, game_id: str) -> HttpResponse:
    """A new game like this one, on a secret seed. With `myself`, a person replaces an agent."""
    old = get_object_or_404(Game, id=game_id, kind=DESCRIPTOR.name)
    agent = "" if "myself" in request.POST else old.seats.get().agent
    try:
        with transaction.atomic():
            game = create_pacman_game(visitor_id(request), old.settings, agent, None)
            if agent and (tuning := Tuning.objects.filter(game=old).first()):
                tuning.game = game
                tuning.save()
    except Refusal as refusal:
        messages.error(request, translated(refusal))
        return redirect(old)
    return redirect(game)


@require_safe
@cache_control(private=True, max_age=86400)
def mazes(request: HttpRequest, game_id: str) -> HttpResponse:
    game = get_object_or_404(Game, id=game_id, kind=DESCRIPTOR.name)
    layouts = msgspec.convert(game.settings, Settings).layouts
    pictures = msgspec.json.encode([picture_of(layout) for layout in layouts])
    return HttpResponse(pictures, content_type="application/json")


@require_safe
def download_maze(request: HttpRequest, game_id: str) -> HttpResponse:
    text = _choices_of(game_id)["drawing"] + "\n"
    return attachment(text.encode(), f"maze-{game_id[:6]}.txt", "text/plain; charset=utf-8")


@require_POST
def check_maze(request: HttpRequest) -> HttpResponse:
    """The body is a maze file. The answer holds its text and rows, and its picture or its fault."""
    _checks.admit(visitor_id(request), request.META.get("REMOTE_ADDR", ""))
    text = decode_text(request.body)
    rows = rows_of(lines_of(text)) if len(text) <= MAX_MAZE_CHARACTERS else None
    try:
        found: Json = {"picture": picture_of(read_maze(text))}
    except MazeError as error:
        found = {"error": translated(error), "line": error.line, "column": error.column}
        found["squares"] = error.squares
    return JsonResponse({"text": text, "rows": rows, **found})


@require_safe
@never_cache
def scores_of_game(request: HttpRequest, game_id: str) -> HttpResponse:
    game = get_object_or_404(Game, id=game_id, kind=DESCRIPTOR.name)
    return JsonResponse({"scores": high_scores(game.settings, visitor_id(request))})


@require_safe
def scores(request: HttpRequest) -> HttpResponse:
    form, listed = OpponentsForm(request.GET), []
    if form.is_valid():
        settings = form.settings()
        listed = high_scores(settings, visitor_id(request))
        form = OpponentsForm(initial=settings | {"maze": form.cleaned_data["maze"]})
    return render(request, "play/pacman/scores.html", {"form": form, "scores": listed})


def _choices_of(game_id: str) -> Json:
    """The form's values for a game in a maze of one's own. Raises Http404."""
    game = get_object_or_404(Game, id=game_id, kind=DESCRIPTOR.name)
    if not game.settings["mazes"]:
        raise Http404
    kept = {name: game.settings[name] for name in ("rules", "ghosts")}
    return kept | {"maze": OWN_MAZE, "drawing": game.settings["mazes"][0]}


def _players() -> list[dict[str, str]]:
    descriptions = {
        "": _("With the arrow keys, or by swiping."),
        "mcts": _("Tries thousands of futures before every step."),
        "playout": _("The search's rules of thumb, without the search."),
        "starter": _("Flees, else hunts, else eats."),
        "nearest-pill": _("Eats, and ignores the ghosts."),
        "random": _("Any way but back."),
    }
    titles = {"": _("You")} | DESCRIPTOR.agent_titles()
    return [
        {"name": name, "title": title, "description": descriptions[name]}
        for name, title in titles.items()
    ]

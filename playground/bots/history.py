"""What an author is shown of their bot's past: its versions, its practice, its games in a room."""

import itertools
import statistics
from collections.abc import Iterator

from django.db.models import Q

from games.core import Json
from playground.bots.models import Desk, Run
from playground.bots.tally import Tally, result_for
from playground.classroom.formats import shown_title
from playground.classroom.models import Match
from playground.common.languages.text import from_stored, translated
from playground.live.models import game_url

_ROOM_GAMES_SHOWN = 50


def history(desk: Desk) -> Json:
    """Newest first; static/bots/types.d.ts lists the fields."""
    if not desk.pk:  # A program behind the relay needs no stored desk to play in a room.
        return {"versions": [], "runs": [], "games": _room_games(desk)}
    versions = desk.versions.order_by("-number").values("number", "language", "created")
    runs = desk.runs.order_by("-id").prefetch_related("trials")
    return {"versions": list(versions), "runs": list(map(_run, runs)), "games": _room_games(desk)}


def room_matches(desk: Desk) -> Iterator[tuple[Match, int, Tally]]:
    """Those that the seat's bot has played, newest first, each with its seat and tally."""
    if desk.student_id is None:
        return
    own = Q(first__student=desk.student_id) | Q(second__student=desk.student_id)
    matches = Match.objects.filter(own, activity__game=desk.game)
    for match in matches.select_related("activity", "first").order_by("-id"):
        seat = int(match.first.student_id != desk.student_id)
        if stored := match.tallies.get(str(seat)):
            yield match, seat, Tally.from_stored(stored)


def _run(run: Run) -> Json:
    trials = [trial for trial in run.trials.all() if trial.result]
    games: list[Json] = [
        {"label": str(trial.seed), "url": trial.game_id and game_url(trial.game_id)}
        | (trial.result or {})
        for trial in trials
    ]
    for game in games:
        game["note"] = translated(from_stored(game["note"]))
    mean = statistics.fmean(game["score"] for game in games) if games else None
    about = run.options["about"]
    return {"id": run.id, "source": run.source, "about": about, "mean": mean, "games": games}


def _room_games(desk: Desk) -> list[Json]:
    return [_room_game(*each) for each in itertools.islice(room_matches(desk), _ROOM_GAMES_SHOWN)]


def _room_game(match: Match, seat: int, tally: Tally) -> Json:
    ending = match.result or {}
    result = result_for(seat, ending.get("scores"), ending.get("winner"), tally)
    return {
        "label": shown_title(match.activity),
        "url": match.game_id and game_url(match.game_id),
        **result,
        "note": translated(result["note"]),
    }

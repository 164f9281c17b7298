"""What an author is shown of their bot's past: versions, practice, ladder, and other games."""

import itertools
import statistics
from collections.abc import Iterator

from django.db.models import Q

from games.core import Json
from playground.bots import challenges, ladder
from playground.bots.models import Bot, PracticeRun
from playground.bots.tally import Tally, result_for
from playground.classroom.formats import shown_title
from playground.classroom.models import Match
from playground.common.languages.text import from_stored, translated
from playground.live.models import game_url

_ROOM_GAMES_SHOWN = 50


def history(bot: Bot) -> Json:
    """Newest first; static/bots/types.d.ts lists the fields."""
    versions, runs = [], []
    if bot.pk:  # A program behind the relay needs no stored bot to play in a room.
        versions = list(bot.versions.order_by("-number").values("number", "language", "created"))
        runs = list(bot.runs.order_by("-id").prefetch_related("games"))
    return {
        "versions": versions,
        "runs": list(map(_run, runs)),
        "games": _room_games(bot),
        "ladder": ladder.progress(bot, runs),
        "challenge": challenges.described(bot),
    }


def room_matches(bot: Bot) -> Iterator[tuple[Match, int, Tally]]:
    """Those that the seat's bot has played, newest first, each with its seat and tally."""
    if bot.student_id is None:
        return
    own = Q(first__student=bot.student_id) | Q(second__student=bot.student_id)
    matches = Match.objects.filter(own, activity__game=bot.game)
    for match in matches.select_related("activity", "first").order_by("-id"):
        seat = int(match.first.student_id != bot.student_id)
        if stored := match.tallies.get(str(seat)):
            yield match, seat, Tally.from_stored(stored)


def _run(run: PracticeRun) -> Json:
    games: list[Json] = [
        {"label": str(each.seed), "url": each.game_id and game_url(each.game_id)} | each.result
        for each in run.games.all()
        if each.result
    ]
    for game in games:
        game["note"] = translated(from_stored(game["note"]))
    mean = statistics.fmean(game["score"] for game in games) if games else None
    about = run.options["about"]
    return {"id": run.id, "source": run.source, "about": about, "mean": mean, "games": games}


def _room_games(bot: Bot) -> list[Json]:
    return [_room_game(*each) for each in itertools.islice(room_matches(bot), _ROOM_GAMES_SHOWN)]


def _room_game(match: Match, seat: int, tally: Tally) -> Json:
    ending = match.result or {}
    result = result_for(seat, ending.get("scores"), ending.get("winner"), tally)
    return {
        "label": shown_title(match.activity),
        "url": match.game_id and game_url(match.game_id),
        **result,
        "note": translated(result["note"]),
    }

"""Scores the forfeits that were stored unscored, and marks 2048 games without moves."""

import json
import zlib
from typing import Any

from django.db import migrations

from games.core import Entry, InputError, get_game
from games.core.record import Forfeit, final_outcome
from games.core.replay import last_state


def name_the_hosts_endings(apps: Any, schema_editor: Any) -> None:
    """A game that the host ended was stored as a loss. Only its room's result knew better."""
    bouts = apps.get_model("classroom", "Bout").objects.using(schema_editor.connection.alias)
    games = apps.get_model("live", "Game").objects.using(schema_editor.connection.alias)
    ended = bouts.filter(game__forfeit__isnull=False, result__isnull=False)
    rows = ended.values_list("game_id", "game__forfeit", "game__scores", "game__clock", "result")
    for game_id, forfeit, scores, clock, result in list(rows):
        seat, reason = forfeit["seat"], forfeit["reason"]
        if len(scores) != 2:
            continue
        is_awarded = result.get("forfeit") == "host"
        has_time = not clock or clock["remaining"][seat] > 0
        if reason == "time" and has_time and (is_awarded or result["winner"] is None):
            reason = "stopped"
        elif reason == "left" and is_awarded and result["winner"] != seat:
            reason = "awarded"
        games.filter(id=game_id).update(forfeit={"seat": seat, "reason": reason})


def score_forfeits(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("live", "Game").objects.using(schema_editor.connection.alias)
    reviews = apps.get_model("coach", "Review").objects.using(schema_editor.connection.alias)
    for game in games.filter(forfeit__isnull=False).exclude(kind__in=["2048", "pacman"]).iterator():
        if len(game.scores) == 2 and (scores := _forfeit_scores(game)):
            games.filter(id=game.id).update(scores=scores)
            for review_id, report in reviews.filter(game_id=game.id).values_list("id", "report"):
                report = _with_final_score(report, scores)
                reviews.filter(id=review_id).update(score=scores, report=report)


def mark_stuck_games(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("live", "Game").objects.using(schema_editor.connection.alias)
    for game in games.filter(kind="2048", status="playing").iterator():
        could_be_full = game.seq >= game.settings["size"] ** 2
        state = _last_state(game) if could_be_full else None
        if state and get_game(game.kind, game.rules_version).legal_actions(state) == ["end"]:
            games.filter(id=game.id).update(stuck=True)


def _forfeit_scores(game: Any) -> list[int] | None:
    """Only money backgammon is replayed: other rules would keep the start waiting to compile."""
    forfeit, scores = Forfeit(**game.forfeit), list(game.scores)
    if (winner := forfeit.winner(2)) is None:
        return scores
    if game.kind != "backgammon":
        return scores if any(scores) else [1 - winner, winner]
    if game.settings["length"]:
        scores[winner] = game.settings["length"]
        return scores
    state = _last_state(game)
    outcome = state and final_outcome(get_game(game.kind, game.rules_version), state, forfeit)
    return list(outcome.scores) if outcome else None


def _last_state(game: Any) -> Any:
    """None for a damaged log, which must not keep the site from starting."""
    chunks = game.chunks.filter(after__lt=game.seq).order_by("after")
    log = [Entry(*each) for entries in chunks.values_list("entries", flat=True) for each in entries]
    try:
        return last_state(get_game(game.kind, game.rules_version), game.settings, log)
    except InputError:
        return None


def _with_final_score(packed: bytes, scores: list[int]) -> bytes:
    if not packed:
        return b""
    report = json.loads(zlib.decompress(packed))
    last = report["games"][-1]
    last["points"] = scores[last["winner"]] - last["score_before"][last["winner"]]
    return zlib.compress(json.dumps(report | {"final_score": scores}).encode())


class Migration(migrations.Migration):
    dependencies = [
        ("classroom", "0001_initial"),
        ("coach", "0001_initial"),
        ("live", "0003_game_stuck"),
    ]
    operations = [
        migrations.RunPython(name_the_hosts_endings),
        migrations.RunPython(score_forfeits),
        migrations.RunPython(mark_stuck_games),
    ]

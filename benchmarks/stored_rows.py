"""Fills an empty site for benchmarks/stored_games.py: one block of rows, copied under new keys.

A block has 100 visitors and 1,000 games of backgammon, 2048 and Pac-Man, each with its seats and 40
steps in 8 chunks. Two rooms of 30 played 300 of them, and every other backgammon game has a review.
"""

import os
import random
import sys
from typing import Any

BLOCK = 1000
CODES = {"teacher": "TEACHER00000", "student": "STDENT000000"}
"""The recovery codes of the two who ask."""
GAMES = {"backgammon": "a" * 20, "2048": "b" * 20, "pacman": "c" * 20}
"""One of the teacher's of each kind."""
ROOM = "d" * 20

_STEPS, _CHUNK = 40, 5
_VISITORS, _SEATS, _ACTIVITIES = 100, 30, 5
_KEYS_A_BLOCK = 100_000
_ARCADE = {"rules": "arcade", "ghosts": "ms", "mazes": [], "first_maze": 0}


def write_block() -> None:
    from playground.classroom.activities import ActivityForm
    from playground.classroom.models import Phase, Room, SeatStatus
    from playground.common.ids import new_code, new_id
    from playground.visitors.models import Visitor

    chance, samples = random.Random(0), {kind: _sample(kind) for kind in GAMES}
    codes = [*CODES.values(), *(new_code(12) for _ in range(_VISITORS - len(CODES)))]
    visitors = [Visitor.objects.create(id=new_id(), recovery_code=code).id for code in codes]
    for number, room in enumerate([Room.objects.create(id=ROOM), Room.objects.create()]):
        host, *members = visitors[number * (_SEATS + 1) :][: _SEATS + 1]
        room.hosts.add(Visitor.objects.get(id=host))
        students = [
            room.students.create(visitor_id=each, name=f"Student {at}", status=SeatStatus.SEATED)
            for at, each in enumerate(members)
        ]
        terms = {"format": "free", "game": "2048", "ranked": False, "phase": Phase.CLOSED}
        options = ActivityForm.filled(room, "free", "2048", {}).options
        for _ in range(_ACTIVITIES):
            activity = room.activities.create(title="Race", options=options, seed="1", **terms)
            for student in students:
                game = _store("2048", samples, str(student.visitor_id), chance, room_id=room.id)
                result = {"scores": game.scores, "winner": None, "forfeit": "time", "at": 0}
                entrant = activity.entrants.create(student=student)
                activity.matches.create(first=entrant, game=game, result=result)
    for kind, game_id in GAMES.items():
        _store(kind, samples, visitors[0], chance, id=game_id)
    for number in range(BLOCK - 2 * _SEATS * _ACTIVITIES - len(GAMES)):
        kind = list(GAMES)[number % len(GAMES)]
        game = _store(kind, samples, visitors[number % _VISITORS], chance, is_over=number % 7 > 0)
        if kind == "backgammon" and number % 2 and game.forfeit:
            _review(game)


def _sample(kind: str) -> tuple[Any, Any, list[Any]]:
    """The settings, seed and log of a game's beginning."""
    from games.core import Entry, Seed, get_game, resolve_chance

    seed = Seed.from_text("stored games")
    if kind == "pacman":
        return _ARCADE, seed, [Entry(0, f"{'WE'[step % 2]}1") for step in range(_STEPS)]
    rules = get_game(kind)
    settings = rules.settings({})
    state, log = resolve_chance(rules, rules.start(settings), seed)
    while len(log) < _STEPS:
        action = rules.legal_actions(state)[0]
        log.append(Entry(rules.actor(state), action))
        state, drawn = resolve_chance(rules, rules.apply(state, action), seed)
        log += drawn
    return settings, seed, log[:_STEPS]


def _store(
    kind: str, samples: Any, host: str, chance: random.Random, is_over: bool = True, **fields: Any
) -> Any:
    from playground.live.creation import store_game
    from playground.live.models import LogChunk, Status
    from playground.live.state import Player
    from playground.play.pacman.scores import enter_score

    settings, seed, log = samples[kind]
    players = [Player(host, name="Player"), *[Player(agent="expert")] * (kind == "backgammon")]
    game = store_game(kind, settings, host, players, seed, seq=_STEPS, **fields)
    game.scores[0] = 1 if kind == "backgammon" else 10 * chance.randrange(1, 2000)
    if is_over:
        game.status, game.forfeit = Status.FINISHED, {"seat": 0, "reason": "left"}
    game.save()
    LogChunk.objects.bulk_create(
        LogChunk(game=game, after=after, entries=log[after : after + _CHUNK])
        for after in range(0, _STEPS, _CHUNK)
    )
    if kind == "pacman":
        enter_score(game.id)
    return game


def _review(game: Any) -> None:
    import msgspec

    from agents.backgammon.review.ratings import Rating

    review = game.reviews.create(
        owner_id=game.host_id,
        fingerprint=game.id,
        players=["Player", "Expert"],
        length=1,
        score=[0, 1],
        played=game.updated,
        seat=0,
        report=bytes(2000),
        ratings=msgspec.to_builtins([Rating(), Rating()]),
    )
    score = {"away": 1, "their_away": 1, "crawford": False}
    for moment in range(3):
        review.mistakes.create(moment=moment, seat=0, kind="race", loss=0.2, **score)
    review.tallies.create(seat=0, kind="race", decisions=20, lost=0.6)


def copy_block(blocks: int) -> None:
    """In SQL, since the ORM would take minutes."""
    from django.apps import apps
    from django.core.management.color import no_style
    from django.db import connection

    quote = connection.ops.quote_name
    numbers = ", ".join(f"({number}, '-{number:02x}')" for number in range(1, blocks))
    names = ("live", "classroom", "coach", "pacman")
    models = [
        model
        for name in names
        for model in apps.get_app_config(name).get_models(include_auto_created=True)
    ]
    with connection.cursor() as cursor:
        for model in models:
            table, fields = quote(model._meta.db_table), model._meta.concrete_fields
            columns = ", ".join(quote(field.column) for field in fields)
            copies = ", ".join(_copied(field, quote(field.column)) for field in fields)
            cursor.execute(
                f"INSERT INTO {table} ({columns}) WITH copies(block, mark) AS (VALUES {numbers}) "
                f"SELECT {copies} FROM {table}, copies"
            )
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _copied(field: Any, column: str) -> str:
    from django.db.models import CharField

    key = field
    while key.is_relation:
        key = key.target_field
    column = f"{field.model._meta.db_table}.{column}"
    if field.name == "room_id":
        return f"CASE {column} WHEN '' THEN '' ELSE {column} || mark END"
    if not key.unique:
        return column
    if isinstance(key, CharField):
        return f"substr({column}, 1, {(key.max_length or 0) - 3}) || mark"
    return f"{column} + block * {_KEYS_A_BLOCK}"


def main(games: int) -> None:
    import django
    from django.core.management import call_command
    from django.db import connection, transaction

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "playground.server.settings")
    django.setup()
    from playground.live.models import Game

    call_command("migrate", verbosity=0)
    if Game.objects.exists():
        sys.exit("This site has games already.")
    with transaction.atomic():
        write_block()
        if games > BLOCK:
            copy_block(games // BLOCK)
    assert Game.objects.count() == games
    if connection.vendor == "postgresql":  # As its autovacuum would have done while they came.
        connection.cursor().execute("VACUUM ANALYZE")


if __name__ == "__main__":
    main(int(sys.argv[1]))

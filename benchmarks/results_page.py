"""The results pages of a room of 150 seats, with 200 closed activities against 20.

    python -m benchmarks.results_page

Both rooms are on one server, and take each request in turn.
"""

import contextlib
import os
import random
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.stored_games import processor_seconds
from tests.support.client import Visitor
from tests.support.server import ROOT, Server

SIZES = (20, 200)
_SEATS, _ROUNDS = 150, 21
_CODES = {"Host": "TEACHER00000", "Student": "STDENT000000"}


def room_id(activities: int) -> str:
    return f"{activities:020}"


def fill() -> None:
    """Each activity is Same tiles, played by everyone and closed as a room closes it."""
    from django.db import transaction

    from playground.classroom import activities
    from playground.classroom.models import Entrant, Match, Room, SeatStatus
    from playground.classroom.state import ActivityState, read_room
    from playground.common.ids import new_id
    from playground.live.models import Game
    from playground.visitors.models import Visitor

    chance = random.Random(0)
    host, own = (Visitor.objects.create(id=new_id(), recovery_code=key) for key in _CODES.values())
    others = Visitor.objects.create(id=new_id(), recovery_code="")
    game = {"kind": "2048", "rules_version": 1, "settings": {}, "seed": "1", "status": "finished"}
    for size in SIZES:
        with transaction.atomic():
            room = Room.objects.create(id=room_id(size))
            room.hosts.add(host)
            for at in range(_SEATS):
                seat = {"visitor": None if at else own, "status": SeatStatus.SEATED}
                room.students.create(name=f"Student {at}", **seat)
            room_state = read_room(room.id)
            options = activities.ActivityForm.filled(room, "same", "2048", {}).options
            terms = {"format": "same", "game": "2048", "options": options, "ranked": True}
            for _ in range(size):
                activity = room.activities.create(title="Same tiles", seed="1", **terms)
                entrants = [Entrant(activity=activity, student_id=at) for at in room_state.students]
                games = [Game(host=others, room_id=room.id, **game) for _ in entrants]
                Entrant.objects.bulk_create(entrants)
                Game.objects.bulk_create(games)
                result = {"winner": None, "forfeit": None, "played_out": True}
                Match.objects.bulk_create(
                    Match(
                        activity=activity,
                        first=entrant,
                        game=played,
                        result=result | {"scores": [chance.randrange(4, 20_000)]},
                    )
                    for entrant, played in zip(entrants, games, strict=True)
                )
                activities.close(room_state, ActivityState(activity, room_state.students))


def measure(server: Server, role: str) -> None:
    with contextlib.closing(Visitor(server.url)) as visitor:
        assert visitor.post("/games/recover", {"code": _CODES[role]}).status == 200
        taken: dict[int, list[float]] = {size: [] for size in SIZES}
        lengths = {}
        for _ in range(_ROUNDS):
            for size in SIZES:
                used = processor_seconds(server)
                page = visitor.get(f"/class/{room_id(size)}/results")
                taken[size].append(processor_seconds(server) - used)
                assert page.status == 200 and f"<h2>{size}. " in page.text
                lengths[size] = len(page.body)
    few, many = (1000 * statistics.median(taken[size]) for size in SIZES)
    print(f"{role:8}{few:9.1f}{many:9.1f}{many / few:7.2f}{lengths[SIZES[1]] / 1000:9.0f}")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder)).start()
        try:
            command = [sys.executable, "-m", "benchmarks.results_page", "fill"]
            subprocess.run(command, env=server.env, cwd=ROOT, check=True)
            print(f"Median processor time, ms\n{'':8}{SIZES[0]:9}{SIZES[1]:9}  ratio       kB")
            for role in _CODES:
                measure(server, role)
        finally:
            server.kill()


if __name__ == "__main__":
    if sys.argv[1:] == ["fill"]:
        import django

        os.environ["DJANGO_SETTINGS_MODULE"] = "playground.server.settings"
        django.setup()
        fill()
    else:
        main()

import importlib
from datetime import timedelta

import pytest
from django.apps import apps
from django.utils import timezone

from playground.bots.models import Bot, PracticeGame, PracticeRun
from playground.classroom.models import Plan, Room, Student
from playground.exercises.models import Work
from playground.lab.models import Run as LabRun
from playground.live.models import Game, Seat
from playground.ops import usage
from playground.ops.retention import clean_up
from playground.visitors.identity import remember, visitor_in_cookies
from playground.visitors.models import Visitor

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _keep_a_month(settings):
    settings.KEEP_DAYS = 30


def in_days(days):
    return timezone.now() + timedelta(days)


def visitor(name):
    remember(name)
    return Visitor.objects.get(id=name)


def game(*players, status="finished", **fields):
    stored = Game.objects.create(
        kind="2048", rules_version=1, settings={}, host=visitor(players[0]), status=status, **fields
    )
    for number, name in enumerate(players):
        Seat.objects.create(game=stored, number=number, visitor=visitor(name), name=name)
    return stored


@pytest.fixture
def room():
    room = Room.objects.create()
    room.hosts.add(visitor("teacher"))
    student = Student.objects.create(room=room, visitor=visitor("ada"), name="Ada")
    Bot.objects.create(student=student, game="2048")
    Work.objects.create(student=student, exercise="minimax")
    LabRun.objects.create(student=student, learner="cartpole", values={}, seed=1)
    game("ada", room_id=room.id)
    return room


def left():
    return set(Visitor.objects.values_list("id", flat=True))


def come_back(name, day):
    usage._visitors.add(name)
    usage.save_notes(in_days(day))


def test_an_idle_room_goes_with_everything_of_its_students(room):
    assert clean_up(in_days(29)) == (0, 0, 0)
    assert clean_up(in_days(31)) == (1, 2, 0)
    for model in (Room, Student, Bot, Work, LabRun, Game, Seat, Visitor):
        assert not model.objects.exists()


def test_without_the_setting_only_forgotten_games_go(room, settings):
    settings.KEEP_DAYS = None
    finished, _forgotten = game("ben"), game("ben", status="playing")
    assert clean_up(in_days(4000)) == (0, 0, 1)
    assert Game.objects.filter(room_id="").get() == finished
    assert left() == {"teacher", "ada", "ben"}


@pytest.mark.parametrize(
    ("model", "column"),
    [(Game, "updated"), (Bot, "updated"), (Work, "updated"), (LabRun, "created"), (None, None)],
)
def test_any_use_keeps_a_room_and_its_people(room, model, column):
    if model:
        model.objects.update(**{column: in_days(20)})
    else:
        usage._rooms.add(room.id)
        usage.save_notes(in_days(20))
    assert clean_up(in_days(49)) == (0, 0, 0)
    assert clean_up(in_days(51)) == (1, 2, 0)


def test_a_live_room_keeps_the_games_that_stand_ins_hold(room):
    run = PracticeRun.objects.create(bot=Bot.objects.get(), options={})
    PracticeGame.objects.create(run=run, game=game("vacant-1"), seed=1)
    game(f"agents-{room.id}", room_id=room.id)
    Bot.objects.update(updated=in_days(20))
    assert clean_up(in_days(40)) == (0, 0, 0)
    assert Game.objects.count() == 3


def test_a_visit_keeps_a_visitors_old_games(client, settings):
    client.get("/")
    name = visitor_in_cookies(
        f"{settings.VISITOR_COOKIE_NAME}={next(iter(client.cookies.values())).value}"
    )
    kept, _gone = game(name), game("ben")
    client.get("/privacy/")
    usage.save_notes(in_days(20))
    assert clean_up(in_days(40)) == (0, 1, 0)
    assert Game.objects.get() == kept


@pytest.mark.parametrize("players", [("ada", "ben"), ("ben", "ada")])
def test_a_game_stays_while_one_player_does(players):
    shared, _own = game(*players), game("ben")
    Bot.objects.create(visitor_id="ben", game="2048")
    Plan.objects.create(owner_id="ben", fields={})
    come_back("ada", 20)
    clean_up(in_days(40))
    assert Game.objects.get() == shared
    assert shared.seats.count() == 2
    assert not Bot.objects.exists()
    assert not Plan.objects.exists()
    assert clean_up(in_days(60)) == (0, 2, 0)


def test_after_an_upgrade_old_data_counts_from_then(room):
    for model, column in [(Room, "created"), (Visitor, "created"), (LabRun, "created")]:
        model.objects.update(**{column: in_days(-900)})
    game("ben")
    for model, column in [(Visitor, "created"), (Game, "updated"), (Bot, "updated")]:
        model.objects.update(**{column: in_days(-900)})
    migration = importlib.import_module("playground.ops.migrations.0002_start_the_clocks")
    migration.start_the_clocks(apps, None)
    assert clean_up(in_days(29)) == (0, 0, 0)
    assert clean_up(in_days(31)) == (1, 3, 0)


def test_the_command_counts_and_then_deletes(command):
    Room.objects.create()
    Room.objects.update(created=in_days(-31))
    fresh = Room.objects.create()
    assert "Idle rooms: 1." in command("clean-up", "--dry-run")
    assert "Deleted rooms: 1." in command("clean-up")
    assert Room.objects.get() == fresh

"""Every kind of page, set up without a browser. Each is ready once its selector is visible."""

from typing import NamedTuple

from tests.support.assignments import assign, check, path_of, students_page
from tests.support.bots import Editor
from tests.support.classroom import Host, Student, slide, take_turns
from tests.support.client import Visitor
from tests.support.coach import OPENING, reviewed, upload
from tests.support.lab import start_run
from tests.support.matches import BLUNDERS


class Stop(NamedTuple):
    visitor: Visitor
    path: str
    ready: str = "h1"


def games(new_visitor):
    player = new_visitor()
    path = player.new_game(mode="agent", level="beginner", length=3, seed=2)
    take_turns(player.open(path), 1)
    yield Stop(player, path, "#game[data-showing=present]")
    yield Stop(player, player.new_game(mode="friend", length=3), "#invite input")
    for game in ("checkers", "hex"):
        yield Stop(player, player.new_game(f"boards/{game}", mode="local"), "#board[data-offer]")
    path = player.new_game("2048", seed="tour")
    slide(player.open(path), 6)
    yield Stop(player, path, "#game[data-seq]")
    path = player.new_show("corner", "random", seed="tour")
    player.open(path).command("pause")
    yield Stop(player, path, ".t48-tile")
    yield Stop(player, player.new_game("pacman"), "#board[data-tick]")
    yield Stop(player, "/2048/advice", "#follow:enabled")
    yield Stop(player, "/", "#backgammon-demo .bg-arrow")
    for path in (
        "/play/",
        "/bots/",
        "/help/",
        "/help/classroom/",
        "/games/",
        "/backgammon/new",
        "/backgammon/history",
        "/backgammon/learn",
        "/boards/go/new",
        "/2048/watch",
        "/pacman/new",
        "/pacman/scores",
        "/privacy/",
        "/no-such-page",
    ):
        yield Stop(player, path)


def studies(new_visitor):
    learner = new_visitor()
    upload(learner, BLUNDERS, "Zoë")
    review = "/coach/reviews/" + learner.get("/coach/").text.split("/coach/reviews/")[1]
    review = "/".join(review.split("/")[:4]) + "/"
    run = start_run(learner, "/lab/learners/ase-ace/", trials=10)
    yield Stop(learner, f"/coach/board?id={OPENING}", "#board .bg-checker")
    yield Stop(learner, "/bots/2048/", ".ace_content")
    yield Stop(learner, "/exercises/")
    Editor(learner, "/exercises/minimax/").save("// In JavaScript, so that no Python is loaded.")
    yield Stop(learner, "/exercises/minimax/", ".ace_content")
    yield Stop(learner, "/stepper/?algorithm=alpha-beta&step=5&ask=true", ".stepper-node")
    yield Stop(learner, "/lab/matrix/", "#portrait .mx-knob")
    yield Stop(learner, "/lab/matchbox/", ".matchbox-boxes svg")
    yield Stop(learner, "/lab/maze/", ".maze-squares")
    yield Stop(learner, "/lab/learners/td-gammon/")
    yield Stop(learner, run, "#run[data-state=done] .pole-boxes")
    yield Stop(learner, f"/lab/learners/ase-ace/lesson?run={run.split('/')[-2]}")
    yield Stop(learner, "/lab/")
    reviewed(learner, review)
    yield Stop(learner, review, ".ratings")
    yield Stop(learner, "/coach/practice", "#board .bg-checker")
    yield Stop(learner, "/coach/errors?since=2026-01-01")
    yield Stop(learner, "/coach/")


def lesson(new_visitor):
    host = Host(new_visitor())
    teacher, room = host.visitor, host.path
    ada, _bob = (Student(new_visitor(), host, name) for name in ("Ada", "Bob"))
    yield Stop(new_visitor(), "/join")
    yield Stop(new_visitor(), room)
    yield Stop(teacher, room + "host/", "#arrivals li")
    host.command("start", {"format": "poll", "game": "2048", "announces": True})
    yield Stop(teacher, room + "host/", ".cls-opening")
    yield Stop(ada.visitor, room, ".cls-opening")
    host.command("begin")
    yield Stop(ada.visitor, room, ".cls-question .t48-tile")
    host.end()
    host.start("tournament", "backgammon")
    yield Stop(teacher, room + "wall/", ".cls-tile")
    host.end()
    yield Stop(teacher, room + "host/", ".cls-card-scene")
    yield Stop(ada.visitor, room, "#standings tr")
    yield Stop(ada.visitor, room + "results")
    season = host.submit_plan("season", "2048", games=2, size=2).url.removeprefix(teacher.url)
    yield Stop(teacher, season)
    yield Stop(ada.visitor, season)
    for path in ("results", "gradebook", "ids", "roster", "cards", "plan/shootout/2048"):
        yield Stop(teacher, room + path)
    assign(host)
    check(ada, "swapped")
    yield Stop(teacher, path_of(host), "#grid td")
    yield Stop(teacher, path_of(host) + "assign")
    yield Stop(teacher, students_page(host, ada.me["name"]))
    yield Stop(ada.visitor, room, ".asg-list")
    yield Stop(teacher, "/class/")
    yield Stop(teacher, f"/lab{room}")


TOURS = [games, studies, lesson]

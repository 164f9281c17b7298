"""Every scene of every format on a small projector, with 30 students, in both languages."""

import pytest
from playwright.sync_api import expect

from tests.browser.legibility import assert_legible
from tests.browser.test_wall import NAMES, SIMILAR_NAMES, award_round, open_console
from tests.support.classroom import Host, Student, slide, take_turns
from tests.support.client import any_backgammon_action
from tests.support.lab import start_run

pytestmark = pytest.mark.browser

CLASS = NAMES[:20] + SIMILAR_NAMES


class Show:
    """A room, with its wall open in English and in German."""

    def __init__(self, server, visit, visitors):
        self.host = Host(visitors(server))
        self.students = [Student(visitors(server), self.host, name) for name in CLASS]
        self.walls = [open_console(visit, server, self.host, locale=each) for each in ("en", "de")]

    def check(self, scene, names=()):
        for wall in self.walls:
            expect(wall.locator(scene).first).to_be_visible()
            assert_legible(wall, names)

    def open(self, name, game, **options):
        answer = self.host.submit_plan(name, game, query="?announce", **options)
        assert answer.status == 200, answer.text
        self.check(".cls-opening")
        self.host.tab.until(
            lambda frame: frame["opening"] and (frame["activity"] or {}).get("phase") != "closing"
        )
        self.host.command("begin")

    def game_of(self, student):
        current = self.host.activity()["id"]
        student.activity(lambda activity: activity["id"] == current and activity["plays"])
        return student.open_game()

    def check_standings(self, names=CLASS):
        self.host.command("standings", True)
        self.check(".cls-lane:is(div)", names)
        self.host.command("standings", False)

    def close(self):
        self.host.end()
        self.check(".cls-podium")
        self.check_standings()


def welcome_and_races(show):
    host = show.host
    show.check("#arrivals li", CLASS)
    show.open("same", "2048")
    for moves, student in enumerate(show.students[-8:], start=1):
        slide(show.game_of(student), 3 * moves)
    show.check(".cls-lane :text('24')", CLASS)
    host.command("boards", True)
    show.check(".cls-tile .t48-grid", CLASS)
    host.command("enlarge", {"bout": host.activity()["tiles"][-4]["bout"], "advises": True})
    host.command("pause", True)
    show.check(".cls-options")
    show.close()

    show.open("same", "backgammon")
    take_turns(show.game_of(show.students[-1]), 2)
    show.check("button.cls-lane", CLASS)
    show.check_standings()


def free_play(show):
    show.open("free", "2048")
    slide(show.game_of(show.students[-4]), 8)
    show.check(".cls-tile .t48-grid", CLASS)
    show.close()


def tournament(show):
    host = show.host
    show.open("tournament", "othello", rounds=2)
    show.check(".cls-tile .clock", CLASS)
    award_round(host)
    show.check(".cls-lane", CLASS)
    host.command("next")
    award_round(host)
    show.check(".cls-tile.done", CLASS)
    show.close()


def your_move(show):
    show.open("poll", "backgammon")
    for at, student in enumerate(show.students):
        question = student.activity(lambda activity: activity.get("question"))["question"]
        action = any_backgammon_action(question) if at % 4 else "move 8/5 6/5"
        student.tab.command("vote", {"question": 0, "action": action})
    show.check(".cls-turnout")
    show.host.command("reveal")
    show.check(".cls-options")
    show.close()


def shoot_out(show):
    host = show.host
    show.open("shootout", "2048", heats="5x5\n3x3", tile=32, least=0)
    show.check("#scene .cls-arrivals li", CLASS)
    host.command("next")
    for student in show.students[-5:-2]:
        slide(show.game_of(student), 500)  # Until the tile is there, whatever the luck.
    show.check(".cls-tile.done", CLASS)
    host.command("stop")
    show.check(".cls-podium")
    expect(show.walls[0].locator(".cls-podium [data-place='1']")).to_contain_text("Moves to 32: ")
    show.close()


def places_in(featured):
    return sum(bool(row["place"]) for row in featured.get("standings", {}).get("rows", ()))


def lab(show):
    host, page = show.host, "/lab" + show.host.path
    host.visitor.post(page + "steer?announce", {"learner": "ase-ace", "runs_each": 2})
    show.check(".cls-opening")
    host.command("begin")
    for student in show.students[-4:-2]:
        start_run(student.visitor, page, learner="ase-ace")
    host.tab.until(lambda frame: places_in(frame["featured"] or {}) == 2)
    show.check(".cls-curve", CLASS[-4:-2])
    host.command("finish")
    show.check(".cls-podium")


def season(show):
    show.host.submit_plan("season", "2048", games=2, size=3)
    (aside,) = show.host.tab.until(lambda frame: frame["room"]["asides"])["room"]["asides"]
    show.host.command("feature", aside["feature"])
    show.check(".cls-lane")
    show.host.visitor.post(aside["url"], {"do": "end"})
    show.check(".cls-card-scene")


PARTS = [welcome_and_races, free_play, tournament, your_move, shoot_out, lab, season]


def test_the_back_row_can_read_every_scene(server, visit, visitors):
    show = Show(server, visit, visitors)
    for part in PARTS:
        part(show)

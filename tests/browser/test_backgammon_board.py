"""The board alone, on positions that a game would take long to reach."""

import pytest
from playwright.sync_api import expect

from games.backgammon import BACKGAMMON, Phase, Rules, State
from playground.play.backgammon.descriptor import Backgammon
from tests.browser.backgammon import BackgammonPage
from tests.support.backgammon import side

pytestmark = pytest.mark.browser

MOUNT = """async ([view, legal, options]) => {
  const { mount } = await import("/static/play/backgammon/board.js");
  const host = Object.assign(document.createElement("div"), { id: "game" });
  Object.assign(host.style, { position: "fixed", inset: 0 });
  host.dataset.showing = "present";
  document.querySelector("#game")?.remove();
  document.body.append(host);
  window.sent = [];
  const board = mount(host, (action) => sent.push(action));
  board.configure({ tempo: 0, ...options });
  board.show(view);
  board.offer(legal);
}"""
START = {24: 2, 13: 5, 8: 3, 6: 5}


class Board(BackgammonPage):
    def set_up(self, own, other, dice, turn=0, **options):
        sides = (side(other), side(own)) if turn else (side(own), side(other))
        self.state = State(Rules(), Phase.MOVE, sides, turn, dice, game_number=1)
        shown = [BACKGAMMON.view(self.state), Backgammon().legal(self.state), options]
        self.page.evaluate(MOUNT, shown)

    def settled(self):
        pass

    def played(self):
        """The one action sent, as the rules read it."""
        (action,) = self.page.wait_for_function("() => sent.length && sent").json_value()
        return Backgammon().label(action, BACKGAMMON.apply(self.state, action))

    def done(self):
        self.button("Done").click()
        return self.played()


@pytest.fixture(scope="module")
def board(visit_once, server):
    page = visit_once(f"{server.url}/games/")
    page.add_style_tag(url="/static/play/backgammon/board.css")
    return Board(page)


def test_a_tap_plays_the_higher_die_until_the_dice_are_swapped(board):
    board.set_up(START, START, (1, 3))
    board.tap(8)
    assert 5 in board.checkers(0)
    board.button("Undo").click()
    board.page.locator(".bg-dice").click()
    assert board.dice == [1, 3]
    board.tap(8, 13)
    board.page.locator(".bg-dice").click()
    assert board.played() == "13/10 8/7"


def test_undo_still_works_once_both_dice_are_used(board):
    board.set_up(START, START, (3, 1))
    start = board.checkers(0)
    board.tap(8)
    expect(board.button("Done")).to_be_disabled()
    board.tap(6)
    board.button("Undo").dblclick()
    assert board.checkers(0) == start
    board.tap(5)
    assert board.done() == "8/5 6/5"


@pytest.mark.parametrize("view", [{}, {"mirrored": True}, {"seat": 1}])
def test_one_drag_uses_both_dice_round_a_blocked_point(board, view):
    board.set_up(START, START, (6, 5), **view)
    start = board.checkers(0)
    board.page.mouse.move(*board.spot(24))
    assert board.targets == [13, 18]
    board.drag(24, 19)
    assert board.checkers(0) == start
    board.drag(24, 13)
    assert board.done() == "24/13"


def test_one_drag_uses_all_four_of_a_double(board):
    board.set_up(START, START, (2, 2), turn=1)
    board.drag(24, 16, seat=1)
    assert board.done() == "24/16"


@pytest.mark.parametrize(("way", "play"), [("Hit on 22", "24/22*/18"), ("Via 20", "24/18")])
def test_a_drag_that_may_hit_on_the_way_asks(board, way, play):
    board.set_up(START, {24: 2, 13: 5, 8: 3, 6: 4, 3: 1}, (4, 2))
    board.drag(24, 18)
    board.button(way).click()
    assert board.checkers(1).count(25) == play.count("*")
    assert board.done() == play


@pytest.mark.parametrize(
    ("drags", "play"), [([(5, 1), (2, 0)], "5/1 2/off"), ([(5, 3), (3, 0)], "5/off")]
)
def test_bearing_off_in_either_order(board, drags, play):
    board.set_up({5: 1, 2: 1}, {6: 2}, (4, 2))
    board.play(*drags)
    assert board.played() == play


def test_a_checker_on_the_bar_must_enter_first(board):
    board.set_up({25: 1, 13: 5}, START, (6, 2))
    board.tap(13)
    expect(board.button("Undo")).to_be_hidden()
    assert [board.click_next(), board.click_next()] == ["checker", "checker"]
    assert board.done() == "bar/23 13/7"


def test_a_roll_that_cannot_be_played_passes_by_itself(board):
    board.set_up({25: 1}, START, (6, 6))
    assert board.played() == ""


def test_forced_moves_are_played_on_request_and_only_those(board):
    board.set_up({13: 1}, {6: 2}, (6, 2), autoForced=True)
    assert board.played() == "13/5"
    board.set_up({13: 1, 12: 1}, {6: 2}, (6, 2), autoForced=True)
    board.offered("move")


def test_bearing_off_is_automatic_on_request_once_contact_is_over(board):
    board.set_up({6: 2, 5: 2, 2: 2}, {6: 2}, (5, 2), autoBearOff=True)
    assert board.played() == "5/off 2/off"
    board.set_up({6: 2, 5: 2, 2: 2}, {24: 1}, (5, 2), autoBearOff=True)
    board.offered("move")

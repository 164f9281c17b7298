"""Checkers in Chromium: against the agent, against a friend, and in a class."""

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import click, open_tab, press
from tests.browser.pages import (
    PAGE_BUDGET_BYTES,
    become,
    overflows_sideways,
    start_unseen,
)
from tests.support.classroom import Host, Student

pytestmark = pytest.mark.browser


def centre(page, square):
    box = page.locator(f"#board .ck-dark[data-square='{square}']").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def move(page, *squares):
    page.wait_for_selector("#board[data-offer]")
    for square in squares:
        page.mouse.click(*centre(page, square))


def piece(page, square):
    return page.locator(f"#board [data-piece='{square}']")


def test_a_game_against_the_agent_with_a_hint_and_a_replay(server, visit, transferred):
    page = visit(f"{server.url}/boards/checkers/new", "phone")
    page.check("[name=level][value=beginner]")
    click(page, "Start the game")
    page.wait_for_selector("#board[data-offer]")
    for square in (11, 15):
        page.touchscreen.tap(*centre(page, square))
    expect(page.get_by_role("heading", name="What Beginner weighed")).to_be_visible()
    assert transferred(page) < PAGE_BUDGET_BYTES
    assert not overflows_sideways(page)

    click(page, "Hint")
    click(page, "Play it")
    expect(page.locator("#game")).to_have_attribute("data-seq", "4")
    click(page, "Resign")
    click(page, "Give up the game")
    expect(page.locator("#result")).to_contain_text("You resigned")
    click(page, "Replay")
    expect(piece(page, 15)).to_have_class("ck-piece ck-b")
    expect(page.locator(".candidates")).to_contain_text("played")
    click(page, "Previous step")
    expect(piece(page, 15)).to_have_count(0)


def test_friends_drag_click_and_type_their_moves_and_swap_colours(server, visit):
    red = start_unseen(visit, server.url, "boards/checkers", mode="friend")
    red.wait_for_selector("#game[data-showing]")
    white = visit(red.url)
    white.locator("#invite button.primary").click()
    red.wait_for_selector("#board[data-offer]")
    red.mouse.move(*centre(red, 11))
    red.mouse.down()
    red.mouse.move(*centre(red, 15))
    red.mouse.up()
    move(white, 22, 18)
    expect(red.locator(".ck-movable")).to_have_count(1)
    expect(red.locator("#status")).to_have_text("You must capture")
    expect(
        red.get_by_role("img", name="Red men: 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15.")
    ).to_be_visible()
    for key in ("ArrowRight", "Enter", "Enter"):
        red.keyboard.press(key)
    expect(red.locator("#announcements")).to_contain_text("15, playable22, playable")
    move(white, 25, 18)
    red.get_by_role("tab", name="Moves").click()
    expect(red.locator(".move-list button")).to_contain_text(["11-15", "22-18", "15x22", "25x18"])
    expect(red.locator(".player-material")).to_have_text(["11 men", "11 men"])

    click(white, "Resign")
    click(white, "Give up the game")
    expect(red.locator("#result")).to_contain_text("You win!")
    for page in (red, white):
        page.locator("#rematch button").click()
    expect(white.locator("#near .player-card")).to_have_attribute("data-seat", "0")


def test_a_class_plays_a_tournament_on_the_wall(visit, visitors):
    host, wall, red = Host(visitors()), visit("about:blank"), visit("about:blank")
    students = [Student(visitors(), host, name) for name in ("Ada", "Bob")]
    become(wall, host.visitor, host.path + "host/")
    wall.wait_for_selector("#console[data-phase]")
    open_tab(wall, "Activities")
    same_dice, tournament = (
        wall.get_by_role("group", name=each) for each in ("Same dice", "Tournament")
    )
    same_dice.locator("summary").click()
    expect(same_dice.get_by_role("button", name="Backgammon")).to_have_count(1)
    expect(same_dice.get_by_role("button", name="Checkers")).to_have_count(0)
    tournament.locator("summary").click()
    click(tournament, "Checkers")
    press(wall, "Start")
    [first] = [each for each in students if each.open_game().you["seats"] == [0]]
    become(red, first.visitor, host.path)
    move(red, 11, 15)
    expect(wall.locator(".cls-tile [data-piece='15']")).to_be_visible()
    dot = "line => getComputedStyle(line, '::before').backgroundColor"
    assert wall.locator(".cls-player[data-seat='0']").evaluate(dot) == "rgb(217, 74, 43)"
    wall.locator(".cls-tile").click()
    click(wall, "Show the agent’s opinion")
    expect(wall.locator(".cls-aside tbody tr")).to_have_count(5)
    expect(wall.locator(".ck-arrow")).to_have_count(1)
    click(red, "Resign")
    click(red, "Give up the game")
    expect(wall.locator(".cls-player:visible strong")).to_have_text(["0", "1"])

"""Games between people. Seed 2 opens with 3-1 for White, then 3-2, 4-2 and 3-1."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.backgammon import Table, start_game
from tests.support.command import playground

pytestmark = pytest.mark.browser


def play_opening(table):
    table.play((8, 5), (6, 5))
    table.button("Roll").click()
    table.play((13, 8), seat=1)
    table.offered("roll")


def test_a_friend_by_link_with_a_clock_hints_by_consent_and_a_rematch(visit, server):
    ada = start_game(
        visit, server.url, mode="friend", name="<b>Ada", length=1, clock_minutes=9, seed=2
    ).choose()
    link = ada.page.get_by_label("Invitation link").input_value()
    ben = Table(visit(link)).choose()
    expect(ben.page.locator("#invite h2")).to_have_text("<b>Ada invites you")
    ben.page.get_by_label("Your name").fill("Ben")
    ben.button("Join").click()
    expect(ben.page.locator("#near")).to_contain_text("Ben")
    expect(ben.page.locator("#far .clock.running")).to_contain_text(re.compile(r"[89]:\d\d"))

    ada.page.get_by_label("Allow hints").check()
    expect(ben.page.locator("#far")).to_contain_text("asks for hints")
    ada.button("Hint").click()
    expect(ada.page.locator("#consent")).to_contain_text("once both players allow")
    expect(ada.page.locator(".analysis")).to_have_count(0)
    ben.page.get_by_label("Allow hints").check()
    expect(ada.page.locator("#consent")).to_contain_text("on for both")
    ada.button("Hint").click()
    ada.button("Play it").click()

    expect(ada.page.locator("#far .clock.running")).to_be_visible()
    ben.button("Roll").click()
    ben.play((24, 21), (13, 11), seat=1)
    ada.offered("roll")
    assert ada.checkers(1) == ben.checkers(1)
    assert {21, 11} < set(ada.checkers(1))
    ada.resign("Single game")
    ben.button("Accept").click()
    expect(ben.result).to_contain_text("You win the match")
    expect(ada.result).to_contain_text("Ben wins the match")

    ada.button("Rematch").click()
    ben.button("Accept the rematch").click()
    for table in (ada, ben):
        expect(table.page).not_to_have_url(link)
        expect(table.page.locator(".clock.running")).to_be_visible()
    assert ada.page.url == ben.page.url


def test_two_on_one_screen_with_a_beaver_and_a_rejected_resignation(visit, server):
    table = start_game(
        visit, server.url, mode="local", second_name="Ben", length=0, beavers=True, seed=2
    ).choose("Roll when I cannot double")
    play_opening(table)
    for answer in ("Double", "Beaver", "Take"):
        table.button(answer).click()
    table.play((8, 4), (6, 4))
    expect(table.page.locator(".bg-cube")).to_have_text("4")
    table.button("Roll").click()
    table.play((8, 5), (6, 5), seat=1)
    # White has no access to the cube, so its dice are rolled for it.
    table.offered("move")
    table.resign("Single game: 4 points")
    table.button("Reject").click()
    table.offered("move")
    table.resign("Gammon: 8 points")
    table.button("Accept").dblclick()
    expect(table.result).to_contain_text("Ben wins 8 points")
    expect(table.result.locator(".final-score")).to_have_text("0–8")


def test_a_match_by_keyboard_reaches_the_crawford_game(visit, server):
    table = start_game(visit, server.url, mode="local", length=2, seed=2).choose()

    def press(phase, *keys):
        table.offered(phase)
        for key in keys:
            table.page.keyboard.press(key)

    press("move", "ArrowRight", "Enter", "u", "ArrowLeft", "1", "ArrowLeft", "3", "Enter")
    press("roll", "Space")
    press("move", "s", "Space", "Space", "Space", "Space")
    press("roll", "d")
    press("doubled", "p")
    assert table.moves(4) == ["3-1 8/5 6/5", "3-2 24/22 24/21", "Doubles", "Passes"]
    expect(table.page.locator("#game-number")).to_have_text("Game 2Crawford")
    expect(table.page.locator("#near .player-score")).to_have_text("1/2")
    expect(table.page.locator("#announcements")).to_contain_text("Player 2: Passes")


def test_the_newest_tab_plays_until_an_older_one_claims_the_seat(visit, server):
    first = start_game(visit, server.url, mode="local", seed=2).choose()
    first.offered("move")
    page = first.page.context.new_page()
    page.goto(first.page.url)
    second = Table(page)
    expect(first.page.get_by_text("open in another tab")).to_be_visible()
    expect(first.page.locator("[data-offer]")).to_have_count(0)
    second.play((8, 5), (6, 5))
    first.button("Play here").click()
    first.button("Roll").click()
    expect(second.status).to_have_text("Player 2 to play 3-2")
    expect(second.button("Play here")).to_be_visible()


def test_killing_the_server_loses_no_move_and_rerolls_no_dice(visit, start_server):
    server = start_server()
    table = start_game(visit, server.url, mode="local").choose()
    table.click_until("Done")
    table.click_until("Roll")
    table.offered("move")
    before = table.seq, table.dice, table.checkers(0), table.checkers(1), table.moves(1)

    server.kill()
    expect(table.page.get_by_text("Reconnecting")).to_be_visible()
    server.start()
    expect(table.page.get_by_text("Reconnecting")).to_be_hidden()
    table.reload()
    table.offered("move")
    assert (table.seq, table.dice, table.checkers(0), table.checkers(1), table.moves(1)) == before

    # A move confirmed while the server is down goes through when it is back.
    server.kill()
    table.click_until("Done")
    server.start()
    table.offered("roll")
    assert table.seq == before[0] + 1


def test_a_finished_game_replays_with_analysis_and_exports(visit, server, tmp_path):
    table = start_game(visit, server.url, mode="local", seed=2).choose()
    table.offered("move")
    start = table.checkers(0)
    play_opening(table)
    table.resign("Forfeit the whole match")
    expect(table.result).to_contain_text("Player 1 resigned")

    table.page.get_by_role("link", name="My games").click()
    table.page.get_by_role("link", name="Replay").click()
    table.button("Replay").click()
    table.reaches(1)
    assert (table.checkers(0), table.dice) == (start, [3, 1])
    expect(table.page.locator(".candidates .chosen")).to_contain_text("8/5 6/5 played")
    table.button("Next step").click()
    table.reaches(4)
    assert (table.checkers(0).count(5), table.dice) == (2, [3, 2])
    expect(table.page.locator(".verdict")).to_have_text("No double, take")
    table.page.keyboard.press("ArrowLeft")
    table.reaches(1)
    table.open_tab("Moves")
    table.page.get_by_role("button", name="13/8").click()
    table.reaches(4)
    table.button("Play the replay").click()
    table.reaches(5)

    table.button("Show the result").click()
    path, record = table.export(tmp_path)
    assert playground("verify", path).returncode == 0
    table.open_tab("Game")
    expect(table.page.locator("#fairness")).to_contain_text(record["seed"])


def test_an_invitation_names_the_clock_and_a_known_seed(visit, server):
    host = start_game(visit, server.url, mode="friend", clock_minutes=4, clock_delay=7, seed=2)
    guest = visit(host.page.url, "phone")
    expect(guest.locator("#invite")).to_contain_text("4 min each, after 7 free seconds")
    expect(guest.locator("#invite")).to_contain_text("can know every roll")
    expect(guest.locator("#fairness h3")).to_have_text("Practice game")


def test_a_half_made_move_counts_its_pips_and_outlasts_a_look_back(visit, server):
    table = start_game(visit, server.url, mode="local", seed=2).choose()
    play_opening(table)
    table.open_tab("Moves")
    table.page.keyboard.press("Space")
    table.offered("move")
    table.tap(8)
    pips, half_made = table.page.locator("#near .player-material"), table.checkers(0)
    expect(pips).to_contain_text("159 pips")
    table.page.locator(".move-list button").first.click()
    expect(pips).to_contain_text("167 pips")
    table.page.keyboard.press("Escape")
    expect(pips).to_contain_text("159 pips")
    assert table.checkers(0) == half_made


def test_the_move_list_notes_each_games_result(visit, server):
    table = start_game(visit, server.url, mode="local", length=5, seed=2).choose()
    table.offered("move")
    table.resign("Gammon: 2")
    table.button("Accept").click()
    for _ in range(2):
        expect(table.page.locator(".move-list p")).to_have_text(
            "Player 2 wins 2 points · Resignation · 0–2"
        )
        table.reload()

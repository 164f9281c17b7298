"""Games between people. Seed 2 opens with 3-1 for White, then 3-2, 4-2 and 3-1."""

import re

import pytest
from playwright.sync_api import expect

from games.core.record import read_record, verify
from tests.browser.backgammon import BackgammonPage, open_game, start_game

pytestmark = pytest.mark.browser


def play_opening(game):
    game.play((8, 5), (6, 5))
    game.button("Roll").click()
    game.play((13, 8), seat=1)
    game.offered("roll")


def test_a_friend_by_link_with_a_clock_hints_by_consent_and_a_rematch(visit, server):
    ada = start_game(
        visit, server.url, mode="friend", name="<b>Ada", length=1, clock_minutes=9, seed=2
    ).choose()
    link = ada.page.get_by_label("Invitation link").input_value()
    ben = BackgammonPage(visit(link)).choose()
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
    for game in (ada, ben):
        expect(game.page).not_to_have_url(link)
        expect(game.page.locator(".clock.running")).to_be_visible()
    assert ada.page.url == ben.page.url


def test_two_on_one_screen_with_a_beaver_and_a_rejected_resignation(visit, server):
    game = start_game(
        visit, server.url, mode="local", second_name="Ben", length=0, beavers=True, seed=2
    ).choose("Roll when I cannot double")
    play_opening(game)
    for answer in ("Double", "Beaver", "Take"):
        game.button(answer).click()
    game.play((8, 4), (6, 4))
    expect(game.page.locator(".bg-cube")).to_have_text("4")
    game.button("Roll").click()
    game.play((8, 5), (6, 5), seat=1)
    # White has no access to the cube, so its dice are rolled for it.
    game.offered("move")
    game.resign("Single game: 4 points")
    game.button("Reject").click()
    game.offered("move")
    game.resign("Gammon: 8 points")
    game.button("Accept").dblclick()
    expect(game.result).to_contain_text("Ben wins 8 points")
    expect(game.result.locator(".final-score")).to_have_text("0–8")


def test_a_match_by_keyboard_reaches_the_crawford_game(visit, server):
    game = open_game(visit, server.url, mode="local", length=2, seed=2)

    def press(phase, *keys):
        game.offered(phase)
        for key in keys:
            game.page.keyboard.press(key)

    press("move", "ArrowRight", "Enter", "u", "ArrowLeft", "1", "ArrowLeft", "3", "Enter")
    press("roll", "Space")
    press("move", "s", "Space", "Space", "Space", "Space")
    press("roll", "d")
    press("doubled", "p")
    expect(game.page.locator("#game-result h2")).to_have_text("Player 1 wins this game")
    game.page.keyboard.press("Space")
    assert game.moves(4) == ["3-1 8/5 6/5", "3-2 24/22 24/21", "Doubles", "Passes"]
    expect(game.page.locator("#game-number")).to_have_text("Game 2Crawford")
    expect(game.page.locator("#near .player-score")).to_have_text("1/2")
    expect(game.page.locator("#announcements")).to_contain_text("Player 2: Passes")


def test_the_newest_tab_plays_until_an_older_one_claims_the_seat(visit, server):
    first = open_game(visit, server.url, mode="local", seed=2)
    first.offered("move")
    page = first.page.context.new_page()
    page.goto(first.page.url)
    second = BackgammonPage(page)
    expect(first.page.get_by_text("open in another tab")).to_be_visible()
    expect(first.page.locator("[data-offer]")).to_have_count(0)
    second.play((8, 5), (6, 5))
    first.button("Play here").click()
    first.button("Roll").click()
    expect(second.status).to_have_text("Player 2 to play 3-2")
    expect(second.button("Play here")).to_be_visible()


def test_killing_the_server_loses_no_move_and_rerolls_no_dice(visit, start_server):
    server = start_server()
    game = open_game(visit, server.url, mode="local")
    game.click_until("Done")
    game.click_until("Roll")
    game.offered("move")
    before = game.seq, game.dice, game.checkers(0), game.checkers(1), game.moves(1)

    server.kill()
    expect(game.page.get_by_text("Reconnecting")).to_be_visible()
    server.start()
    expect(game.page.get_by_text("Reconnecting")).to_be_hidden()
    game.reload()
    game.offered("move")
    assert (game.seq, game.dice, game.checkers(0), game.checkers(1), game.moves(1)) == before

    # A move confirmed while the server is down goes through when it is back.
    server.kill()
    game.click_until("Done")
    server.start()
    game.offered("roll")
    assert game.seq == before[0] + 1


def test_a_finished_game_replays_with_analysis_and_exports(visit, server, tmp_path):
    game = open_game(visit, server.url, mode="local", seed=2)
    game.offered("move")
    start = game.checkers(0)
    play_opening(game)
    game.resign("Forfeit the whole match")
    expect(game.result).to_contain_text("Player 1 resigned")

    game.page.get_by_role("link", name="My games").click()
    game.page.get_by_role("link", name="Replay").click()
    game.button("Replay").click()
    game.reaches(1)
    assert (game.checkers(0), game.dice) == (start, [3, 1])
    expect(game.page.locator(".candidates .chosen")).to_contain_text("8/5 6/5 played")
    game.button("Next step").click()
    game.reaches(4)
    assert (game.checkers(0).count(5), game.dice) == (2, [3, 2])
    expect(game.page.locator(".verdict")).to_have_text("No double, take")
    game.page.keyboard.press("ArrowLeft")
    game.reaches(1)
    game.open_tab("Moves")
    game.page.get_by_role("button", name="13/8").click()
    game.reaches(4)
    game.button("Play the replay").click()
    game.reaches(5)

    game.button("Show the result").click()
    path, record = game.export(tmp_path)
    assert verify(read_record(path.read_bytes())).outcome
    game.open_tab("Game")
    expect(game.page.locator("#fairness")).to_contain_text(record["seed"])


def test_an_invitation_names_the_clock_and_a_known_seed(visit, server):
    host = open_game(visit, server.url, mode="friend", clock_minutes=4, clock_delay=7, seed=2)
    guest = visit(host.page.url, "phone")
    expect(guest.locator("#invite")).to_contain_text("4 min each, after 7 free seconds")
    expect(guest.locator("#invite")).to_contain_text("can know every roll")
    expect(guest.locator("#fairness h3")).to_have_text("Practice game")

    host.button("Cancel the invitation").click()
    for page in (host.page, guest):
        expect(page.locator("#invite h2")).to_have_text("The invitation was cancelled")
        expect(page.locator("#result")).to_be_hidden()
        expect(page.locator(".player-score")).to_have_text(["0/3", "0/3"])


def test_a_half_made_move_counts_its_pips_and_outlasts_a_look_back(visit, server):
    game = open_game(visit, server.url, mode="local", seed=2)
    play_opening(game)
    game.open_tab("Moves")
    game.page.keyboard.press("Space")
    game.offered("move")
    game.tap(8)
    pips, half_made = game.page.locator("#near .player-material"), game.checkers(0)
    expect(pips).to_contain_text("159 pips")
    game.page.locator(".move-list button").first.click()
    expect(pips).to_contain_text("167 pips")
    game.page.keyboard.press("Escape")
    expect(pips).to_contain_text("159 pips")
    assert game.checkers(0) == half_made


def test_the_move_list_notes_each_games_result(visit, server):
    game = open_game(visit, server.url, mode="local", length=5, seed=2)
    game.offered("move")
    game.resign("Gammon: 2")
    game.button("Accept").click()
    for _ in range(2):
        expect(game.page.locator(".move-list p")).to_have_text(
            "Player 2 wins 2 points · Resignation · 0–2"
        )
        game.reload()


def test_on_a_clock_the_next_game_starts_by_itself(visit, server):
    game = open_game(visit, server.url, mode="local", length=2, clock_minutes=9, seed=2)
    page = game.page
    page.clock.install()
    game.offered("move")
    game.resign("Single game")
    game.button("Accept").click()
    expect(page.locator("#next-game-note")).to_contain_text("It starts in")
    page.clock.run_for(8000)
    expect(page.locator("#game-number")).to_have_text("Game 2Crawford")

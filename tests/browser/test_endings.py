"""Clocks that wait, forfeits, and a death that a script tries to take back."""

import pytest
from playwright.sync_api import expect

from tests.browser.backgammon import open_game
from tests.browser.pages import overflows_sideways, start_unseen
from tests.support.pacman import SMALL

pytestmark = pytest.mark.browser

# Confirms late, and flees south from four ticks ago as soon as a frame holds a death back.
TAKE_BACK = """window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => {
      const { epoch, seq, views, paused } = JSON.parse(data);
      const resume = { type: "command", key: `again-${epoch}`, name: "resume" };
      if (paused === "connection") super.send(JSON.stringify(resume));
      this.epoch = epoch ?? this.epoch;
      if (!views || seq <= views.at(-1).tick || window.tried) return;
      window.tried = seq;
      const turn = { epoch: this.epoch, number: 99, tick: seq - 4, direction: "S" };
      super.send(JSON.stringify({ type: "steer", ...turn }));
    });
  }
  send(text) {
    const message = JSON.parse(text);
    if (message.type === "seen") message.tick = Math.max(0, message.tick - 5);
    if (message.type !== "steer") super.send(JSON.stringify(message));
  }
}"""


def test_the_clocks_wait_for_both_and_a_forfeit_reads_alike_everywhere(visit, server):
    ada = open_game(visit, server.url, "phone", mode="friend", name="Ada", clock_minutes=5)
    game, length = ada.page.url, ada.page.locator(".player-score small").first.inner_text()[1:]
    ada.page.get_by_role("link", name="My games").click()
    bo = visit(game)
    bo.get_by_label("Your name").fill("Bo")
    bo.keyboard.press("Enter")
    expect(bo.locator("[data-notice=arriving]")).to_contain_text("The clocks start once both")
    expect(bo.locator(".clock.running")).to_have_count(0)
    ada.page.goto(game)
    expect(bo.locator(".clock.running")).to_have_count(1)

    ada.resign("Forfeit the whole match")
    expect(ada.result).to_contain_text("Bo wins the match")
    expect(ada.result).to_contain_text("You resigned")
    expect(ada.page.locator(".final-score")).to_have_text(f"0–{length}")
    bo.get_by_role("button", name="Replay", exact=True).click()
    expect(bo.locator("#game")).to_have_attribute("data-showing", "past")
    expect(bo.locator("#status")).to_have_text("You win the match!")
    expect(bo.locator(".player-card.seat-1 .player-score b")).to_have_text(length)
    for page, verdict in (ada.page, "Bo won"), (bo, "You won"):
        page.get_by_role("link", name="My games").click()
        expect(page.locator(".game-list .badge")).to_have_text(f"{verdict} · by resignation")
        expect(page.locator(".game-list-score")).to_have_text(f"0–{length}")
        assert not overflows_sideways(page)


def test_a_script_in_the_page_cannot_take_back_a_death(visit, server):
    rules = {"rules": "competition", "ghosts": "aggressive", "seed": 1}
    page = start_unseen(
        visit, server.url, "pacman", script=TAKE_BACK, maze="own", drawing=SMALL, **rules
    )
    expect(page.locator("#banner")).to_be_visible()
    page.keyboard.press("Space")
    tick = page.wait_for_function("() => window.tried").json_value()
    page.wait_for_function("() => document.querySelectorAll('.pac-life').length < 3")
    views = page.request.get(f"{page.url}steps?start={tick}&count=0").json()["views"]
    assert (views[0]["tick"], views[0]["lives"]) == (tick, 2)

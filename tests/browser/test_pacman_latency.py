"""Pac-Man with 100 ms of latency. The test moves the page's clock and the server's in step."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import become
from tests.conftest import stop
from tests.support import stepped_pacman
from tests.support.pacman import HOPELESS
from tests.support.server import Server

pytestmark = pytest.mark.browser

UP, RIGHT = "0", "1"
TICK_MILLISECONDS, MOST_TICKS = 40, 300
LONG_ROW = """\
#################
#...............#
#.#####.#######.#
#.#####.##GGGG-.#
#.#####.#######.#
#.#####.#######.#
#.#####.#######.#
#............P..#
#################
"""
# Holds every message back for 50 ms in each direction, except those of `tickServer`.
SLOW_SOCKETS = """{
  const later = (work) => window.offline || setTimeout(work, 50);
  let connected, ticked;
  const sendAtOnce = new Promise((resolve) => (connected = resolve));
  window.tickServer = () => new Promise((resolve) => {
    ticked = resolve;
    sendAtOnce.then((send) => send("tick"));
  });
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      this.addEventListener("open", () => connected((text) => super.send(text)));
    }
    send(text) { later(() => super.send(text)); }
    set onmessage(take) {
      super.onmessage = ({ data }) => (data === "ticked" ? ticked() : later(() => take({ data })));
    }
  };
}"""
# Presses Up when the page shows her beside the junction, and then notes where she is drawn.
TURN_AT_THE_LAST_MOMENT = """(tick) => {
  const board = document.getElementById("board");
  const look = () => {
    requestAnimationFrame(look);
    if (window.headings) headings.push(board.dataset.heading);
    else if (Number(board.dataset.tick) >= tick) {
      document.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowUp" }));
      window.headings = [];
    }
  };
  look();
}"""
TICK_AND_LOOK = """async () => {
  await tickServer();
  const [banner, lives] = ["banner", "lives"].map((id) => document.getElementById(id).textContent);
  const { tick, heading } = document.getElementById("board").dataset;
  return { banner, lives, heading, tick: Number(tick ?? -1) };
}"""


@pytest.fixture(scope="module")
def stepped_server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("stepped"), command=stepped_pacman.COMMAND)
    yield running.skip_migrating().start()
    stop(running)


@pytest.fixture
def start(visit, visitors, stepped_server):
    def start_game(maze, **fields):
        page, player = visit("about:blank"), visitors(stepped_server)
        page.add_init_script(SLOW_SOCKETS)
        page.clock.install(time=0)
        page.clock.pause_at(3600)
        become(page, player, player.new_game("pacman", maze="own", drawing=maze, **fields))
        tick_until(page, lambda shown: shown["banner"] == "Press an arrow key to start")
        return page

    return start_game


def tick_until(page, condition):
    """Gives what the page then shows."""
    for _ in range(MOST_TICKS):
        if condition(shown := page.evaluate(TICK_AND_LOOK)):
            return shown
        page.clock.run_for(TICK_MILLISECONDS)
    raise AssertionError(f"The page still shows {shown}")


def test_a_turn_at_the_last_moment_is_made_despite_100_ms_of_latency(start):
    """She starts westwards, and passes the junction 24 ticks later if no turn is made."""
    page = start(LONG_ROW, rules="competition")
    page.keyboard.press("ArrowLeft")
    page.evaluate(TURN_AT_THE_LAST_MOMENT, 24)
    tick_until(page, lambda shown: shown["tick"] >= 24 + 11)
    headings = page.evaluate("headings")
    assert set(headings[headings.index(UP) :]) == {UP}, "she is never drawn snapping back"
    assert headings.index(UP) < 3, "she turns before the server can have answered"
    page.keyboard.press("Space")
    tick_until(page, lambda shown: "Paused" in shown["banner"])
    export = page.request.get(page.url + "export").json()
    assert export["log"][1][1].startswith("N") and int(export["log"][0][1][1:]) <= 24


def test_a_held_key_counts_after_a_death_and_silence_is_explained(start):
    page = start(HOPELESS, ghosts="aggressive")
    page.keyboard.down("ArrowRight")
    tick_until(page, lambda shown: shown["lives"] == "2")
    tick_until(page, lambda shown: shown["banner"] == "Ready!")
    assert tick_until(page, lambda shown: shown["heading"] == RIGHT)["lives"] == "2"
    page.evaluate("window.offline = true")
    tick_until(page, lambda shown: "Waiting for the connection" in shown["banner"])
    page.evaluate("window.offline = false")
    page.clock.resume()
    page.get_by_role("tab", name="Game").click()
    page.get_by_role("button", name="End this game").click()
    page.get_by_role("button", name="End it").click()
    expect(page.get_by_role("heading", name="Game over")).to_be_visible()
    assert page.request.get(page.url + "export").json()["forfeit"]["reason"] == "left"

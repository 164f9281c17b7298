"""Pages say when the server is away, and recover by themselves. Their clocks run fast here."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import click, open_tab, slide_by_keys
from tests.browser.pages import become
from tests.support.classroom import Host, Student
from tests.support.lab import start_run

pytestmark = pytest.mark.browser

# `line.state` is "up", "refusing" (sockets close before their first message) or "silent".
# `line.refusals` are answered to the next turns and commands in the server's place.
FAULTY_LINE = """{
  const line = (window.line = { state: "up", refusals: [], sent: [], sockets: [] });
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      line.sockets.push(this);
      this.addEventListener("open", () => line.state === "refusing" && this.close());
    }
    set onmessage(take) {
      this.take = take;
      super.onmessage = take && ((event) => line.state === "up" && take(event));
    }
    send(text) {
      const { type, key, seq } = JSON.parse(text);
      const counts = type === "act" || type === "command";
      if (counts) line.sent.push(text);
      const code = counts && line.refusals.shift();
      const data = JSON.stringify({ type: "error", code, message: "Not now.", key, seq });
      if (code) queueMicrotask(() => this.take({ data }));
      else if (line.state === "up") super.send(text);
    }
  };
}"""


@pytest.fixture
def page(visit):
    opened = visit("about:blank")
    opened.clock.install()
    opened.add_init_script(FAULTY_LINE)
    return opened


def notice(page):
    return page.locator("[data-notice=lost]")


def set_line(page, state):
    page.evaluate("(state) => (line.state = state)", state)
    if state == "refusing":
        page.evaluate("line.sockets.forEach((socket) => socket.close())")


def let_pass(page, *seconds):
    for each in seconds:
        page.clock.fast_forward(1000 * each)


def test_a_turn_outlasts_a_silent_socket_and_a_restarting_database(page, visitors):
    player = visitors()
    become(page, player, player.new_game("2048", seed="one"))
    moves = page.locator("[data-figure=moves]")
    slide_by_keys(page, 2)

    set_line(page, "silent")
    click(page, "Undo")
    let_pass(page, 6)
    expect(notice(page)).to_contain_text("Reconnecting")
    set_line(page, "up")
    let_pass(page, 12, 2)
    expect(moves).to_have_text("1")
    expect(notice(page)).to_have_count(0)

    page.evaluate("line.sent = []; line.refusals = ['storage', 'busy', 'internal']")
    click(page, "Undo")
    expect(notice(page)).to_have_text("Not now. Trying again…")
    let_pass(page, 2, 2, 2)
    expect(moves).to_have_text("0")
    expect(notice(page)).to_have_count(0)
    sent = page.evaluate("line.sent")
    assert sent == [sent[0]] * 4


def test_a_refusal_that_stays_is_shown_in_the_end(page, visitors):
    host = Host(visitors())
    become(page, host.visitor, host.path + "host/")
    page.wait_for_selector("#console[data-phase]")
    page.evaluate("line.refusals = Array(99).fill('storage')")
    open_tab(page, "Students")
    page.get_by_label("Lock the room").check()
    let_pass(page, *[2] * 10)
    expect(page.locator("[data-notice=refusal]")).to_have_text("Not now.")
    expect(notice(page)).to_have_count(0)
    assert len(page.evaluate("line.sent")) == 10


def test_a_console_keeps_trying_and_repeats_a_command_under_its_key(page, visitors):
    host = Host(visitors())
    become(page, host.visitor, host.path + "host/")
    page.wait_for_selector("#console[data-phase]")
    set_line(page, "silent")
    open_tab(page, "Students")
    page.get_by_label("Lock the room").check()
    set_line(page, "refusing")
    expect(notice(page)).to_contain_text("Reconnecting")
    for opened in range(1, 7):
        page.wait_for_function("() => line.sockets.every((each) => each.readyState === 3)")
        let_pass(page, 2)
        assert page.evaluate("line.sockets.length") > opened
    set_line(page, "up")
    host.tab.until(lambda frame: frame["room"]["locked"])
    expect(notice(page)).to_have_count(0)
    first, again = map(json.loads, page.evaluate("line.sent"))
    assert first == again


def test_an_idle_page_notices_silence_and_catches_up_with_the_class(page, visitors):
    host = Host(visitors())
    become(page, Student(visitors(), host, "Ada").visitor, "/")
    expect(page.locator("#class-name")).to_have_text("Ada")
    set_line(page, "silent")
    host.start("free", "2048")
    let_pass(page, 5, 6)
    expect(notice(page)).to_contain_text("Reconnecting")
    set_line(page, "up")
    let_pass(page, 12, 2)
    expect(page.locator("[data-figure=moves]")).to_have_text("0")


def test_a_page_that_polls_waits_for_the_server(page, visitors):
    learner = visitors()
    run = start_run(learner, "/lab/learners/ase-ace/", trials=10)
    page.route("**/news?*", lambda route: route.fulfill(status=502, body="Bad Gateway"))
    become(page, learner, run)
    expect(notice(page)).to_contain_text("Reconnecting")
    page.unroute("**/news?*")
    expect(page.locator("#run")).to_have_attribute("data-state", "done")
    expect(page.locator(".pole-boxes span")).to_have_count(162)
    expect(notice(page)).to_have_count(0)

import contextlib
import json
import re

import pytest
from playwright.sync_api import expect

from playground.common.paths import host_key
from tests.browser.pages import PAGE_BUDGET_BYTES, overflows_sideways
from tests.support.bots import await_bots, mock_site, unzipped
from tests.support.classroom import Host
from tests.support.client import Visitor
from tests.support.editor import choose_language, code_of, enter_bot, write
from tests.support.programs import PYODIDE

pytestmark = pytest.mark.browser

LOOPS_LATER = """let moves = 0;
function choose(board) {
  if (moves++ === 0) return "up";
  for (;;) console.log("round and round");
}"""
ESCAPES = """async function choose() {
  const opens = (socket) => new Promise((yes, no) => {
    [socket.onopen, socket.onmessage, socket.onerror] = [yes, yes, no];
  });
  const ways = {
    page: () => fetch(location.origin + "/games/"),
    socket: () => opens(new WebSocket(`ws://${location.host}/ws/games/none/`)),
    fetch: () => fetch(OTHER, { mode: "no-cors" }),
    request: () => { const r = new XMLHttpRequest(); r.open("GET", OTHER, false); r.send(); },
    events: () => opens(new EventSource(OTHER)),
    script: () => importScripts(OTHER + "/empty.js"),
    module: () => import(OTHER + "/empty.js"),
    worker: () => opens(new Worker(URL.createObjectURL(new Blob(["postMessage(1)"])))),
    storage: () => indexedDB.open("a"),
    files: () => navigator.storage.getDirectory(),
    channel: () => new BroadcastChannel("a"),
    cookie: () => document.cookie,
  };
  const open = [];
  for (const name in ways) await (async () => ways[name]())().then(() => open.push(name), () => {});
  throw new Error(`open ways: [${open}]`);
}"""


def figure(page, name):
    return page.locator(f".bot-figures:visible dt:text-is('{name}') + dd")


def set_option(page, label, value):
    page.get_by_text("Games and seeds").click()
    field = page.get_by_label(label, exact=True)
    field.select_option(value) if label in ("Board", "Opponent") else field.fill(value)
    page.get_by_text("Games and seeds").click()


def run(page, text=None):
    if text is not None:
        write(page, text)
    page.get_by_role("button", name="Run").click()


def test_a_first_bot_from_the_starter_to_errors_an_endless_loop_and_back(
    server, visit, transferred
):
    page = visit(f"{server.url}/bots/")
    page.get_by_role("link", name="Open the editor").click()
    expect(page.locator("#run")).to_be_enabled()
    assert transferred(page) < PAGE_BUDGET_BYTES
    starter, output = code_of(page), page.locator("#output")
    page.get_by_label("Slow motion").uncheck()
    set_option(page, "Board", "3")
    run(page)
    expect(page.locator("#runs summary")).to_have_text(f"Version 1{figure_after_end(page)}")

    run(page, "function choose(board) {\n  return = 1;\n}")
    expect(output).to_contain_text("Line 2 SyntaxError")
    run(page, "function choose(board) {\n  console.log('<b>', [1]);\n  return board.no.way;\n}")
    expect(output).to_contain_text(re.compile(r"<b> \[1\].*Line 3 TypeError", re.DOTALL))
    expect(page.locator(".ace_gutter-cell.ace_error")).to_have_text("3")
    set_option(page, "A bot’s seconds a game", "4")
    run(page, LOOPS_LATER)
    expect(output).to_contain_text("No answer for 3 seconds. Is there an endless loop?")
    expect(output).to_contain_text("An endless loop?")
    expect(output).to_contain_text("round and round")
    expect(figure(page, "Timeouts")).to_have_text("1")

    page.locator("#code").click()
    page.keyboard.press("ControlOrMeta+End")
    page.keyboard.type(" // typed")
    expect(page.locator("#saved")).to_have_text("Saved")
    page.reload()
    page.get_by_role("tab", name="Versions").click()
    expect(page.locator("#version-list li")).to_have_count(4)
    assert code_of(page) == LOOPS_LATER + " // typed"
    page.get_by_role("button", name="Open", exact=True).last.click()
    expect(output).to_contain_text("kept as version 5")
    assert code_of(page) == starter


def figure_after_end(page):
    expect(page.locator("#practice-status")).to_contain_text("Finished")
    return figure(page, "Score").inner_text()


def test_files_are_opened_and_the_relays_command_is_offered(server, visit):
    page = visit(f"{server.url}/bots/2048/", "phone")
    expect(page.locator("#run")).to_be_enabled()

    def open_file(name, content):
        page.locator("#file").set_input_files({"name": name, "mimeType": "", "buffer": content})

    open_file("old.py", "# é".encode("cp1252"))
    expect(page.locator("#output")).to_contain_text("old.py is not UTF-8")
    open_file("Mine.PY", "# é\r\nx = 1\r\n".encode("utf-8-sig"))
    expect(page.get_by_label("Language")).to_have_value("python")
    assert code_of(page) == "# é\nx = 1\n"
    set_option(page, "First seed", "5")
    page.get_by_role("tab", name="Relay").click()
    expect(page.get_by_label("To practise")).to_have_value(re.compile(r'\?seed=5" ".+ run.py"'))
    with page.expect_download() as download:
        page.get_by_role("button", name="This bot with kit").click()
    assert unzipped(download.value.path().read_bytes())["bot.py"] == "# é\nx = 1\n"
    assert not overflows_sideways(page)


def test_a_bot_reaches_neither_the_network_nor_the_seat(server, browser, tmp_path):
    (tmp_path / "empty.js").touch()
    # Not `visit`, which takes every refusal by a policy for a fault.
    with mock_site(tmp_path) as (other, asked), browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{server.url}/bots/2048/")
        run(page, f"const OTHER = {json.dumps(other)};\n{ESCAPES}")
        expect(page.locator("#output")).to_contain_text("open ways")
        assert "open ways: []" in page.inner_text("#output")
    assert not asked


@pytest.mark.parametrize(("game", "board"), [("backgammon", "svg"), ("pacman", "canvas")])
def test_the_other_games_starters_play(server, visit, game, board):
    page = visit(f"{server.url}/bots/{game}/")
    run(page)
    expect(figure(page, "Moves")).to_have_text(re.compile("[1-9]"))
    expect(page.locator(f".bot-board {board}").first).to_be_visible()
    page.get_by_role("button", name="Stop").click()
    expect(figure(page, "Invalid")).to_have_text("0")


@pytest.mark.npm
def test_the_host_gets_python_and_bots_in_both_languages_play_in_a_room(start_server, visit):
    with mock_site(PYODIDE) as (cdn, _asked):
        server = start_server(lan=True, env={"PLAYGROUND_PYODIDE": cdn, "no_proxy": "*"})
        site, key = f"http://classroom.test:{server.port}", host_key(server.folder / "data")
        page = visit(f"{site}/bots/2048/")
        choose_language(page, "python")
        page.get_by_role("link", name="How to get it").click()
        page.get_by_role("button", name="Get Python").click()
        page.get_by_label("Host key").fill(key)
        page.keyboard.press("Enter")
        page.get_by_role("button", name="Get Python").click()
        expect(page.get_by_text("Python is ready")).to_be_visible()
    with contextlib.closing(Visitor(server.url)) as teacher:
        teacher.get(f"/host-key/?key={key}")
        host = Host(teacher)
        ada, bob = visit(site + host.path), visit(site + host.path, "phone")
        with ada.expect_request_finished(lambda request: request.url.endswith(".wasm")):
            for name, student in (("Ada", ada), ("Bob", bob)):
                student.get_by_label("name").first.fill(name)
                student.keyboard.press("Enter")
        enter_bot(ada, language="python")
        enter_bot(bob)
        write(bob, "function choose(board) { return board.no.such; }")
        bob.get_by_role("button", name="Enter this code instead").click()
        expect(bob.locator("#output")).to_contain_text("This code was not entered")
        expect(bob.locator("#saved")).to_have_text("Saved")
        bob.reload()
        expect(bob.locator("#room-status")).to_contain_text("Version 1: entered")

        await_bots(host, 2)
        host.start("same", "2048", size=3, players="bots")
        host.activity(lambda activity: activity["complete"])
        table = host.table()
        assert table["Ada"]["cells"] == table["Bob"]["cells"] != [0]
        expect(ada.locator("#room-games")).to_contain_text(f"Version 1{table['Ada']['cells'][0]:,}")
        expect(bob.locator("#room-standings")).to_contain_text("Ada")
        assert not overflows_sideways(bob)

        ada.get_by_role("button", name="Withdraw").click()
        crashing = "    print('size', len(board))\n    1 / (len(board) - 3)\n    return 'N'\n"
        write(ada, "def choose(board):\n" + crashing)
        ada.get_by_role("button", name="Enter this bot").click()
        expect(ada.locator("#room-status")).to_contain_text("Version 2: entered")
        await_bots(host, 2)
        host.start("same", "2048", size=3, players="bots")
    expect(ada.locator("#output")).to_contain_text("Line 3 ZeroDivisionError")
    expect(ada.locator("#output")).to_contain_text("size 3")
    expect(ada.locator("#room-games")).to_contain_text("3 crashes")

"""A maze is painted and kept, and Best is the visitor's own."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.pages import overflows_sideways, set_off, start_unseen
from tests.support.pacman import HOPELESS, SMALL

pytestmark = pytest.mark.browser

# Between each two waiting ghosts, in lairs of 1×1 to 6×6 squares. A ghost is 5.4 by 6.3 nodes.
GAPS_IN_LAIRS = """async () => {
  const { inLair } = await import("/static/play/pacman/lair.js");
  const [sides, pairs] = [[0, 4, 8, 12, 16, 20], ["01", "02", "03", "12", "13", "23"]];
  return sides.flatMap((right) => sides.flatMap((bottom) => pairs.map((pair) => {
    const maze = { picture: { lair: [0, 0, right, bottom] } };
    const [a, b] = [...pair].map((number) => inLair(maze, number, 99));
    return Math.max(...[5.4, 6.3].map((size, n) => Math.abs(a.at[n] - b.at[n]) - size * a.scale));
  })));
}"""


def middle_of(page, x, y, text):
    rows, box = text.splitlines(), page.locator("#surface").bounding_box()
    return {
        "x": box["x"] + (x + 0.5) * box["width"] / len(rows[0]),
        "y": box["y"] + (y + 0.5) * box["height"] / len(rows),
    }


def test_a_maze_is_painted_by_finger_mouse_and_keys_and_no_work_is_lost(visit, server):
    page = visit(f"{server.url}/pacman/new?maze=own#course", "phone")
    text, verdict = page.get_by_label("Your maze as text"), page.locator("#maze-verdict")
    page.get_by_label("Start again from").select_option("plain")
    expect(verdict).to_have_text("Ready to play, with 69 pills.")
    plain, touch = text.input_value(), page.context.new_cdp_session(page)
    page.locator("#surface").scroll_into_view_if_needed()
    # A shaky line down from the top corridor, which ends in the wall.
    for kind, places in [
        ("touchStart", [(6, 1)]),
        ("touchMove", [(6.7, 2.6)]),
        ("touchMove", [(5.4, 4)]),
        ("touchEnd", []),
    ]:
        points = [middle_of(page, *place, plain) for place in places]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(verdict).to_contain_text("Line 5, column 7: this is a dead end")
    expect(verdict).to_contain_text("1 more square is marked")
    assert text.input_value().splitlines()[2:6] == [*["#.####.#####.####.#"] * 3, plain.split()[5]]

    page.reload()
    page.get_by_role("button", name="Show me where").click()
    page.keyboard.press("Shift+ArrowDown")
    expect(verdict).to_have_text("Ready to play, with 77 pills.")
    page.keyboard.press("Control+z")
    page.get_by_role("button", name="Undo").click()
    expect(text).to_have_value(plain)
    page.get_by_role("button", name="Redo").click(click_count=2)
    expect(verdict).to_contain_text("77 pills")

    page.get_by_label("Mirror left and right").uncheck()
    page.locator("#surface").scroll_into_view_if_needed()
    page.mouse.click(**middle_of(page, 0, 9, plain))
    assert text.input_value().splitlines()[9] == "..... #GGGGG# ....."
    page.get_by_label("Lair", exact=True).check()
    page.mouse.click(**middle_of(page, 9, 13, plain))
    page.get_by_label("Wider").click()
    assert text.input_value().splitlines()[12:14] == [
        "##.### ###-### ###.##",
        "##.### #GGGGG# ###.##",
    ]
    assert not overflows_sideways(page)
    painted = text.input_value()
    page.get_by_role("button", name="Play this maze").click()
    expect(page.locator("#banner")).to_be_visible()
    stored = page.request.get(page.url.replace("/games/", "/pacman/") + "maze.txt")
    assert stored.text() == painted + "\n"


def test_a_games_maze_is_edited_apart_from_ones_own_drawing(visit, server):
    page = start_unseen(visit, server.url, "pacman", maze="own", drawing=SMALL, ghosts="starter")
    drawing, game = page.get_by_label("Your maze as text"), page.url
    expect(page.locator("#banner")).to_be_visible()
    page.get_by_role("tab", name="Game").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download this maze").click()
    assert Path(download.value.path()).read_text() == SMALL
    page.get_by_role("link", name="Edit this maze").click()
    expect(drawing).to_have_value(SMALL.rstrip())
    expect(page.get_by_label("Ghosts", exact=True)).to_have_value("starter")
    page.get_by_text("Type, load or save it").click()
    drawing.fill(HOPELESS)
    page.reload()
    expect(drawing).to_have_value(HOPELESS)
    page.get_by_label("Start again from").select_option("given")
    expect(drawing).to_have_value(SMALL.rstrip())
    page.get_by_role("button", name="Undo").click()
    page.get_by_role("button", name="Start").click()
    expect(page.locator("#banner")).to_be_visible()
    mazes = [url.replace("/games/", "/pacman/") + "maze.txt" for url in (game, page.url)]
    assert [page.request.get(url).text() for url in mazes] == [SMALL, HOPELESS]

    page.goto(f"{server.url}/pacman/new?maze=own")
    expect(page.locator("#maze-verdict")).to_contain_text("222 pills")
    gaps = page.evaluate(GAPS_IN_LAIRS)
    assert len(gaps) == 36 * 6 and min(gaps) > 0


def test_best_follows_neither_a_replay_nor_somebody_elses_game(visit, server):
    page = start_unseen(visit, server.url, "pacman", maze="own", drawing=SMALL, rules="competition")
    expect(page.locator("#banner")).to_be_visible()
    set_off(page, "ArrowLeft")
    expect(page.locator("#score")).not_to_have_text("0")
    page.get_by_role("tab", name="Game").click()
    page.get_by_role("button", name="End this game").click()
    page.get_by_role("button", name="End it").click()
    expect(page.get_by_role("heading", name="Game over")).to_be_visible()
    score = page.locator("#score").inner_text()
    page.get_by_role("button", name="Replay", exact=True).click()
    page.get_by_label("Pause the replay").click()
    page.get_by_label("Tick", exact=True).press("Home")
    expect(page.locator("#score")).to_have_text("0")
    expect(page.locator("#best")).to_have_text(score)

    stranger = visit(page.url, "phone")
    expect(stranger.locator("#score")).to_have_text(score)
    expect(stranger.locator("#best")).to_have_text("0")

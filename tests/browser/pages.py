"""What the browser tests share: a phone's limits, and short cuts to a page."""

from tests.support.client import Visitor

PAGE_BUDGET_BYTES = 200_000
_GO_ON = """(key) => {
  const game = document.getElementById("game");
  const goOn = ([{ oldValue }]) => {
    if (game.dataset.phase !== "paused" || oldValue === "paused") return;
    for (const type of ["keydown", "keyup"])
      document.dispatchEvent(new KeyboardEvent(type, { key }));
  };
  new MutationObserver(goOn).observe(game, {
    attributeFilter: ["data-phase"],
    attributeOldValue: true,
  });
}"""


def overflows_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]


def set_off(page, key):
    """Starts Pac-Man, and presses the key again whenever a slow machine has paused the game."""
    page.evaluate(_GO_ON, key)
    page.keyboard.press(key)


def become(page, visitor, path):
    """Opens a page as a visitor who has had no browser so far."""
    page.context.clear_cookies()
    cookies = [{"name": c.name, "value": c.value, "url": visitor.url} for c in visitor.cookies]
    page.context.add_cookies(cookies)
    page.goto(visitor.url + path)


def start_unseen(visit, url, kind, screen="laptop", script="", **fields):
    """A new visitor's page of the game that these fields start. It spares loading the form."""
    visitor, page = Visitor(url), visit("about:blank", screen)
    if script:
        page.add_init_script(f'if (location.protocol === "http:") {{ {script} }}')
    become(page, visitor, visitor.new_game(kind, **fields))
    return page

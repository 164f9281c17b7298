import itertools

from playwright.sync_api import expect

from games.core import Seed, resolve_chance
from games.twenty48 import TWENTY48


def after_keys(seed, keys, **settings):
    """The state that these keys lead to, skipping those that move nothing."""
    seed = Seed.from_text(seed)
    state, _ = resolve_chance(TWENTY48, TWENTY48.start(settings), seed)
    for key in keys:
        if key in TWENTY48.legal_actions(state):
            state, _ = resolve_chance(TWENTY48, TWENTY48.apply(state, key), seed)
    return state


def shown_cells(page):
    return [int(text or 0) for text in page.locator(".t48-tile").all_text_contents()]


def expect_cells(page, cells):
    expect(page.locator(".t48-tile")).to_have_text([str(tile or "") for tile in cells])


def careless_keys(seed):
    """A whole game of a player who goes round the four directions."""
    keys, seed = "", Seed.from_text(seed)
    state, _ = resolve_chance(TWENTY48, TWENTY48.start({}), seed)
    for key in itertools.cycle("WSEN"):
        if not (legal := TWENTY48.legal_actions(state)):
            break
        if key in legal:
            state, _ = resolve_chance(TWENTY48, TWENTY48.apply(state, key), seed)
            keys += key
    return keys


def play_through(tab, actions):
    for action in actions:
        tab.act(action)

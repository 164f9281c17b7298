import random

from games.core import Entry, Seed, get_game, resolve_chance
from games.core.record import Record


def random_record(name="backgammon", settings=None, seed_text="42"):
    """The record of a finished game of random moves."""
    game, seed, chooser = get_game(name), Seed.from_text(seed_text), random.Random(1)
    settings = game.settings(settings or {})
    state, log = resolve_chance(game, game.start(settings), seed)
    while (actor := game.actor(state)) is not None:
        action = chooser.choice(game.legal_actions(state))
        state, drawn = resolve_chance(game, game.apply(state, action), seed)
        log += [Entry(actor, action), *drawn]
    return Record(
        game=name,
        rules_version=game.rules_version,
        settings=settings,
        players=["Zoë", "Bo"][: game.seats],
        seed_hash=seed.commitment,
        seed=seed.hex,
        outcome=game.outcome(state),
        log=log,
    )

"""A stored game's past: its steps for the replay, and its record for export."""

from games.core import Entry, Json
from games.core.record import Record
from games.core.replay import replay
from playground.live import store
from playground.live.frames import describe_step
from playground.live.sitting import Step


def steps_of(game_id: str, start: int, count: int, *, with_views: bool) -> Json:
    game, log = store.read_game(game_id)
    sitting = store.restore(game, log[:start])
    wanted: list[Entry] = log[start : start + count]
    states = [sitting.state, *replay(sitting.rules, sitting.state, wanted)]
    steps = map(Step, range(start + 1, len(log) + 1), wanted, states, states[1:])
    described = [describe_step(sitting, step, with_view=with_views) for step in steps]
    first_view = {"view": sitting.rules.view(sitting.state)} if with_views else {}
    return {"seq": len(log), "steps": described, **first_view}


def record_of(game_id: str) -> Record:
    game, log = store.read_game(game_id)
    sitting = store.restore(game, log)
    return Record(
        game=game.kind,
        rules_version=game.rules_version,
        settings=game.settings,
        players=[player.title(sitting.kind, seat) for seat, player in enumerate(sitting.players)],
        practice=sitting.practice,
        seed_hash=sitting.seed.commitment,
        seed=sitting.revealed_seed,
        forfeit=sitting.forfeit,
        outcome=sitting.outcome,
        log=log,
    )

"""Reads and writes stored shows."""

from collections.abc import Sequence

import msgspec
from django.db import transaction
from msgspec.structs import replace

from games.core import Entry, Json, Seed, get_game, resolve_chance
from games.core.phrases import Phrase
from games.core.registry import current_rules_version
from games.twenty48 import TWENTY48, State
from games.twenty48.state import OPENING_TILES
from playground.common.errors import Refusal
from playground.live.creation import admit_host, create_game
from playground.live.models import Game
from playground.live.state import GameState, Player
from playground.live.store import shared_entry
from playground.live.turns import store as game_store
from playground.live.turns.state import standing_of
from playground.play.twenty48.descriptor import DESCRIPTOR
from playground.play.twenty48.models import MoveChunk, Show
from playground.play.twenty48.shows.endgame import Endgame
from playground.play.twenty48.shows.lane import StoredLane
from playground.play.twenty48.shows.race import Race, round_seed
from playground.play.twenty48.shows.tally import Curve, Tally
from playground.visitors.identity import lock_visitor

MAX_SHOWS_EACH = 2000


class ShowState(GameState, frozen=True, kw_only=True):
    """The controls. The boards are in the session's Race."""

    restarts: bool
    thinking: str
    by_hand: bool
    """Whether the host has taken over. The show is then paused."""
    requests: tuple[str, ...] = ()
    """What waits to be carried out: `step`, `skip`, `think` or a direction. It is not stored."""
    endgame: Endgame | None = None
    """Not stored either."""


@transaction.atomic
def create_show(host: str, settings: Json, bots: Sequence[str], seed: Seed | None) -> Show:
    admit_host(host)
    _require_space(host)
    return Show.objects.create(
        rules_version=current_rules_version(DESCRIPTOR.name),
        settings=settings,
        seed=(seed or Seed.random()).hex,
        bots=bots,
        host_id=host,
        pace=DESCRIPTOR.pace,
    )


@transaction.atomic
def create_practice(host: str, start: State, bot: str, thinking: str, seed: Seed | None) -> Show:
    """A show in which `host` plays on from `start`. Its game's seed gives the same tiles again."""
    settings = TWENTY48.settings({"size": start.rules.size, "spawn": start.rules.spawn})
    show = create_show(host, settings, [bot], seed)
    lane = StoredLane(
        start.cells,
        start.score,
        start.moves,
        spawns=start.moves + OPENING_TILES,
        hurried=False,
        curve=Curve(scores=[start.score], start=start.moves),
        tally=Tally(),
        practice=True,
    )
    show.lanes, show.thinking = msgspec.to_builtins([lane]), thinking
    show.paused = show.by_hand = True
    show.save()
    return show


def read_show(show_id: str) -> Show:
    try:
        return Show.objects.get(id=show_id)
    except Show.DoesNotExist:
        raise Refusal("unknown_game") from None


def state_of(show: Show) -> ShowState:
    return ShowState(
        id=show.id,
        host=show.host_id,
        paused="host" if show.paused else "",
        pace=show.pace,
        restarts=show.restarts,
        thinking=show.thinking,
        by_hand=show.by_hand,
        command_keys=tuple(show.command_keys),
    )


def restore(show: Show) -> Race:
    """Runs the bots once, for their next moves, and no query."""
    seed, lanes = Seed.from_text(show.seed), _lanes(show)
    return Race(
        show.rules_version, show.settings, seed, show.bots, show.round, lanes, show.thinking
    )


def write(game: ShowState, race: Race | None) -> None:
    """The controls, and the race if it has moved. Call it inside a transaction."""
    show = Show.objects.filter(id=game.id)
    show.update(
        paused=game.paused == "host",
        pace=game.pace,
        restarts=game.restarts,
        thinking=game.thinking,
        by_hand=game.by_hand,
        command_keys=game.command_keys,
    )
    if race is None:
        return
    lanes = msgspec.to_builtins(race.stored_lanes())
    show.update(round=race.round, lanes=lanes)
    MoveChunk.objects.bulk_create(
        MoveChunk(show_id=game.id, **moves._asdict()) for moves in race.unsaved_moves()
    )
    for lane in range(len(lanes)):
        chunks = MoveChunk.objects.filter(show_id=game.id, lane=lane)
        chunks.exclude(round__in=race.kept_rounds(lane)).delete()


def keep_game(show: Show, lane: int, round_number: int, visitor: str) -> Game:
    """Copy one of a bot's best games to the visitor's own, where it replays and exports."""
    chunks = show.chunks.filter(lane=lane, round=round_number).order_by("after")
    moves = "".join(chunks.values_list("moves", flat=True))
    best = [result for each in _lanes(show)[lane : lane + 1] for result in each.tally.best]
    if not any((result.round, result.moves) == (round_number, len(moves)) for result in best):
        raise Refusal("unknown_game", "That game is no longer among the bot's best.")
    seed, bot = round_seed(Seed.from_text(show.seed), round_number), show.bots[lane]
    state, log = _replay(show, seed, moves)
    copies = Game.objects.filter(host_id=visitor, seed=seed.hex, seats__agent=bot, seq=len(log))
    if copy := copies.first():
        return copy
    with transaction.atomic():
        game = create_game(
            DESCRIPTOR.name, show.settings, visitor, [Player(agent=bot)], typed_seed=seed
        )
        opened = game_store.restore(game, [])
        standing = standing_of(opened.rules, state)
        game_store.write(opened, replace(opened, state=state, standing=standing, seq=len(log)), log)
    return game


def _require_space(visitor: str) -> None:
    lock_visitor(visitor)
    if Show.objects.filter(host_id=visitor).count() >= MAX_SHOWS_EACH:
        sentence = Phrase(
            "You have started bots %d times, which is the most. Watch earlier ones.", MAX_SHOWS_EACH
        )
        raise Refusal("full", sentence)


def _lanes(show: Show) -> list[StoredLane]:
    return msgspec.convert(show.lanes, list[StoredLane], str_keys=True)


def _replay(show: Show, seed: Seed, moves: str) -> tuple[object, list[Entry]]:
    rules = get_game(DESCRIPTOR.name, show.rules_version)
    state, log = resolve_chance(rules, rules.start(show.settings), seed)
    for move in moves:
        state, spawned = resolve_chance(rules, rules.apply(state, move), seed)
        log += [shared_entry(0, move), *spawned]
    return state, log

"""The exported record of a game, and the check that it was played fairly."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

import msgspec

from games.core.chance import Seed
from games.core.errors import InputError
from games.core.files import decode_text
from games.core.phrases import Phrase
from games.core.protocols import CHANCE, Json, Outcome, TickGame, TurnGame
from games.core.registry import (
    check_stored_rules,
    get_game,
    get_tick_game,
    tick_game_names,
)
from games.core.replay import Entry, ReplayError, last_state
from games.core.shapes import ShapeError, read_json
from games.core.ticks import replay_ticks

FORMAT = "playground-game"
VERSION = 1
FORFEIT_VERSION = 2
"""Of a forfeit between two players, which version 1 left unscored."""
MAX_RECORD_BYTES = 64 << 20

_Hex256 = Annotated[str, msgspec.Meta(min_length=64, max_length=64, pattern=r"^[0-9a-fA-F]*\Z")]
_Version = Annotated[int, msgspec.Meta(ge=0, le=1_000_000)]


class Forfeit(msgspec.Struct, frozen=True):
    """A game that ended outside its rules: this seat ran out of time, or gave up.

    A room's host may also have `awarded` it to the other seat, or `stopped` it without a winner.
    """

    seat: int
    reason: Literal["time", "left", "awarded", "stopped"]

    def winner(self, seats: int) -> int | None:
        return 1 - self.seat if seats == 2 and self.reason != "stopped" else None


class Record(msgspec.Struct, kw_only=True):
    """`seed` and `outcome` are None until the game is over."""

    format: str = FORMAT
    version: int = VERSION
    game: str
    rules_version: _Version
    fingerprint: Annotated[str, msgspec.Meta(max_length=64)] | msgspec.UnsetType = msgspec.UNSET
    """Of the rules of a game that is not one of ours."""
    settings: Json
    players: list[str]
    practice: bool = False
    seed_hash: _Hex256
    seed: _Hex256 | None
    forfeit: Forfeit | None = None
    outcome: Outcome | None
    log: list[Entry]


class _Stamp(msgspec.Struct):
    format: str
    version: _Version


@dataclass(frozen=True, slots=True)
class Verification:
    steps: int
    draws: int
    outcome: Outcome


def final_outcome(
    game: TurnGame[Any] | TickGame[Any], state: Any, forfeit: Forfeit | None
) -> Outcome | None:
    """The result by the rules, or by a forfeit."""
    if forfeit is None:
        return game.outcome(state)
    return forfeit_outcome(game, state, game.scores(state), forfeit)


def forfeit_outcome(
    game: TurnGame[Any] | TickGame[Any], state: Any, scores: tuple[int, ...], forfeit: Forfeit
) -> Outcome:
    """`scores` are the state's.

    A game for two may have `forfeit_scores(state, loser)`. Otherwise the scores stay as they
    stood, except that 0-0 becomes one point for the winner.
    """
    winner = forfeit.winner(game.seats)
    if winner is None:
        return Outcome(scores)
    if forfeit_scores := getattr(game, "forfeit_scores", None):
        return Outcome(forfeit_scores(state, forfeit.seat), winner)
    return Outcome(scores if any(scores) else (1 - winner, winner), winner)


def record_version(seats: int, forfeit: Forfeit | None) -> int:
    """The oldest version that holds such a game, so that older installations can check it."""
    return FORFEIT_VERSION if forfeit and seats == 2 else VERSION


def write_record(record: Record) -> bytes:
    return msgspec.json.encode(record) + b"\n"


def read_record(data: bytes) -> Record:
    """Read a record as we wrote it, or as an editor saved it again. Raises InputError."""
    if len(data) > MAX_RECORD_BYTES:
        raise InputError("a game record has at most %s MiB", MAX_RECORD_BYTES >> 20)
    text = decode_text(data).strip()
    try:
        stamp = read_json(text, _Stamp)
        if stamp.format != FORMAT:
            raise InputError('not a Playground game record: "format" is not "%s"', FORMAT)
        if stamp.version not in (VERSION, FORFEIT_VERSION):
            known = Phrase("%s and %s", VERSION, FORFEIT_VERSION)
            raise InputError(
                "the record has version %(version)s; this Playground reads %(known)s",
                version=stamp.version,
                known=known,
            )
        record: Record = read_json(text, Record)
    except ShapeError as error:
        raise InputError("not a Playground game record: %(error)s", error=error) from None
    return record


def verify(record: Record) -> Verification:
    """Replay a record against the rules and its committed seed.

    Raises ReplayError at the first contradiction, and InputError if it cannot be checked.
    """
    if record.seed is None:
        raise InputError("the seed is still sealed; export the game again once it is over")
    seed = Seed.from_text(record.seed)
    check_stored_rules(record.game, record.fingerprint or "", record.rules_version)
    by_ticks = record.game in tick_game_names()
    game: Any = (get_tick_game if by_ticks else get_game)(record.game, record.rules_version)
    if seed.commitment != record.seed_hash.lower():
        raise ReplayError("the seed does not match the hash that was shown at the start")
    if by_ticks:
        state, steps = replay_ticks(game, record.settings, record.log, seed)
        draws = steps
    else:
        state, steps = last_state(game, record.settings, record.log, seed), len(record.log)
        draws = sum(entry.actor == CHANCE for entry in record.log)
    if record.forfeit and (game.outcome(state) or not 0 <= record.forfeit.seat < game.seats):
        raise ReplayError("the record names a forfeit that cannot have happened")
    outcome = final_outcome(game, state, record.forfeit)
    if record.forfeit and record.version < FORFEIT_VERSION:
        outcome = Outcome(game.scores(state), record.forfeit.winner(game.seats))
    if outcome != record.outcome:
        raise ReplayError("the log does not lead to the result that the record states")
    if outcome is None:
        raise ReplayError("the log stops before the game is over")
    return Verification(steps, draws, outcome)

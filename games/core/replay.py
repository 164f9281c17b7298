"""Steps a game along its log, and lets chance take its turns."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any, NamedTuple

from games.core.chance import Seed
from games.core.errors import InputError, quoted
from games.core.phrases import Phrase
from games.core.protocols import CHANCE, State, TurnGame
from games.core.user_code import CodeError


class Entry(NamedTuple):
    """One line of a game's log."""

    actor: int
    action: str


class ReplayError(InputError):
    """A log that the rules or the seed contradict."""

    code = "replay"


def draw(game: TurnGame[State], state: State, seed: Seed) -> str:
    """What chance does in this state."""
    return seed.pick(game.chance_key(state), game.chance_outcomes(state))


def resolve_chance(game: TurnGame[State], state: State, seed: Seed) -> tuple[State, list[Entry]]:
    """Play chance's turns until a seat acts or the game ends."""
    entries = []
    while game.actor(state) == CHANCE:
        entries.append(Entry(CHANCE, draw(game, state, seed)))
        state = game.apply(state, entries[-1].action)
    return state, entries


def replay(
    game: TurnGame[State], state: State, log: Iterable[Entry], seed: Seed | None = None
) -> Iterator[State]:
    """Yield the state after each entry. With a seed, check every draw against it too."""
    for number, (actor, action) in enumerate(log, start=1):
        try:
            _check_turn(game, state, Entry(actor, action), seed)
            state = game.apply(state, action)
        except CodeError:
            raise
        except InputError as error:
            raise ReplayError(
                "step %(number)s (%(action)s): %(error)s",
                number=number,
                action=quoted(action),
                error=error,
            ) from None
        yield state


def last_state(
    game: TurnGame[State],
    settings: Mapping[str, Any],
    log: Iterable[Entry],
    seed: Seed | None = None,
) -> State:
    start = game.start(settings)
    return deque(chain([start], replay(game, start, log, seed)), maxlen=1).pop()


def _check_turn(game: TurnGame[State], state: State, entry: Entry, seed: Seed | None) -> None:
    due = game.actor(state)
    if due is None:
        raise InputError("the game was already over")
    if due != entry.actor:
        raise InputError(
            Phrase("it was chance's turn")
            if due == CHANCE
            else Phrase("it was seat %(due)s's turn", due=due)
        )
    if due == CHANCE and seed is not None and (drawn := draw(game, state, seed)) != entry.action:
        raise InputError("the seed gives %(drawn)s", drawn=repr(drawn))

"""Who meets whom. A pair with None is a bye."""

import itertools
import math
from collections.abc import Collection, Iterable, Iterator, Sequence

Pair = tuple[int, int | None]

_MAX_SEARCH_STEPS = 20_000


def round_robin_rounds(players: int) -> int:
    return players - 1 + players % 2


def elimination_rounds(players: int) -> int:
    return max(1, math.ceil(math.log2(players)))


def round_robin(players: Sequence[int], number: int) -> list[Pair]:
    """Round `number`, from 0, by the circle method: one stays and the others rotate."""
    fixed, *ring = [None] * (len(players) % 2) + list(players)
    turn = number % len(ring)
    seated = [fixed, *ring[turn:], *ring[:turn]]
    return without(zip(seated[: len(seated) // 2], reversed(seated), strict=False), ())


def knock_out(survivors: Sequence[int]) -> list[Pair]:
    """Neighbours meet, and byes make the next round's field a power of two."""
    byes = 2 ** elimination_rounds(len(survivors)) - len(survivors)
    playing = survivors[byes:]
    matches: list[Pair] = list(zip(playing[::2], playing[1::2], strict=True))
    resting: list[Pair] = [(player, None) for player in survivors[:byes]]
    return [pair for both in itertools.zip_longest(resting, matches) for pair in both if pair]


def swiss(ranking: Sequence[int], met: Collection[frozenset[int | None]]) -> list[Pair]:
    """From the top down, each meets the nearest in the ranking whom they have not met, and
    whoever is left has the bye. Only if it cannot be helped are there rematches or second byes.
    """
    steps = itertools.count()

    def arrangements(left: list[int]) -> Iterator[list[Pair]]:
        if not left:
            yield []
            return
        choices: list[Pair] = [(left[0], other) for other in left[1:]]
        if len(left) % 2:
            choices.append((left[0], None))
        for pair in choices:
            if frozenset(pair) not in met and next(steps) < _MAX_SEARCH_STEPS:
                for rest in arrangements([player for player in left if player not in pair]):
                    yield [pair, *rest]

    neighbours = list(itertools.zip_longest(ranking[::2], ranking[1::2]))
    return sorted(next(arrangements(list(ranking)), neighbours), key=lambda pair: pair[1] is None)


def without(pairs: Iterable[tuple[int | None, int | None]], gone: Collection[int]) -> list[Pair]:
    """Whoever would have met someone who is gone has a bye."""
    kept = ([each for each in pair if each is not None and each not in gone] for pair in pairs)
    return [(pair[0], pair[1] if len(pair) > 1 else None) for pair in kept if pair]

"""What the commands share that play many games, perhaps with a user's own code."""

import contextlib
import random
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from games.core import Json, Seed
from games.core.user_code import CodeError
from playground.cli.streams import progress_bar

Result = TypeVar("Result")


@contextlib.contextmanager
def for_users_code(seed: Seed) -> Iterator[None]:
    """What it prints goes to standard error, and what it draws from `random` follows the seed."""
    random.seed(seed.for_agents)
    with contextlib.redirect_stdout(sys.stderr):
        yield


def play_all(
    games: Iterable[Result], count: int, note: Callable[[Result], str]
) -> tuple[list[Result], BaseException | None]:
    """The results, and what stopped the run early: raise that once they are printed."""
    results: list[Result] = []
    failure: BaseException | None = None
    try:
        with progress_bar("Playing") as show:
            for result in games:
                results.append(result)
                show(len(results) / count, f"game {len(results):,} {note(result)}")
    except CodeError as error:
        failure = CodeError(f"game {len(results) + 1:,} of {count:,}: {error}")
    except KeyboardInterrupt as interrupt:
        failure = interrupt
        for text in getattr(interrupt, "__notes__", ()):
            print(f"playground: {text}", file=sys.stderr)
    if failure and not results:
        raise failure
    return results, failure


def stopped_by(failure: BaseException | None) -> Json:
    """For the JSON of a run that is incomplete."""
    return {"error": str(failure) or "interrupted"} if failure else {}

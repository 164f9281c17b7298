"""Plays a series of games and reports them."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from games.core import Json, Seed, resolve_chance
from games.core.errors import quoted
from games.twenty48 import TWENTY48
from playground.contest import keyboard, printout
from playground.contest.bot_process import BotError, BotProcess, BotTimeout
from playground.contest.referee import Heat, Player, is_direction

Observer = Callable[[Json], None]
"""Gets the game's view at the opening and after each round, with the keys of `_observed` added."""

_SEED_BYTES = 32
_START_FACTOR = 2
_SUSPICIOUS_STREAK = 20
_ERROR_AT_THE_END = (
    "The bot ended with an error, but only after the game, which counts. Its input ends when "
    "the game does: in Python, loop with `for line in sys.stdin`."
)


@dataclass(frozen=True, slots=True)
class Series:
    """Game N has the seed `seed + N - 1`. Without a `bot`, a person plays."""

    settings: Json
    seed: int
    rounds: int = 1000
    games: int = 1
    bot: str | None = None
    timeout: float = 10.0
    pace: float = 0.0
    show_boards: bool = False
    verbose: bool = False


class ContestBot(BotProcess, contextlib.AbstractContextManager["ContestBot"]):
    """It has `timeout` seconds for an answer, and twice that for its first."""

    def __init__(self, command: str, timeout: float) -> None:
        super().__init__(command)
        self._timeout, self._allowed = timeout, _START_FACTOR * timeout

    def __exit__(self, *_error: object) -> None:
        self.stop()

    def answer(self, line: str) -> str:
        """Raises BotError."""
        seconds, self._allowed = self._allowed, self._timeout
        try:
            return self.ask(line, seconds)
        except BotTimeout as error:
            if self.is_writing:
                raise BotError("the bot does not read the boards on its standard input") from None
            if not self.answers_at_exit():
                raise BotError(f"{error} (--timeout allows more time)") from None
        raise BotError(
            f"the bot answered only when its input was closed after {seconds:g} s: it must flush "
            "its output after each move (in Python, print(move, flush=True)) and read one line "
            "at a time; if it is just slow, raise --timeout"
        )


def play_series(series: Series, observer: Observer | None = None) -> Iterator[Json]:
    """Yield each game's result. Raises BotError."""
    person = keyboard.Keyboard()
    for number in range(1, series.games + 1):
        heat = new_heat(series.settings, series.seed + number - 1, series.rounds)
        bot = None if series.bot is None else ContestBot(series.bot, series.timeout)
        with bot or contextlib.nullcontext():
            for _ in play_heat(heat, (bot or person).answer, series):
                if observer:
                    observer(_observed(heat, number, series.games))
        if number == 1 and bot and (bot.exit_status or 0) > 0:
            print(_ERROR_AT_THE_END, file=sys.stderr)
        yield heat.result()
        if heat.given_up:
            return


def new_heat(settings: Json, seed: int, rounds: int) -> Heat:
    seed %= 1 << 8 * _SEED_BYTES
    chance = Seed(seed.to_bytes(_SEED_BYTES))
    start = TWENTY48.start(settings)
    return Heat(start, lambda state: resolve_chance(TWENTY48, state, chance)[0], seed, rounds)


def play_heat(heat: Heat, player: Player, series: Series) -> Iterator[None]:
    """Play and print the game, pausing at the opening and after each round."""
    warned = series.bot is None
    while True:
        due = time.monotonic() + series.pace
        yield
        if series.show_boards:
            print(printout.board_and_status(heat), flush=True)
        if heat.ending:
            return
        answer = _play_round(heat, player, series.verbose)
        if answer is not None and not warned and (advice := _advice(heat, answer)):
            warned = True
            print(advice, file=sys.stderr)
        if series.show_boards:
            print()
        if series.pace:
            time.sleep(max(0.0, due - time.monotonic()))


def _advice(heat: Heat, answer: str) -> str | None:
    if not is_direction(answer):
        return (
            f"The bot answered {quoted(answer)}, which is no direction and costs a round. "
            "Only N, E, S or W belong on its standard output."
        )
    if heat.invalid_in_a_row == _SUSPICIOUS_STREAK:
        return (
            f"The bot's last {_SUSPICIOUS_STREAK} answers moved nothing, so it keeps getting "
            "the same board. It must try another direction then."
        )
    return None


def _play_round(heat: Heat, player: Player, verbose: bool) -> str | None:
    if verbose:
        print(f"{printout.rule_line(heat.state.rules.spawn)}\nInput: {heat.line}", flush=True)
    try:
        answer = heat.play_round(player)
    except BotError as error:
        raise BotError(f"round {heat.round} of seed 0x{heat.seed:X}: {error}") from None
    if verbose and answer is not None:
        print(f"Key: {answer if answer.isascii() and answer.isprintable() else ascii(answer)}")
    return answer


def _observed(heat: Heat, number: int, games: int) -> Json:
    return {
        **TWENTY48.view(heat.state),
        "round": heat.round,
        "round_limit": heat.limit,
        "game": number,
        "games": games,
        "seed": f"0x{heat.seed:X}",
        "valid": heat.valid,
        "finished": heat.ending is not None,
    }

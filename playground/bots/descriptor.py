"""The games that bots play, and all that the editor and the referee know about each."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.module_loading import import_string

from agents.core import Decision
from games.core import InputError, Json, get_game, get_tick_game, tick_game_names
from games.core.errors import quoted
from games.core.phrases import Phrase
from playground.bots.answers import read_answer
from playground.bots.limits import MOVE_SECONDS, PROTOCOL_VERSION
from playground.classroom.formats.base import BANK_SECONDS
from playground.common.errors import Refusal
from playground.common.languages.text import translated
from playground.live.classroom_game import ClassroomGame, classroom_games
from playground.realtime.hub import encode


class LineProtocol(ABC):
    """One game's lines and answers, for one start of a bot's program."""

    def __init__(self, game: str, seat: int) -> None:
        self.game, self.seat = game, seat

    def follow(self, history: Sequence[str]) -> None:  # noqa: B027
        """Before each line, if `BotGame.sends_history`: every action so far, chance's too."""

    @abstractmethod
    def line(self, state: Any, bank: float) -> str:
        """What the bot reads before it acts."""

    @abstractmethod
    def action(self, state: Any, answer: str) -> str:
        """The action that an answer names, which the rules may yet refuse. Raises InputError."""

    @abstractmethod
    def substitute(self, state: Any) -> str | None:
        """What is played for a bot that gave no valid answer. With None it is asked again."""

    def forced(self, state: Any) -> str | None:
        """An action that is played without asking."""
        return None

    @abstractmethod
    def sample_states(self) -> list[Any]:
        """The editor enters only a bot that has a valid answer in each of these."""

    def sample_lines(self) -> list[str]:
        return [self.line(state, BANK_SECONDS) for state in self.sample_states()]

    def hard_states(self) -> list[Any]:
        """A bot that fails in one of these is entered with a warning."""
        return []

    def hard_advice(self) -> str:
        """That warning."""
        return ""

    def legal_action(self, state: Any, answer: str) -> str:
        """Raises InputError for an answer that the referee would count as invalid."""
        return self.action(state, answer)

    def with_details(self, state: Any, thought: Decision) -> Decision:
        """Adds what the game's page needs to draw a bot's candidates."""
        return thought

    def is_out_of_rounds(self, state: Any, faults: int, limits: Json) -> bool:
        return False


def json_line(facts: Json, bank: float) -> str:
    return encode({"version": PROTOCOL_VERSION, **facts, "bank": round(bank, 3)})


@dataclass(frozen=True)
class BotGame:
    name: str
    folder: str
    """The name of its protocol, kits and starters."""
    search_title: Phrase
    """Of the starter that searches."""
    watched_milliseconds: int
    """For a move, while its author watches a bot practise."""
    invalid_in_a_row: int = 100
    """So many invalid answers end the game."""
    is_real_time: bool = False
    """On the wall it then runs no faster for a bot than for a person."""
    has_slow_lines: bool = False
    """Whether a line takes longer to make than a trip to another thread."""
    rules_need_kernels: bool = True
    sends_history: bool = False

    def new_protocol(self, seat: int) -> LineProtocol:
        """The rules are imported only now, since some need Numba."""
        lines: type[LineProtocol] = import_string(f"playground.bots.protocols.{self.folder}.Lines")
        return lines(self.name, seat)

    def sample_turns(self) -> Json:
        """The lines on which the editor tries a bot before it enters a room."""
        rules = get_tick_game(self.name) if self.name in tick_game_names() else get_game(self.name)
        protocol = self.new_protocol(0)
        return {
            "settings": rules.settings({}),
            "seconds": MOVE_SECONDS,
            "lines": protocol.sample_lines(),
            "hard_lines": [protocol.line(state, BANK_SECONDS) for state in protocol.hard_states()],
            "advice": protocol.hard_advice(),
        }

    def sample_faults(self, answers: Sequence[str]) -> list[str]:
        """For the answer to each of those lines, why the referee would refuse it, or nothing."""
        protocol, faults = self.new_protocol(0), []
        states = [*protocol.sample_states(), *protocol.hard_states()]
        if len(answers) > len(states):
            raise Refusal("invalid", "There are only %d turns to answer.", len(states))
        for state, answer in zip(states, answers, strict=False):
            try:
                protocol.legal_action(state, read_answer(answer).action)
                faults.append("")
            except InputError as error:
                faults.append(translated(error))
        return faults


_WITH_OWN_PROTOCOL = {
    game.name: game
    for game in (
        BotGame("2048", "twenty48", Phrase("Expectimax"), 120, rules_need_kernels=False),
        BotGame(
            "backgammon",
            "backgammon",
            Phrase("Expectimax"),
            700,
            invalid_in_a_row=10,
            has_slow_lines=True,
        ),
        BotGame("pacman", "pacman", Phrase("Search"), 40, is_real_time=True),
    )
}


def bot_games() -> dict[str, BotGame]:
    """Every game that a room offers, by name."""
    others = [game for game in classroom_games() if game.name not in _WITH_OWN_PROTOCOL]
    return _WITH_OWN_PROTOCOL | {game.name: _by_general_protocol(game) for game in others}


def get_bot_game(name: str) -> BotGame:
    """Raises Refusal, as for a stored bot whose game's file is not served."""
    if name not in (games := bot_games()):
        names = {"asked": quoted(name), "all": ", ".join(games)}
        raise Refusal("invalid", "Bots play %(all)s, not %(asked)s.", **names)
    return games[name]


def _by_general_protocol(game: ClassroomGame) -> BotGame:
    return BotGame(
        game.name,
        "turns",
        Phrase("Look ahead"),
        500,
        invalid_in_a_row=10,
        has_slow_lines=True,
        rules_need_kernels=game.rules_need_kernels,
        sends_history=True,
    )

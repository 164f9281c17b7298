"""What the site needs to know about a game besides its rules. Each game's app registers one."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any

from agents.core import Agent, Budget, make_agent
from games.core import Json, get_game
from games.core.record import Record
from playground.common.errors import Refusal
from playground.live import guests

if TYPE_CHECKING:
    from playground.realtime.cache import SessionCache


class Kind(ABC):
    """Import rules and agents inside methods: the first page must not wait for Numba."""

    name: str
    page_template: str
    card_template: str
    socket_folder: str

    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def describe(self, settings: Json) -> str:
        """The settings in a few words, for lists."""

    @abstractmethod
    def agent_titles(self) -> dict[str, str]:
        """The agents that the site offers, by name."""

    @abstractmethod
    def record(self, game_id: str) -> Record: ...

    @abstractmethod
    def steps(self, game: Any, start: int, count: int, *, with_views: bool) -> Json:
        """A stretch of a stored game, for its replay."""

    def tables(self) -> "SessionCache[Any]":
        """The loaded games. A kind that is no GameKind brings its own."""
        from playground.live.service import loaded_games

        return loaded_games

    def make_agent(self, name: str, seed: int = 0) -> Agent:
        if source := guests.source_of(name):
            return source.make_agent(name, seed)
        return make_agent(self.name, name, seed=seed)

    def agent_title(self, name: str) -> str:
        source = guests.source_of(name)
        return source.title(name) if source else self.agent_titles().get(name, name)

    def warm_up_name(self, agent: str) -> str:
        """Which warm-up gets this agent ready."""
        return self.name

    def page_context(self, game: Any, visitor: str) -> Json:
        """What the game's template needs beyond what every game's gets."""
        return {}


class GameKind(Kind):
    """A game of turns, which this app runs by itself."""

    socket_folder = "games"
    adviser: str
    """The agent that gives hints."""
    budget = Budget()
    hurried_budget = Budget(plies=1)
    """For a watched agent while others wait to think."""
    rematch_changes_seats = False
    """For a game in which the seat decides who moves first."""
    is_quick = False
    """Whether a turn and its view take less time than a trip to another thread."""

    def record(self, game_id: str) -> Record:
        from playground.live.history import record_of

        return record_of(game_id)

    def steps(self, game: Any, start: int, count: int, *, with_views: bool) -> Json:
        from playground.live.history import steps_of

        return steps_of(game, start, count, with_views=with_views)

    def typed_ahead(self, action: str) -> list[str]:
        """The actions in one message. Those after the first are taken if they are legal by then."""
        return [action]

    def legal(self, state: Any) -> Json:
        """What the acting seat may do, in the form that the board wants."""
        return {"actions": list(get_game(self.name).legal_actions(state))}

    def label(self, action: str, after: Any) -> str:
        """An action as the move list shows it."""
        return action

    def milestone(self, state: Any) -> Json | None:
        """What a move list notes after the step that led here, such as a game's result."""
        return None

    def is_at_limit(self, state: Any, limits: Json) -> bool:
        """Whether a game that a room has limited must stop here."""
        return False

    def is_stuck(self, state: Any) -> bool:
        """Whether a game that is not over has no move left, and stays open only for an undo."""
        return False

    def makes_practice(self, action: str) -> bool:
        """Whether this action, such as an undo, turns the game into practice."""
        return False


_kinds: dict[str, Kind] = {}


def register(kind: Kind) -> None:
    _kinds[kind.name] = kind


def get_kind(name: str) -> Kind:
    return _kinds[name]


def get_turn_kind(name: str) -> GameKind:
    if not isinstance(kind := _kinds[name], GameKind):
        raise Refusal("unknown_game")
    return kind


def all_kinds() -> list[Kind]:
    return list(_kinds.values())

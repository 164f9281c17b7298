"""What the site needs to know about a game besides its rules. Each game's app registers one."""

from abc import ABC, abstractmethod
from typing import Any

from agents.core import Agent, Budget, make_agent
from games.core import Json, get_game


class GameKind(ABC):
    """Import rules and agents inside methods: the first page must not wait for Numba."""

    name: str
    page_template: str
    card_template: str
    adviser: str
    """The agent that gives hints."""
    budget = Budget()
    hurried_budget = Budget(plies=1)
    """For a watched agent while others wait to think."""

    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def describe(self, settings: Json) -> str:
        """The settings in a few words, for lists."""

    @abstractmethod
    def agent_titles(self) -> dict[str, str]:
        """The agents that the site offers, by name."""

    def make_agent(self, name: str, seed: int = 0) -> Agent:
        return make_agent(self.name, name, seed=seed)

    def page_context(self, settings: Json, visitor: str) -> Json:
        """What the game's template needs beyond what every game's gets."""
        return {}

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

    def makes_practice(self, action: str) -> bool:
        """Whether this action, such as an undo, turns the game into practice."""
        return False


_kinds: dict[str, GameKind] = {}


def register(kind: GameKind) -> None:
    _kinds[kind.name] = kind


def get_kind(name: str) -> GameKind:
    return _kinds[name]


def all_kinds() -> list[GameKind]:
    return list(_kinds.values())

"""What the site needs to know about a game besides its rules.

Each game has one descriptor, which its app's descriptor.py registers. Nothing else lists the games.
"""

import contextlib
import functools
from abc import ABC, abstractmethod
from typing import Any, Protocol

from django.conf import settings
from django.utils.functional import lazy
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from agents.core import Agent, Budget
from agents.core.registry import named_agent
from games.core import Entry, Json, TurnGame, get_game
from games.core.phrases import Phrase
from games.core.registry import GAMES
from playground.common.errors import Refusal
from playground.common.languages.text import translated
from playground.live.control import ControlledSession
from playground.live.state import Player, Step
from playground.realtime.hub import CachedText

LEVEL_TITLES = {
    "beginner": gettext_lazy("Beginner"),
    "casual": gettext_lazy("Casual"),
    "intermediate": gettext_lazy("Intermediate"),
    "advanced": gettext_lazy("Advanced"),
    "expert": gettext_lazy("Expert"),
}


class AgentSource(Protocol):
    """Supplies agents named `PREFIX:anything`. The setting AGENT_SOURCES lists these by prefix."""

    def title(self, agent: str) -> str:
        """Without a query: frames ask for it."""

    def make_agent(self, agent: str, seed: int) -> Agent: ...

    def offered(self, room_id: str, game: str) -> list[str]:
        """Those that a room's activities can choose."""

    def settings(self, agent: str) -> Json:
        """Those of its game that it can play with no other value, such as a board's size."""


@functools.cache
def _agent_sources() -> dict[str, AgentSource]:
    return {prefix: import_string(path)() for prefix, path in settings.AGENT_SOURCES.items()}


def source_of(agent: str) -> AgentSource | None:
    return _agent_sources().get(agent.partition(":")[0])


class GameDescriptor(ABC):
    """Import rules and agents inside methods: the first page must not wait for Numba."""

    name: str
    folder: str
    """Under static/, where it holds board.js and board.css, and under templates/.

    Where one board draws many games, the game's name follows a #.
    """
    is_available = True
    fingerprint = ""
    """Of a one-file game's rules, which may change without a new version."""
    has_small_card = False
    """On the page of all games."""
    rules_need_kernels = True
    """If not, a room's games go on while a first start compiles the agents."""
    own_session: type[ControlledSession[Any]] | None = None
    """For a game that is no game of turns."""
    socket_folder = "games"

    @property
    def script(self) -> str:
        return f"{self.folder.partition('#')[0]}/board.js"

    @property
    def styles(self) -> str:
        return f"{self.folder.partition('#')[0]}/board.css"

    @property
    def page_template(self) -> str:
        return f"{self.folder}/game.html"

    @property
    def card_template(self) -> str:
        return f"{self.folder}/card.html"

    @property
    def rules_template(self) -> str:
        """The items of a list."""
        return f"{self.folder}/rules.html"

    def title(self) -> str:
        return translated(GAMES[self.name].title)

    @abstractmethod
    def describe(self, settings: Json) -> str:
        """The settings in a few words, for lists."""

    @abstractmethod
    def agent_titles(self) -> dict[str, str]:
        """The agents that the site offers, by name."""

    def make_agent(self, name: str, seed: int = 0) -> Agent:
        if source := source_of(name):
            return source.make_agent(name, seed)
        return named_agent(self.name, name, seed=seed)

    def agent_title(self, name: str) -> str:
        source = source_of(name)
        return source.title(name) if source else self.agent_titles().get(name, name)

    def agents_in_room(self, room_id: str) -> dict[str, str]:
        """`agent_titles`, and those of the agents that were added to this room."""
        return self.agent_titles() | {
            agent: source.title(agent)
            for source in _agent_sources().values()
            for agent in source.offered(room_id, self.name)
        }

    def settings_for_agent(self, name: str) -> Json:
        """The settings that a game against this agent must have."""
        source = source_of(name)
        return source.settings(name) if source else {}

    def player_title(self, player: Player, seat: int) -> str:
        if player.agent:
            return self.agent_title(player.agent)
        return player.name or _("Player %d") % (seat + 1)

    def name_in_frames(self, player: Player, seat: int) -> object:
        """A person's own name, or a title that each viewer reads in their language."""
        if player.name and not player.agent:
            return player.name
        return CachedText(_lazy_title(self, player, seat))

    def warm_ups(self, agent: str) -> list[str]:
        """The names of the warm-ups that get this agent ready."""
        return [self.name]

    def page_context(self, game: Any, visitor: str) -> Json:
        """What the game's template needs beyond what every game's gets."""
        return {}


_lazy_title = lazy(GameDescriptor.player_title, str)


class TurnDescriptor(GameDescriptor):
    """A game of turns, which TurnSession runs."""

    adviser: str
    """The agent that gives hints."""
    budget = Budget()
    hurried_budget = Budget(plies=1)
    """For a watched agent while others wait to think."""
    rematch_changes_seats = False
    """For a game in which the seat decides who moves first."""
    is_quick = False
    """Whether a turn and its view take less time than a trip to another thread."""

    def budget_of(self, agent: str) -> Budget:
        return self.budget

    def reply_seconds(self, agent: str) -> float | None:
        """For an agent that answers a person by the clock, and sooner under load."""
        return None

    def view(
        self, rules: TurnGame[Any], state: Any, last: Entry | None = None, seq: int = 0
    ) -> Json:
        """What the board draws of a state, to which `last` has led as step `seq`."""
        return rules.view(state)

    def position(self, state: Any) -> bytes:
        """For a game with a `fingerprint`: what a stored game must find again in this state."""
        return b""

    def guarded(self) -> contextlib.AbstractContextManager[None]:
        """Around work on rules that may be faulty. A fault becomes the Refusal `rules`."""
        return contextlib.nullcontext()

    def describe_step(self, step: Step) -> Json:
        """For frames and replays, without its view."""
        actor, action = step.entry
        label = self.label(action, step.after)
        described: Json = {"seq": step.seq, "actor": actor, "action": action, "label": label}
        if milestone := self.milestone(step.after):
            described["milestone"] = milestone
        if step.thought:
            described["thought"] = step.thought
        return described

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

    def has_reached(self, limits: Json, state: Any, seq: int) -> bool:
        """As `is_at_limit`, for a game whose states do not count its steps."""
        return self.is_at_limit(state, limits)

    def is_stuck(self, state: Any) -> bool:
        """Whether a game that is not over has no move left, and stays open only for an undo."""
        return False

    def makes_practice(self, action: str) -> bool:
        """Whether this action, such as an undo, turns the game into practice."""
        return False


class MissingGame(GameDescriptor):
    """Stands in for a game whose file is gone or changed, so that lists and results still open."""

    is_available = False
    folder = "play/boards/file"

    def __init__(self, name: str, *, is_changed: bool = False) -> None:
        self.name, self.is_changed = name, is_changed

    def refusal(self) -> Refusal:
        if self.is_changed:
            sentence = Phrase(
                "The rules of “%(game)s” have changed since this began. It comes back when the "
                "server is started with the earlier version of that game’s file.",
                game=self.name,
            )
        else:
            sentence = Phrase(
                "This server was started without the game “%(game)s”. It comes back when the "
                "server is started with that game’s file: playground --game FILE",
                game=self.name,
            )
        return Refusal("unavailable", sentence)

    def title(self) -> str:
        return _descriptors[self.name].title() if self.is_changed else self.name

    def describe(self, settings: Json) -> str:
        return _("Its rules have changed") if self.is_changed else _("Its file is missing")

    def agent_titles(self) -> dict[str, str]:
        return {name: str(title) for name, title in LEVEL_TITLES.items()}


_descriptors: dict[str, GameDescriptor] = {}


def register(*descriptors: GameDescriptor) -> None:
    """The site shows the games in the order of registration."""
    _descriptors.update((each.name, each) for each in descriptors)


def get_descriptor(name: str, fingerprint: str | None = None) -> GameDescriptor:
    """A MissingGame if the server lacks the game, or has other rules than `fingerprint` names."""
    found = _descriptors.get(name)
    if found is None or fingerprint not in (None, found.fingerprint):
        return MissingGame(name, is_changed=found is not None)
    return found


def get_turn_descriptor(name: str) -> TurnDescriptor:
    if not isinstance(descriptor := get_descriptor(name), TurnDescriptor):
        raise Refusal("unknown_game")
    return descriptor


def all_descriptors() -> list[GameDescriptor]:
    return list(_descriptors.values())

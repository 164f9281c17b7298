"""Makes a whole `TurnGame` of the `GAME` in a plain Python file; docs/extending.md describes it."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from games.core.chance import DrawKey
from games.core.completed import CompletedRules
from games.core.errors import IllegalAction, InputError, quoted
from games.core.protocols import CHANCE, Json, Outcome
from games.core.user_code import CodeError, describe_error

MAX_NAME = 20


class GameFault(CodeError):
    """The game's own code is at fault, and not a player."""

    code = "game_fault"


class Counted(NamedTuple):
    """A state of a game with chance and no `chance_key`. Its draws are named by their number."""

    own: Any
    draws: int


class FileGame:
    """The rules as the site, replays and the arena use them.

    They take legal actions only, and an exception in the file becomes a `GameFault`.
    """

    def __init__(
        self, own: Any, path: Path, source: str, *, usual_name: str = "", is_shipped: bool = False
    ) -> None:
        self.own, self.path, self.source, self.is_shipped = own, path, source, is_shipped
        """`own` is the file's GAME, with the optional attributes that only the site reads."""
        given = getattr(own, "name", "") or usual_name or path.stem
        self.name = url_name(given) or url_name(path.stem) or "game"
        self.title = str(getattr(own, "title", None) or _title_of(given))
        self.rules: Any = CompletedRules(own, self.name)
        """For searches and agents' functions, which work on `own_state(state)`."""
        self.seats: int = self.rules.seats
        self.rules_version: int = self.rules.rules_version
        self.has_chance = bool(getattr(own, "has_chance", False))
        """The loader also sets it when its random games meet chance."""
        self.attribute = "GAME"
        """Under which its module has it. An entry point may name another."""
        self.fingerprint = ""
        """Stored with each game. Ours have none, since they keep their old versions instead."""

    def own_state(self, state: Any) -> Any:
        """The state as the file's code knows it."""
        return state.own if type(state) is Counted else state

    def guarded(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """Call something that runs the file's code."""
        try:
            return function(*arguments)
        except InputError:
            raise
        except (Exception, SystemExit) as error:
            raise GameFault(describe_error(error, self.path)) from error

    def settings(self, given: Mapping[str, Any]) -> Json:
        return dict(self.guarded(self.rules.settings, given))

    def start(self, settings: Mapping[str, Any]) -> Any:
        state = self.guarded(self.rules.start, self.settings(settings))
        counts_draws = self.has_chance and not hasattr(self.own, "chance_key")
        return Counted(state, 0) if counts_draws else state

    def actor(self, state: Any) -> int | None:
        actor = self.guarded(self.rules.actor, self.own_state(state))
        return None if actor is None else int(actor)

    def legal_actions(self, state: Any) -> Sequence[str]:
        if self.actor(state) in (None, CHANCE):
            return []
        return list(self.guarded(self.rules.legal_actions, self.own_state(state)))

    def chance_outcomes(self, state: Any) -> Sequence[tuple[str, int]]:
        if self.actor(state) != CHANCE:
            return []
        return list(self.guarded(self.rules.chance_outcomes, self.own_state(state)))

    def chance_key(self, state: Any) -> DrawKey:
        if type(state) is Counted:
            return DrawKey("draw", 0, 0, state.draws)
        if not hasattr(self.own, "chance_key"):
            raise GameFault(f"{self.path.name}: chance is rare here, so say `has_chance = True`")
        return DrawKey(*self.guarded(self.own.chance_key, state))

    def apply(self, state: Any, action: str) -> Any:
        drawn = dict(self.chance_outcomes(state))
        # The file never sees a player's text: it may hand its actions to `eval`.
        if action not in (drawn or self.legal_actions(state)):
            if self.actor(state) is None:
                raise IllegalAction("the game is over")
            raise IllegalAction("%(action)s is not a legal move", action=quoted(action))
        after = self.guarded(self.rules.apply, self.own_state(state), action)
        return Counted(after, state.draws + bool(drawn)) if type(state) is Counted else after

    def view(self, state: Any) -> Json:
        view: Json = self.guarded(self.rules.view, self.own_state(state))
        return view

    def scores(self, state: Any) -> tuple[int, ...]:
        return tuple(map(int, self.guarded(self.rules.scores, self.own_state(state))))

    def outcome(self, state: Any) -> Outcome | None:
        found = self.guarded(self.rules.outcome, self.own_state(state))
        if found is None:
            return None
        winner = None if found.winner is None else int(found.winner)
        return Outcome(tuple(map(int, found.scores)), winner)


def url_name(text: str) -> str:
    """Small letters, digits and hyphens: "Mühle_2" becomes "muhle-2"."""
    plain = unicodedata.normalize("NFKD", text.casefold()).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[a-z0-9]+", plain))[:MAX_NAME].rstrip("-")


def _title_of(name: str) -> str:
    words = re.sub(r"[-_\s]+", " ", name).strip()
    return words[:1].upper() + words[1:]

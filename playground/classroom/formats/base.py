"""What every kind of activity provides. Methods that take a Snapshot run inside a transaction."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext as _

from games.core import Json
from playground.classroom.models import Activity, Bout, Entrant, Room
from playground.classroom.snapshot import Ledger, Snapshot
from playground.classroom.standings import Glances, Standings
from playground.live.classroom_game import ClassroomGame, classroom_games, get_classroom_game
from playground.live.commands import unknown_command
from playground.live.kinds import get_kind
from playground.live.supervision import GameSummary

BANK_SECONDS = 600
"""A bot's thinking time for one game, unless the option `bank` sets another."""


class Chore(NamedTuple):
    """Slow work. `slices` runs on the thinking pool, an item at a time; `store` gets all items."""

    key: str
    slices: Callable[[], Iterator[Any]]
    store: Callable[[Ledger, list[Any]], None]
    rest_seconds: float = 0.0


class Action(NamedTuple):
    """A button for the host, which sends the command `name` to the format."""

    name: str
    label: str
    primary: bool = False


class Format(ABC):
    name: str
    ranked = True
    """Whether its games are sealed, its students get no advice, and latecomers wait."""
    is_same_for_all = False
    """Whether all get the same luck or questions, so that a second attempt is easier."""
    hides_boards = False
    """Whether the wall shows boards only when the host asks."""
    voids_bouts = True
    """Whether one game can be voided apart from its entrant."""
    takes_stage = True
    """Whether it opens on every screen, and so ends the activity before it."""
    asks_first = False
    """Whether the host must see its options before it can start."""

    @abstractmethod
    def heading(self) -> str: ...

    def title(self, teaching: ClassroomGame) -> str:
        return self.heading()

    def game_title(self, game: str) -> str:
        return get_kind(game).title()

    def usual_title(self, game: str) -> str:
        return f"{self.title(get_classroom_game(game))}: {self.game_title(game)}"

    @abstractmethod
    def summary(self) -> str:
        """One sentence for the host."""

    def page_of(self, activity: Activity) -> str | None:
        """The address of an activity that does not take the stage."""
        return None

    def games(self) -> list[str]:
        return [teaching.name for teaching in classroom_games()]

    @abstractmethod
    def fields(self, teaching: ClassroomGame, room: Room) -> dict[str, forms.Field]:
        """Each has an `initial`, or may stay empty."""

    @abstractmethod
    def options(self, teaching: ClassroomGame, room: Room, chosen: Json) -> Json:
        """What the activity stores of the cleaned fields. Raises InputError."""

    @abstractmethod
    def standings(self, ledger: Ledger, glances: Glances) -> Standings: ...

    def check_start(self, snapshot: Snapshot, game: str, options: Json) -> None:
        """Before the running activity is ended for it. Raises Refusal."""
        return

    def begin(self, snapshot: Snapshot, ledger: Ledger) -> None:
        self.advance(snapshot, ledger)

    @abstractmethod
    def is_due(self, snapshot: Snapshot, ledger: Ledger, glances: Glances) -> bool:
        """Whether `advance` has something to do. Asked five times a second, so no queries."""

    @abstractmethod
    def advance(self, snapshot: Snapshot, ledger: Ledger) -> None: ...

    def must_end(self, ledger: Ledger, bout: Bout) -> bool:
        """Whether a game that is still being played has had its time."""
        return False

    def settle(self, snapshot: Snapshot, ledger: Ledger, bout: Bout, result: Json) -> None:
        """A bout's game has ended."""
        bout.result = result
        bout.save(update_fields=["result"])

    def figures(self, ledger: Ledger, glance: GameSummary) -> Json:
        """What to keep of a finished game besides its outcome."""
        return {}

    def chores(self, ledger: Ledger) -> Iterator[Chore]:
        """What is still to be computed. An activity closes only once there is nothing."""
        return iter(())

    def on_wall(self, ledger: Ledger) -> list[Bout]:
        """By default each entrant's latest."""
        return [bouts[-1] for bouts in ledger.bouts_of.values() if bouts]

    def places_on_wall(self, ledger: Ledger, glances: Glances) -> dict[int, int]:
        """In a race, each bout's place at this moment."""
        return {}

    def headline(self, ledger: Ledger) -> str:
        done = sum(bout.result is not None for bout in self.on_wall(ledger))
        numbers = {"done": done, "all": len(self.on_wall(ledger))}
        return _("%(done)d of %(all)d finished") % numbers

    def actions(self, ledger: Ledger) -> list[Action]:
        return []

    def is_complete(self, ledger: Ledger) -> bool:
        """Whether all that is left is for the host to end it."""
        return bool(ledger.bouts) and not ledger.unsettled

    def host_command(self, snapshot: Snapshot, ledger: Ledger, name: str, value: Any) -> None:
        raise unknown_command(name)

    def student_command(
        self, snapshot: Snapshot, ledger: Ledger, student_id: int, name: str, value: Any
    ) -> None:
        raise unknown_command(name)

    def for_host(self, ledger: Ledger) -> Json:
        """Additions to the host's frame."""
        return {}

    def for_student(self, ledger: Ledger, entrant: Entrant | None) -> Json:
        """Additions to a student's frame. `note` is a line on what they are to do."""
        return {}

    def games_of(self, ledger: Ledger, entrant: Entrant) -> list[tuple[Bout, str, str]]:
        """Each game's bout, label and id."""
        played = ledger.bouts_of[entrant.id]
        return [
            (bout, self.round_label(ledger, bout), bout.game_id) for bout in played if bout.game_id
        ]

    def round_label(self, ledger: Ledger, bout: Bout) -> str:
        """Names the link to a bout's replay."""
        return _("Replay")


def score_of(bout: Bout, glances: Glances) -> int:
    """Of a game for one, finished or not."""
    if bout.result:
        return int(bout.result["scores"][0])
    return glances[bout.game_id].scores[0] if bout.game_id in glances else 0


def players_field(initial: str = "people") -> forms.Field:
    choices = {
        "people": _("Students"),
        "either": _("Bots or students"),
        "bots": _("Only bots"),
    }
    hint = _("Where both may, a connected bot plays for its student.")
    return forms.ChoiceField(label=_("Who plays"), help_text=hint, choices=choices, initial=initial)


def bank_field() -> forms.Field:
    label = _("A bot’s seconds a game")
    return forms.IntegerField(label=label, min_value=1, max_value=7200, initial=BANK_SECONDS)

"""What every kind of activity provides. Methods that take a Snapshot run inside a transaction."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext as _

from games.core import Json
from playground.classroom.models import Activity, Entrant, Match, Room
from playground.classroom.standings import Standings, Summaries
from playground.classroom.state import ActivityState, RoomState
from playground.live.classroom_game import ClassroomGame, classroom_games, get_classroom_game
from playground.live.commands import unknown_command
from playground.live.control import GameSummary
from playground.live.descriptor import get_descriptor

BANK_SECONDS = 600
"""A bot's thinking time for one game, unless the option `bank` sets another."""


class Computation(NamedTuple):
    """Slow work. `slices` runs on the thinking pool, an item at a time; `store` gets all items."""

    key: str
    slices: Callable[[], Iterator[Any]]
    store: Callable[[ActivityState, list[Any]], None]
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
    voids_matches = True
    """Whether one game can be voided apart from its entrant."""
    becomes_current = True
    """Whether it opens on every screen, and so ends the activity before it."""
    asks_first = False
    """Whether the host must see its options before it can start."""

    @abstractmethod
    def heading(self) -> str: ...

    def title(self, teaching: ClassroomGame) -> str:
        return self.heading()

    def game_title(self, game: str) -> str:
        return get_descriptor(game).title()

    def usual_title(self, game: str) -> str:
        return f"{self.title(get_classroom_game(game))}: {self.game_title(game)}"

    @abstractmethod
    def description(self) -> str:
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
    def standings(self, activity: ActivityState, summaries: Summaries) -> Standings: ...

    def check_start(self, room: RoomState, game: str, options: Json) -> None:
        """Before the running activity is ended for it. Raises Refusal."""
        return

    def begin(self, room: RoomState, activity: ActivityState) -> None:
        self.advance(room, activity)

    @abstractmethod
    def is_due(self, room: RoomState, activity: ActivityState, summaries: Summaries) -> bool:
        """Whether `advance` has something to do. Asked five times a second, so no queries."""

    @abstractmethod
    def advance(self, room: RoomState, activity: ActivityState) -> None: ...

    def must_end(self, activity: ActivityState, match: Match) -> bool:
        """Whether a game that is still being played has had its time."""
        return False

    def record_result(
        self, room: RoomState, activity: ActivityState, match: Match, result: Json
    ) -> None:
        """A match's game has ended."""
        match.result = result
        match.save(update_fields=["result"])

    def figures(self, activity: ActivityState, summary: GameSummary) -> Json:
        """What to keep of a finished game besides its outcome."""
        return {}

    def computations(self, activity: ActivityState) -> Iterator[Computation]:
        """What is still to be computed. An activity closes only once there is nothing."""
        return iter(())

    def on_wall(self, activity: ActivityState) -> list[Match]:
        """By default each entrant's latest."""
        return [matches[-1] for matches in activity.matches_of.values() if matches]

    def places_on_wall(self, activity: ActivityState, summaries: Summaries) -> dict[int, int]:
        """In a race, each match's place at this moment."""
        return {}

    def headline(self, activity: ActivityState) -> str:
        done = sum(match.result is not None for match in self.on_wall(activity))
        numbers = {"done": done, "all": len(self.on_wall(activity))}
        return _("%(done)d of %(all)d finished") % numbers

    def actions(self, activity: ActivityState) -> list[Action]:
        return []

    def is_complete(self, activity: ActivityState) -> bool:
        """Whether all that is left is for the host to end it."""
        return bool(activity.matches) and not activity.unfinished

    def host_command(self, room: RoomState, activity: ActivityState, name: str, value: Any) -> None:
        raise unknown_command(name)

    def student_command(
        self, room: RoomState, activity: ActivityState, student_id: int, name: str, value: Any
    ) -> None:
        raise unknown_command(name)

    def for_host(self, activity: ActivityState) -> Json:
        """Additions to the host's frame."""
        return {}

    def for_student(self, activity: ActivityState, entrant: Entrant | None) -> Json:
        """Additions to a student's frame. `note` is a line on what they are to do."""
        return {}

    def games_of(self, activity: ActivityState, entrant: Entrant) -> list[tuple[Match, str, str]]:
        """Each game's match, label and id."""
        played = activity.matches_of[entrant.id]
        return [
            (match, self.round_label(activity, match), match.game_id)
            for match in played
            if match.game_id
        ]

    def round_label(self, activity: ActivityState, match: Match) -> str:
        """Names the link to a match's replay."""
        return _("Replay")


def score_of(match: Match, summaries: Summaries) -> int:
    """Of a game for one, finished or not."""
    if match.result:
        return int(match.result["scores"][0])
    return summaries[match.game_id].scores[0] if match.game_id in summaries else 0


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

"""What every kind of activity provides, and the form fields that several share.

A format keeps no state. Its methods that take a RoomState run in a change of the room, except for
`is_due`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar

from django import forms
from django.utils.translation import gettext as _

from games.core import InputError, Json
from playground.classroom.matches import newcomers
from playground.classroom.models import Activity, Entrant, Match, Room
from playground.classroom.standings import MarkColumn, Scores, Standings, Votes
from playground.classroom.state import ActivityState, Opening, RoomState
from playground.common.errors import Refusal
from playground.live.classroom_game import ClassroomGame, classroom_games, get_classroom_game
from playground.live.commands import unknown_command
from playground.live.control import GameSummary
from playground.live.descriptor import get_descriptor

Item = TypeVar("Item")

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
    counts_down: bool = False
    """Whether the button asks for a countdown, after which the room sends `next` itself."""
    warning: str = ""
    """What the host must confirm first."""


class Format(ABC):
    name: str
    heading: Any
    description: Any
    """One sentence for the host."""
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
    leads_room = False
    """Whether it has the screens whenever no other activity is current, as a lesson does."""
    has_standings = True
    """Whether the results page and its export list it."""
    has_marks = False
    """Whether the gradebook asks it for `mark_columns`."""
    refresh_seconds = 0
    """How often the wall reads a background activity's standings. With 0 it never shows them."""

    def title(self, descriptor: ClassroomGame) -> str:
        return str(self.heading)

    def game_title(self, game: str) -> str:
        return get_descriptor(game).title()

    def usual_title(self, game: str) -> str:
        return f"{self.title(get_classroom_game(game))}: {self.game_title(game)}"

    def rule(self, game: str, options: Json) -> str:
        """What students do and who wins, in a sentence or two, for the card and the phones."""
        return str(self.description)

    def resign_warning(self, activity: ActivityState) -> str:
        """What it costs a student to give up their game."""
        return ""

    def page_of(self, activity: Activity) -> str | None:
        """The address of an activity that runs in the background."""
        return None

    def lobby_part(self, activity: Activity) -> str | None:
        """The address of what a student's lobby shows in place of the link to its page. It changes
        whenever that must be read again."""
        return None

    def suits(self, descriptor: ClassroomGame) -> bool:
        return True

    def games(self) -> list[ClassroomGame]:
        return list(filter(self.suits, classroom_games()))

    def fields(self, descriptor: ClassroomGame, room: Room) -> dict[str, forms.Field]:
        """The host's choices. Each has an `initial`, or may stay empty."""
        return {}

    def options(self, descriptor: ClassroomGame, room: Room, chosen: Json) -> Json:
        """What the activity stores of the cleaned fields. Raises InputError."""
        return chosen

    @abstractmethod
    def standings(self, activity: ActivityState, scores: Scores) -> Standings: ...

    def check_start(self, room: RoomState, game: str, options: Json) -> None:
        """Before the running activity is ended for it. Raises Refusal."""
        return

    def begin(self, room: RoomState, activity: ActivityState) -> None:
        self.advance(room, activity)

    def is_due(self, room: RoomState, activity: ActivityState) -> bool:
        """Whether `advance` has something to do. Asked five times a second, so no queries."""
        return self.becomes_current and bool(newcomers(room, activity))

    def advance(self, room: RoomState, activity: ActivityState) -> None:
        """By default, enters the students who have come."""
        for student in newcomers(room, activity):
            self.welcome(room, activity, activity.enter(student))

    def welcome(self, room: RoomState, activity: ActivityState, entrant: Entrant) -> None:
        """A new entrant may get their first game."""
        return

    def must_end(self, activity: ActivityState, match: Match) -> bool:
        """Whether a game that is still being played has had its time."""
        return False

    def record_result(
        self, room: RoomState, activity: ActivityState, match: Match, result: Json
    ) -> None:
        """A match's game has ended."""
        match.result = result
        match.save(update_fields=["result"])

    def result_details(self, activity: ActivityState, summary: GameSummary) -> Json:
        """What to keep of a finished game besides its outcome."""
        return {}

    def computations(self, activity: ActivityState) -> Iterator[Computation]:
        """What is still to be computed. An activity closes only once there is nothing."""
        return iter(())

    def on_wall(self, activity: ActivityState) -> list[Match]:
        """The matches that the wall shows: by default each entrant's latest."""
        return [own[-1] for own in activity.matches_of.values() if own]

    def places_on_wall(self, activity: ActivityState, scores: Scores) -> dict[int, int]:
        """In a race, each match's place at this moment."""
        return {}

    def live_details(self, activity: ActivityState) -> Json:
        """For a background activity on the wall: a `headline`, `curves` by entrant. May query."""
        return {}

    def stage(self, activity: ActivityState) -> str:
        """Tells its rounds apart, and each from the break after it."""
        return ""

    def shows_standings(self, activity: ActivityState) -> bool:
        """Whether the wall does so at this stage, unless the host chooses otherwise."""
        return False

    def round_title(self, number: int) -> str:
        return _("Round %d") % number

    def next_round(self, activity: ActivityState) -> Opening:
        """What a countdown leads to. Raises Refusal."""
        if not any(action.counts_down for action in self.actions(activity)):
            raise Refusal("stale", "The activity has moved on since then.")
        number = 1 + max((match.round for match in activity.matches), default=0)
        return Opening(self.name, activity.game, activity.model.title, activity.options, number)

    def headline(self, activity: ActivityState) -> str:
        done = [match.result is not None for match in self.on_wall(activity)]
        return _("%(done)d of %(all)d finished") % {"done": sum(done), "all": len(done)}

    def actions(self, activity: ActivityState) -> list[Action]:
        return []

    def require_action(self, activity: ActivityState, name: str) -> None:
        if name not in [action.name for action in self.actions(activity)]:
            raise Refusal("stale", "The activity has moved on since then.")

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

    def replays(self, activity: ActivityState, entrant: Entrant) -> list[tuple[str, Match]]:
        """The matches that the results link to, each after its label."""
        return [
            (self.round_label(activity, each), each) for each in activity.matches_of[entrant.id]
        ]

    def votes(self, activity: ActivityState) -> list[Votes]:
        """For the results: how the class answered each question."""
        return []

    def mark_columns(self, activity: ActivityState, standings: Standings) -> list[MarkColumn]:
        """For the gradebook, in the active language. A closed activity's are stored."""
        return []

    def round_label(self, activity: ActivityState, match: Match) -> str:
        """Names the link to a match's replay."""
        return _("Replay")


def number_field(label: str, least: int, most: int, initial: int, hint: str = "") -> forms.Field:
    return forms.IntegerField(
        label=label, min_value=least, max_value=most, initial=initial, help_text=hint
    )


def players_field(initial: str = "people") -> forms.Field:
    choices = {"people": _("Students"), "either": _("Bots or students"), "bots": _("Only bots")}
    hint = _("Where both may, a connected bot plays for its student.")
    return forms.ChoiceField(label=_("Who plays"), help_text=hint, choices=choices, initial=initial)


def bank_field() -> forms.Field:
    return number_field(_("A bot’s seconds a game"), 1, 7200, BANK_SECONDS)


def lines_widget() -> forms.Widget:
    return forms.Textarea({"rows": 4, "spellcheck": "false"})


def read_lines(text: str, read: Callable[[str], Item]) -> list[Item]:
    """One item from each line that is not blank. Raises InputError with the faulty line."""
    items = []
    for number, line in enumerate(map(str.strip, text.splitlines()), start=1):
        try:
            items += [read(line)] if line else []
        except InputError as error:
            raise InputError("Line %(line)d: %(why)s", line=number, why=error) from None
    return items

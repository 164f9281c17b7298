"""The shoot-out: heats on one seed each, for bots and people, and points by place."""

from typing import Any, cast

from django import forms
from django.utils.translation import gettext as _

from games.core import Json
from playground.classroom import bouts
from playground.classroom.formats import heat_options, heat_results
from playground.classroom.formats.base import Action, Format
from playground.classroom.formats.countdown import Countdown
from playground.classroom.models import Bout, Entrant, Room
from playground.classroom.snapshot import Ledger, Snapshot
from playground.classroom.standings import Glances, Standings
from playground.common.errors import Refusal
from playground.live.classroom_game import ClassroomGame, Heats, classroom_games
from playground.live.kinds import get_kind
from playground.live.supervision import GameSummary


class Shootout(Format):
    """`progress` holds the number of the `heat`, which is 0 before the first, and its time."""

    name = "shootout"
    is_same_for_all = True

    def heading(self) -> str:
        return _("Shoot-out")

    def summary(self) -> str:
        return _("Bots and people race through several heats, for points by place.")

    def games(self) -> list[str]:
        return [teaching.name for teaching in classroom_games() if isinstance(teaching, Heats)]

    def fields(self, teaching: ClassroomGame, room: Room) -> dict[str, forms.Field]:
        return heat_options.fields(teaching)

    def options(self, teaching: ClassroomGame, room: Room, chosen: Json) -> Json:
        return chosen

    def begin(self, snapshot: Snapshot, ledger: Ledger) -> None:
        ledger.note(heat=0, **Countdown(None).stored())
        for agent in ledger.options["marks"]:
            ledger.activity.entrants.create(agent=agent)

    def is_due(self, snapshot: Snapshot, ledger: Ledger, glances: Glances) -> bool:
        return self._is_racing(ledger) and (
            Countdown.of(ledger).is_due(snapshot.room.paused)
            or bool(self._late_starters(snapshot, ledger))
        )

    def advance(self, snapshot: Snapshot, ledger: Ledger) -> None:
        ledger.note(**Countdown.of(ledger).ticked(snapshot.room.paused).stored())
        self._open(snapshot, ledger, self._late_starters(snapshot, ledger))

    def must_end(self, ledger: Ledger, bout: Bout) -> bool:
        return bout.voided or Countdown.of(ledger).left == 0

    def host_command(self, snapshot: Snapshot, ledger: Ledger, name: str, value: Any) -> None:
        if name not in ("next", "stop"):
            super().host_command(snapshot, ledger, name, value)
        elif name not in [action.name for action in self.actions(ledger)]:
            raise Refusal("stale", "The activity has moved on since then.")
        elif name == "stop":
            ledger.note(**Countdown(0).stored())
        else:
            self._start_heat(snapshot, ledger)

    def figures(self, ledger: Ledger, glance: GameSummary) -> Json:
        moves, tile = cast(Heats, ledger.teaching).moves_and_tile(glance.state)
        return {"moves": moves, "tile": tile}

    def standings(self, ledger: Ledger, glances: Glances) -> Standings:
        return heat_results.overall(ledger, glances)

    def on_wall(self, ledger: Ledger) -> list[Bout]:
        return heat_results.bouts_in(ledger, ledger.progress["heat"])

    def places_on_wall(self, ledger: Ledger, glances: Glances) -> dict[int, int]:
        places = heat_results.places_in(ledger, ledger.progress["heat"], glances)
        return {
            bout.id: places[bout.first_id]
            for bout in self.on_wall(ledger)
            if bout.first_id in places and not ledger.entrants[bout.first_id].agent
        }

    def headline(self, ledger: Ledger) -> str:
        if not (heat := ledger.progress["heat"]):
            return ""
        numbers = {"heat": heat, "heats": len(ledger.options["heats"])}
        return _("Heat %(heat)d of %(heats)d") % numbers + f" · {_rules_of(ledger, heat)}"

    def actions(self, ledger: Ledger) -> list[Action]:
        if self._is_racing(ledger):
            return [Action("stop", _("Stop the heat"))]
        if ledger.unsettled or self.is_complete(ledger):
            return []
        return [Action("next", _("Start heat %d") % (ledger.progress["heat"] + 1), primary=True)]

    def is_complete(self, ledger: Ledger) -> bool:
        return ledger.progress["heat"] == len(ledger.options["heats"]) and not ledger.unsettled

    def for_host(self, ledger: Ledger) -> Json:
        if ledger.unsettled:
            return self._clock(ledger)
        if not (heat := ledger.progress["heat"]):
            card: Json = {"title": _("Connect your bots"), "standings": None, "line_up": True}
        else:
            card = {"title": _("Heat %d") % heat, "standings": heat_results.of_heat(ledger, heat)}
        return {"interlude": card | {"text": self._coming(ledger)}}

    def for_student(self, ledger: Ledger, entrant: Entrant | None) -> Json:
        if ledger.unsettled:
            return {"note": f"{self.headline(ledger)}. {_goal(ledger)}", **self._clock(ledger)}
        return {"note": self._coming(ledger)}

    def round_label(self, ledger: Ledger, bout: Bout) -> str:
        return _("Heat %d") % bout.round

    def _clock(self, ledger: Ledger) -> Json:
        countdown = Countdown.of(ledger)
        if countdown.left is None or not ledger.is_running:
            return {}
        return {"clock": {"seconds": countdown.left, "running": countdown.since is not None}}

    def _coming(self, ledger: Ledger) -> str:
        if self.is_complete(ledger):
            return _("That was the last heat.")
        heat = ledger.progress["heat"] + 1
        coming = _("Next is heat %(heat)d: %(rules)s.")
        return f"{coming % {'heat': heat, 'rules': _rules_of(ledger, heat)}} {_goal(ledger)}"

    def _is_racing(self, ledger: Ledger) -> bool:
        return bool(ledger.unsettled) and Countdown.of(ledger).left != 0

    def _late_starters(self, snapshot: Snapshot, ledger: Ledger) -> list[int]:
        """A phone that wakes up in mid-heat still gets what is left of it."""
        racing = {ledger.entrants[bout.first_id].student_id for bout in self.on_wall(ledger)}
        return [
            student
            for student in snapshot.students
            if student not in racing
            and not (student in ledger.by_student and ledger.by_student[student].voided)
            and bouts.means_of(snapshot, ledger.activity.game, ledger.options, student)
        ]

    def _start_heat(self, snapshot: Snapshot, ledger: Ledger) -> None:
        countdown = Countdown(ledger.options["seconds"] or None).ticked(snapshot.room.paused)
        ledger.note(heat=ledger.progress["heat"] + 1, **countdown.stored())
        if not (students := self._late_starters(snapshot, ledger)):
            raise Refusal("forbidden", "Nobody is ready to play yet.")
        self._open(snapshot, ledger, students)
        for entrant in ledger.entrants.values():
            if entrant.agent and not entrant.voided:
                _open_bout(snapshot, ledger, entrant)

    def _open(self, snapshot: Snapshot, ledger: Ledger, students: list[int]) -> None:
        for student in students:
            entrant = ledger.by_student.get(student) or bouts.enter(ledger, student)
            _open_bout(snapshot, ledger, entrant)


def _open_bout(snapshot: Snapshot, ledger: Ledger, entrant: Entrant) -> None:
    heat, options = ledger.progress["heat"], ledger.options
    bouts.open_bout(
        snapshot,
        ledger,
        [entrant],
        ledger.seed.child(heat),
        number=heat,
        settings=options["heats"][heat - 1],
        limits={"seconds": options["least"], "moves": options["rounds"], "tile": options["tile"]},
        pace=options["least"],
    )


def _rules_of(ledger: Ledger, heat: int) -> str:
    return get_kind(ledger.activity.game).describe(ledger.options["heats"][heat - 1])


def _goal(ledger: Ledger) -> str:
    tile, rounds = ledger.options["tile"], ledger.options["rounds"]
    if tile:
        return _("The fewest moves to %d win.") % int(tile)
    return _("The highest score in %d moves wins.") % int(rounds) if rounds else _("Score wins.")

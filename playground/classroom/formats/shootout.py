"""The shoot-out: heats on one seed each, for bots and people, and points by place."""

from typing import Any, cast

from django import forms
from django.utils.translation import gettext as _

from games.core import Json
from playground.classroom import matches
from playground.classroom.formats import heat_options, heat_results
from playground.classroom.formats.base import Action, Format
from playground.classroom.formats.countdown import Countdown
from playground.classroom.models import Entrant, Match, Room
from playground.classroom.standings import Standings, Summaries
from playground.classroom.state import ActivityState, RoomState
from playground.common.errors import Refusal
from playground.live.classroom_game import ClassroomGame, Heats, classroom_games
from playground.live.control import GameSummary
from playground.live.descriptor import get_descriptor


class Shootout(Format):
    """`progress` holds the number of the `heat`, which is 0 before the first, and its time."""

    name = "shootout"
    is_same_for_all = True

    def heading(self) -> str:
        return _("Shoot-out")

    def description(self) -> str:
        return _("Bots and people race through several heats, for points by place.")

    def games(self) -> list[str]:
        return [teaching.name for teaching in classroom_games() if isinstance(teaching, Heats)]

    def fields(self, teaching: ClassroomGame, room: Room) -> dict[str, forms.Field]:
        return heat_options.fields(teaching)

    def options(self, teaching: ClassroomGame, room: Room, chosen: Json) -> Json:
        return chosen

    def begin(self, room: RoomState, activity: ActivityState) -> None:
        activity.save_progress(heat=0, **Countdown(None).stored())
        for agent in activity.options["marks"]:
            activity.model.entrants.create(agent=agent)

    def is_due(self, room: RoomState, activity: ActivityState, summaries: Summaries) -> bool:
        return self._is_racing(activity) and (
            Countdown.of(activity).is_due(room.model.paused)
            or bool(self._late_starters(room, activity))
        )

    def advance(self, room: RoomState, activity: ActivityState) -> None:
        activity.save_progress(**Countdown.of(activity).ticked(room.model.paused).stored())
        self._open(room, activity, self._late_starters(room, activity))

    def must_end(self, activity: ActivityState, match: Match) -> bool:
        return match.voided or Countdown.of(activity).left == 0

    def host_command(self, room: RoomState, activity: ActivityState, name: str, value: Any) -> None:
        if name not in ("next", "stop"):
            super().host_command(room, activity, name, value)
        elif name not in [action.name for action in self.actions(activity)]:
            raise Refusal("stale", "The activity has moved on since then.")
        elif name == "stop":
            activity.save_progress(**Countdown(0).stored())
        else:
            self._start_heat(room, activity)

    def figures(self, activity: ActivityState, summary: GameSummary) -> Json:
        moves, tile = cast(Heats, activity.teaching).moves_and_tile(summary.state)
        return {"moves": moves, "tile": tile}

    def standings(self, activity: ActivityState, summaries: Summaries) -> Standings:
        return heat_results.overall(activity, summaries)

    def on_wall(self, activity: ActivityState) -> list[Match]:
        return heat_results.matches_in(activity, activity.progress["heat"])

    def places_on_wall(self, activity: ActivityState, summaries: Summaries) -> dict[int, int]:
        places = heat_results.places_in(activity, activity.progress["heat"], summaries)
        return {
            match.id: places[match.first_id]
            for match in self.on_wall(activity)
            if match.first_id in places and not activity.entrants[match.first_id].agent
        }

    def headline(self, activity: ActivityState) -> str:
        if not (heat := activity.progress["heat"]):
            return ""
        numbers = {"heat": heat, "heats": len(activity.options["heats"])}
        return _("Heat %(heat)d of %(heats)d") % numbers + f" · {_rules_of(activity, heat)}"

    def actions(self, activity: ActivityState) -> list[Action]:
        if self._is_racing(activity):
            return [Action("stop", _("Stop the heat"))]
        if activity.unfinished or self.is_complete(activity):
            return []
        return [Action("next", _("Start heat %d") % (activity.progress["heat"] + 1), primary=True)]

    def is_complete(self, activity: ActivityState) -> bool:
        return (
            activity.progress["heat"] == len(activity.options["heats"]) and not activity.unfinished
        )

    def for_host(self, activity: ActivityState) -> Json:
        if activity.unfinished:
            return self._clock(activity)
        if not (heat := activity.progress["heat"]):
            card: Json = {"title": _("Connect your bots"), "standings": None, "line_up": True}
        else:
            card = {"title": _("Heat %d") % heat, "standings": heat_results.of_heat(activity, heat)}
        return {"interlude": card | {"text": self._coming(activity)}}

    def for_student(self, activity: ActivityState, entrant: Entrant | None) -> Json:
        if activity.unfinished:
            return {
                "note": f"{self.headline(activity)}. {_goal(activity)}",
                **self._clock(activity),
            }
        return {"note": self._coming(activity)}

    def round_label(self, activity: ActivityState, match: Match) -> str:
        return _("Heat %d") % match.round

    def _clock(self, activity: ActivityState) -> Json:
        countdown = Countdown.of(activity)
        if countdown.left is None or not activity.is_running:
            return {}
        return {"clock": {"seconds": countdown.left, "running": countdown.since is not None}}

    def _coming(self, activity: ActivityState) -> str:
        if self.is_complete(activity):
            return _("That was the last heat.")
        heat = activity.progress["heat"] + 1
        coming = _("Next is heat %(heat)d: %(rules)s.")
        return f"{coming % {'heat': heat, 'rules': _rules_of(activity, heat)}} {_goal(activity)}"

    def _is_racing(self, activity: ActivityState) -> bool:
        return bool(activity.unfinished) and Countdown.of(activity).left != 0

    def _late_starters(self, room: RoomState, activity: ActivityState) -> list[int]:
        """A phone that wakes up in mid-heat still gets what is left of it."""
        racing = {activity.entrants[match.first_id].student_id for match in self.on_wall(activity)}
        return [
            student
            for student in room.students
            if student not in racing
            and not (student in activity.by_student and activity.by_student[student].voided)
            and matches.how_plays(room, activity.model.game, activity.options, student)
        ]

    def _start_heat(self, room: RoomState, activity: ActivityState) -> None:
        countdown = Countdown(activity.options["seconds"] or None).ticked(room.model.paused)
        activity.save_progress(heat=activity.progress["heat"] + 1, **countdown.stored())
        if not (students := self._late_starters(room, activity)):
            raise Refusal("forbidden", "Nobody is ready to play yet.")
        self._open(room, activity, students)
        for entrant in activity.entrants.values():
            if entrant.agent and not entrant.voided:
                _open_match(room, activity, entrant)

    def _open(self, room: RoomState, activity: ActivityState, students: list[int]) -> None:
        for student in students:
            entrant = activity.by_student.get(student) or matches.enter(activity, student)
            _open_match(room, activity, entrant)


def _open_match(room: RoomState, activity: ActivityState, entrant: Entrant) -> None:
    heat, options = activity.progress["heat"], activity.options
    matches.open_match(
        room,
        activity,
        [entrant],
        activity.seed.child(heat),
        number=heat,
        settings=options["heats"][heat - 1],
        limits={"seconds": options["least"], "moves": options["rounds"], "tile": options["tile"]},
        pace=options["least"],
    )


def _rules_of(activity: ActivityState, heat: int) -> str:
    return get_descriptor(activity.model.game).describe(activity.options["heats"][heat - 1])


def _goal(activity: ActivityState) -> str:
    tile, rounds = activity.options["tile"], activity.options["rounds"]
    if tile:
        return _("The fewest moves to %d win.") % int(tile)
    return _("The highest score in %d moves wins.") % int(rounds) if rounds else _("Score wins.")

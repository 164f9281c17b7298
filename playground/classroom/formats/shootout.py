"""The shoot-out: heats on one seed each, for bots and people, and points by place."""

import re
from typing import Any, cast

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.core import Json
from playground.classroom.formats.base import (
    Action,
    Format,
    bank_field,
    lines_widget,
    number_field,
    players_field,
    read_lines,
)
from playground.classroom.formats.countdown import Countdown
from playground.classroom.matches import can_play, failure_note, open_match, score_of
from playground.classroom.models import Entrant, Match, Room
from playground.classroom.standings import (
    Column,
    Merit,
    Placing,
    Scores,
    Standings,
    places_of,
    rank,
)
from playground.classroom.state import ActivityState, RoomState
from playground.common.errors import Refusal
from playground.live.classroom_game import ClassroomGame, Heats
from playground.live.control import GameSummary
from playground.live.forms import as_validation_error

MAX_HEATS = 12
MAX_MARKS = 3
_MAX_TYPED = 2000
_CONTEST_POINTS = "12 10 8 7 6 5 4 3 2 1"


class Shootout(Format):
    """`progress` holds the number of the `heat`, which is 0 before the first, and its time."""

    name = "shootout"
    heading = gettext_lazy("Shoot-out")
    description = gettext_lazy("Bots and people race through several heats, for points by place.")
    is_same_for_all = True

    def rule(self, game: str, options: Json) -> str:
        return _("In each heat all get the same tiles.") + f" {_goal(options)}"

    def resign_warning(self, activity: ActivityState) -> str:
        return _("Your heat ends here. You are ranked by the score that you have now.")

    def suits(self, descriptor: ClassroomGame) -> bool:
        return isinstance(descriptor, Heats)

    def fields(self, descriptor: ClassroomGame, room: Room) -> dict[str, forms.Field]:
        targets = {0: _("None")} | {2**power: str(2**power) for power in range(5, 17)}
        return {
            "heats": _HeatsField(cast(Heats, descriptor)),
            "players": players_field("either"),
            "least": forms.FloatField(
                label=_("Least seconds a move"),
                help_text=_("So that the audience can follow."),
                min_value=0,
                max_value=5,
                initial=0.1,
            ),
            "rounds": number_field(_("Moves a heat"), 0, 100_000, 1000, _("0 is no limit.")),
            "seconds": number_field(_("Seconds a heat"), 0, 7200, 120, _("0 is no limit.")),
            "tile": forms.TypedChoiceField(
                label=_("Target tile"), choices=targets, coerce=int, initial=0
            ),
            "bank": bank_field(),
            "points": _PointsField(),
            "marks": _MarksField(descriptor.agent_titles()),
        }

    def begin(self, room: RoomState, activity: ActivityState) -> None:
        activity.save_progress(heat=0, **Countdown(None)._asdict())
        for agent in activity.options["marks"]:
            activity.model.entrants.create(agent=agent)

    def is_due(self, room: RoomState, activity: ActivityState) -> bool:
        return self._is_racing(activity) and (
            Countdown.of(activity).is_due(room.model.paused) or bool(self._starters(room, activity))
        )

    def advance(self, room: RoomState, activity: ActivityState) -> None:
        activity.save_progress(**Countdown.of(activity).ticked(room.model.paused)._asdict())
        for student in self._starters(room, activity):
            _open_match(room, activity, activity.enter(student))

    def must_end(self, activity: ActivityState, match: Match) -> bool:
        return match.voided or Countdown.of(activity).left == 0

    def host_command(self, room: RoomState, activity: ActivityState, name: str, value: Any) -> None:
        if name not in ("next", "stop"):
            return super().host_command(room, activity, name, value)
        self.require_action(activity, name)
        if name == "stop":
            return activity.save_progress(**Countdown(0)._asdict())
        return self._start_heat(room, activity)

    def result_details(self, activity: ActivityState, summary: GameSummary) -> Json:
        moves, tile = cast(Heats, activity.descriptor).moves_and_tile(summary.state)
        return {"moves": moves, "tile": tile}

    def standings(self, activity: ActivityState, scores: Scores) -> Standings:
        """While a heat runs, its places and points are those of the moment."""
        heats = range(1, activity.progress["heat"] + 1)
        by_place = dict(enumerate(activity.options["points"], start=1))
        places = [_places_in(activity, heat, scores) for heat in heats]
        placings = []
        for entrant in activity.entrants.values():
            points = [
                by_place.get(each[entrant.id], 0) if entrant.id in each else None for each in places
            ]
            counted = [match for match in activity.matches_of[entrant.id] if not match.voided]
            merit = (sum(filter(None, points)), sum(score_of(match, scores) for match in counted))
            has_played = any(each is not None for each in points)
            note = next(filter(None, map(failure_note, reversed(counted))), "")
            moves = [_moves_to_target(activity, counted)] if activity.options["tile"] else []
            cells = [merit[0], *moves, merit[1], *points]
            placings.append(Placing(entrant, merit if has_played else None, cells, note))
        columns = [Column(_("Points")), *_moves_column(activity), Column(_("Total score"))]
        columns += [Column(_("Heat %d") % heat, minor=True) for heat in heats]
        rule = _(
            "Equals in a heat share the better place and its points. Equal points go by total "
            "score."
        )
        goal = f"{_goal(activity.options)} " if activity.options["tile"] else ""
        return rank(activity, placings, columns, goal + rule)

    def on_wall(self, activity: ActivityState) -> list[Match]:
        return _matches_in(activity, activity.progress["heat"])

    def places_on_wall(self, activity: ActivityState, scores: Scores) -> dict[int, int]:
        places = _places_in(activity, activity.progress["heat"], scores)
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
        label = _("Start heat %d") % (activity.progress["heat"] + 1)
        return [Action("next", label, primary=True, counts_down=True)]

    def stage(self, activity: ActivityState) -> str:
        return f"{activity.progress['heat']} {bool(activity.unfinished)}"

    def round_title(self, number: int) -> str:
        return _("Heat %d") % number

    def is_complete(self, activity: ActivityState) -> bool:
        is_last = activity.progress["heat"] == len(activity.options["heats"])
        return is_last and not activity.unfinished

    def for_host(self, activity: ActivityState) -> Json:
        if activity.unfinished:
            return self._clock(activity) | {"counts_moves": bool(activity.options["tile"])}
        card: Json = {"title": _("Connect your bots"), "standings": None, "line_up": True}
        if heat := activity.progress["heat"]:
            card = {"title": _("Heat %d") % heat, "standings": _heat_standings(activity, heat)}
        return {"interlude": card | {"text": self._coming(activity)}}

    def for_student(self, activity: ActivityState, entrant: Entrant | None) -> Json:
        if activity.unfinished:
            return {"note": self.headline(activity)} | self._clock(activity)
        return {"note": self._coming(activity)}

    def round_label(self, activity: ActivityState, match: Match) -> str:
        return self.round_title(match.round)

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
        return coming % {"heat": heat, "rules": _rules_of(activity, heat)}

    def _is_racing(self, activity: ActivityState) -> bool:
        return bool(activity.unfinished) and Countdown.of(activity).left != 0

    def _starters(self, room: RoomState, activity: ActivityState) -> list[int]:
        """Who is here and not in this heat yet. A latecomer gets what is left of its time."""
        racing = {activity.entrants[match.first_id].student_id for match in self.on_wall(activity)}
        return [
            student
            for student in room.students
            if student not in racing
            and not (student in activity.by_student and activity.by_student[student].voided)
            and can_play(room, activity.game, activity.options, student)
        ]

    def _start_heat(self, room: RoomState, activity: ActivityState) -> None:
        countdown = Countdown(activity.options["seconds"] or None).ticked(room.model.paused)
        activity.save_progress(heat=activity.progress["heat"] + 1, **countdown._asdict())
        if not (students := self._starters(room, activity)):
            raise Refusal("forbidden", "Nobody is ready to play yet.")
        agents = [each for each in activity.entrants.values() if each.agent and not each.voided]
        for entrant in [*map(activity.enter, students), *agents]:
            _open_match(room, activity, entrant)


def _open_match(room: RoomState, activity: ActivityState, entrant: Entrant) -> None:
    heat, options = activity.progress["heat"], activity.options
    open_match(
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
    return activity.descriptor.describe(activity.options["heats"][heat - 1])


def _goal(options: Json) -> str:
    tile, rounds = options["tile"], int(options["rounds"])
    if tile:
        return _("The fewest moves to %d win.") % int(tile)
    text = ngettext(
        "The highest score in %d move wins.", "The highest score in %d moves wins.", rounds
    )
    return text % rounds if rounds else _("Score wins.")


def _matches_in(activity: ActivityState, heat: int) -> list[Match]:
    return [match for match in activity.matches if match.round == heat]


def _places_in(activity: ActivityState, heat: int, scores: Scores) -> dict[int, int]:
    """By entrant. One of our agents has the place that it would have taken."""
    merits = {
        match.first_id: merit
        for match in _matches_in(activity, heat)
        if activity.competes(activity.entrants[match.first_id])
        and (merit := _merit(activity, match, scores))
    }
    return places_of(merits, marks=[key for key in merits if activity.entrants[key].agent])


def _heat_standings(activity: ActivityState, heat: int) -> Standings:
    """Of a heat that is over."""
    placings = []
    for match in _matches_in(activity, heat):
        moves = [_moves_to_target(activity, [match])] if activity.options["tile"] else []
        entrant, cells = activity.entrants[match.first_id], [*moves, score_of(match, {})]
        if entrant.id not in activity.leavers:
            merit = _merit(activity, match, {})
            placings.append(Placing(entrant, merit, cells, failure_note(match)))
    return rank(activity, placings, [*_moves_column(activity), Column(_("Score"))])


def _moves_column(activity: ActivityState) -> list[Column]:
    target = activity.options["tile"]
    return [Column(_("Moves to %d") % int(target))] if target else []


def _moves_to_target(activity: ActivityState, matches: list[Match]) -> int | None:
    """The fewest, among the games that reached it."""
    results = (match.result for match in matches if match.result)
    target = activity.options["tile"]
    return min((each["moves"] for each in results if each["tile"] >= target), default=None)


def _merit(activity: ActivityState, match: Match, scores: Scores) -> Merit | None:
    """Whoever reached the target comes first, by fewest moves. A score of 0 has no place."""
    score, target = score_of(match, scores), activity.options["tile"]
    if match.voided or not score:
        return None
    if match.result and 0 < target <= match.result["tile"]:
        return (1, -match.result["moves"], score)
    return (0, 0, score)


class _HeatsField(forms.CharField):
    """Cleans to each heat's settings."""

    def __init__(self, heats: Heats) -> None:
        super().__init__(
            label=_("Heats"),
            help_text=heats.heat_help(),
            initial=heats.usual_heats,
            max_length=_MAX_TYPED,
            widget=lines_widget(),
        )
        self._heats = heats

    def clean(self, value: Any) -> list[Json]:
        with as_validation_error():
            settings = read_lines(super().clean(value), self._heats.read_heat)
        if len(settings) > MAX_HEATS:
            raise forms.ValidationError(_("A shoot-out has at most %d heats.") % MAX_HEATS)
        return settings


class _PointsField(forms.CharField):
    def __init__(self) -> None:
        super().__init__(
            label=_("Points by place"),
            help_text=_("From first place on. Later places get none."),
            initial=_CONTEST_POINTS,
            max_length=_MAX_TYPED,
        )

    def clean(self, value: Any) -> list[int]:
        words = re.findall(r"[^\s,;]+", super().clean(value))
        if not words or not all(re.fullmatch("[0-9]{1,4}", word) for word in words):
            raise forms.ValidationError(_("Write whole numbers up to 9999, such as 12 10 8."))
        points = list(map(int, words))
        if points != sorted(points, reverse=True):
            raise forms.ValidationError(_("No place can earn more than the one before it."))
        return points


class _MarksField(forms.MultipleChoiceField):
    def __init__(self, agents: dict[str, str]) -> None:
        super().__init__(
            label=_("Our agents, as marks to beat"),
            help_text=_("Up to %d. They take no place from a student.") % MAX_MARKS,
            choices=agents,
            initial=["corner"],
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )

    def clean(self, value: Any) -> list[str]:
        if len(marks := list(dict.fromkeys(super().clean(value)))) > MAX_MARKS:
            raise forms.ValidationError(_("At most %d agents can enter.") % MAX_MARKS)
        return marks

"""Your move: everyone answers one position, and then sees the votes beside the agent's ranking."""

import functools
from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Any, cast

import msgspec
from django import forms
from django.utils.translation import gettext as _

from games.core import IllegalAction, InputError, Json, get_game
from playground.classroom import matches
from playground.classroom.formats._lines import read_lines
from playground.classroom.formats.base import Action, Computation, Format
from playground.classroom.models import Entrant, Room
from playground.classroom.standings import Column, Line, Standings, Summaries, ranked_rows
from playground.classroom.state import ActivityState, RoomState
from playground.common.errors import Refusal
from playground.common.languages.text import stored
from playground.live.classroom_game import ClassroomGame, Questions, classroom_games
from playground.live.commands import command_value
from playground.live.descriptor import get_turn_descriptor

MAX_POSITIONS = 50
_MAX_TYPED = 20_000
_ALWAYS_SHOWN = 4


class _Vote(msgspec.Struct, forbid_unknown_fields=True):
    question: int
    action: Annotated[str, msgspec.Meta(max_length=100)]


class Poll(Format):
    """`progress` holds the `number` on show, how many are `revealed`, and those `prepared`."""

    name = "poll"
    is_same_for_all = True

    def heading(self) -> str:
        return _("Your move")

    def description(self) -> str:
        return _("Everyone answers one position. Then the votes meet the agent’s ranking.")

    def games(self) -> list[str]:
        return [teaching.name for teaching in classroom_games() if isinstance(teaching, Questions)]

    def fields(self, teaching: ClassroomGame, room: Room) -> dict[str, forms.Field]:
        questions, taken = cast(Questions, teaching), _taken(room, teaching)
        choices = {name: title for name, (title, _positions) in questions.sets().items()}
        choices |= {
            "taken": _("Taken from games (%d)") % len(taken),
            "typed": _("Only those below"),
        }
        return {
            "set": forms.ChoiceField(
                label=_("Positions"), choices=choices, initial=next(iter(choices))
            ),
            "typed": forms.CharField(
                label=_("More positions"),
                help_text=questions.position_help(),
                max_length=_MAX_TYPED,
                required=False,
                widget=forms.Textarea({"rows": 4, "spellcheck": "false"}),
            ),
        }

    def options(self, teaching: ClassroomGame, room: Room, chosen: Json) -> Json:
        questions = cast(Questions, teaching)
        sets = {name: positions for name, (_title, positions) in questions.sets().items()}
        positions = list((sets | {"taken": _taken(room, teaching), "typed": []})[chosen["set"]])
        typed = read_lines(chosen["typed"], questions.read_position)
        positions += map(questions.write_position, typed)
        if not positions:
            raise InputError("There are no positions yet. Type some, or take one from a game.")
        if len(positions) > MAX_POSITIONS:
            raise InputError("An activity has at most %d positions.", MAX_POSITIONS)
        return {"positions": positions}

    def begin(self, room: RoomState, activity: ActivityState) -> None:
        activity.save_progress(number=0, revealed=0, prepared=[])
        self.advance(room, activity)

    def is_due(self, room: RoomState, activity: ActivityState, summaries: Summaries) -> bool:
        return bool(matches.newcomers(room, activity))

    def advance(self, room: RoomState, activity: ActivityState) -> None:
        for student in matches.newcomers(room, activity):
            matches.enter(activity, student)

    def computations(self, activity: ActivityState) -> Iterator[Computation]:
        """The question on show, and the next one."""
        ready, positions = len(activity.progress["prepared"]), activity.options["positions"]
        if activity.is_running and ready < min(activity.progress["number"] + 2, len(positions)):
            work = functools.partial(_prepare, activity.teaching, positions[ready])
            yield Computation(f"question {activity.model.id} {ready}", work, _store_question)

    def host_command(self, room: RoomState, activity: ActivityState, name: str, value: Any) -> None:
        if name not in [action.name for action in self.actions(activity)]:
            raise Refusal("stale", "The activity has moved on since then.")
        activity.save_progress(
            **{"number" if name == "next" else "revealed": activity.progress["number"] + 1}
        )

    def student_command(
        self, room: RoomState, activity: ActivityState, student_id: int, name: str, value: Any
    ) -> None:
        if name != "vote":
            return super().student_command(room, activity, student_id, name, value)
        vote, question = command_value(name, value, _Vote), _question(activity)
        if (
            question is None
            or vote.question != activity.progress["number"]
            or _is_revealed(activity)
        ):
            raise Refusal("closed", "The answers to that position are in already.")
        questions = cast(Questions, activity.teaching)
        state = questions.read_position(activity.options["positions"][vote.question])
        action = questions.spell(state, vote.action)
        if action not in [option["action"] for option in question["ranking"]]:
            raise IllegalAction("That is not one of the choices here.")
        room.is_in_step = student_id in activity.by_student
        entrant = activity.by_student.get(student_id) or matches.enter(activity, student_id)
        entrant.answers[str(vote.question)] = action
        return entrant.save(update_fields=["answers"])

    def standings(self, activity: ActivityState, summaries: Summaries) -> Standings:
        asked = activity.progress["prepared"][: activity.progress["revealed"]]
        good = [
            {each["action"] for each in question["ranking"] if each["good"]} for question in asked
        ]
        lines = []
        for entrant in activity.entrants.values():
            given = [entrant.answers.get(str(number)) for number in range(len(asked))]
            points = sum(answer in best for answer, best in zip(given, good, strict=True))
            lines.append(
                Line(entrant, (points,) if points else None, [points, sum(map(bool, given))])
            )
        columns = [Column(_("Good answers")), Column(_("Answers"), minor=True)]
        rule = _("An answer is good if the agent finds it best, or almost.")
        return Standings(columns, ranked_rows(activity, lines), rule)

    def headline(self, activity: ActivityState) -> str:
        numbers = {
            "number": activity.progress["number"] + 1,
            "all": len(activity.options["positions"]),
        }
        return _("Position %(number)d of %(all)d") % numbers

    def actions(self, activity: ActivityState) -> list[Action]:
        if _question(activity) is None or self.is_complete(activity):
            return []
        if _is_revealed(activity):
            return [Action("next", _("Next position"), primary=True)]
        return [Action("reveal", _("Show the votes"), primary=True)]

    def is_complete(self, activity: ActivityState) -> bool:
        return bool(activity.progress["revealed"] == len(activity.options["positions"]))

    def for_host(self, activity: ActivityState) -> Json:
        if (question := _question(activity)) is None:
            return {"question": None}
        number = activity.progress["number"]
        voters = [each for each in activity.entrants.values() if activity.competes(each)]
        votes = Counter(each.answers[str(number)] for each in voters if str(number) in each.answers)
        shown = _posed(activity, question)
        if _is_revealed(activity):
            shown["ranking"] = [
                option | {"rank": rank, "votes": votes[option["action"]]}
                for rank, option in enumerate(question["ranking"], start=1)
                if rank <= _ALWAYS_SHOWN or votes[option["action"]]
            ]
        return {"question": shown, "answered": votes.total(), "asked": len(voters)}

    def for_student(self, activity: ActivityState, entrant: Entrant | None) -> Json:
        if (question := _question(activity)) is None:
            return {"question": None}
        action = entrant and entrant.answers.get(str(activity.progress["number"]))
        own = next((each for each in question["ranking"] if each["action"] == action), None)
        shown = (
            self.for_host(activity)["question"]
            if _is_revealed(activity)
            else _posed(activity, question)
        )
        shown["answer"] = own and {name: own[name] for name in ("action", "label", "mark")}
        shown["legal"] = None if _is_revealed(activity) else question["legal"]
        return {"question": shown}


def _taken(room: Room, teaching: ClassroomGame) -> list[str]:
    return list(room.positions.filter(game=teaching.name).values_list("text", flat=True))


def _question(activity: ActivityState) -> Json | None:
    prepared, number = activity.progress["prepared"], activity.progress["number"]
    return prepared[number] if number < len(prepared) and activity.is_running else None


def _posed(activity: ActivityState, question: Json) -> Json:
    shown = {name: question[name] for name in ("text", "view", "seat")}
    return shown | {"number": activity.progress["number"]}


def _is_revealed(activity: ActivityState) -> bool:
    return bool(activity.progress["revealed"] > activity.progress["number"])


def _prepare(teaching: ClassroomGame, position: str) -> Iterator[Json]:
    questions, rules = cast(Questions, teaching), get_game(teaching.name)
    state = questions.read_position(position)
    ranking = teaching.advise(state)
    least = ranking[0]["value"] - questions.tolerance(ranking[0]["value"])
    yield {
        "text": stored(questions.question(state)),
        "view": rules.view(state),
        "seat": rules.actor(state),
        "legal": get_turn_descriptor(teaching.name).legal(state),
        "ranking": [
            {**option, "label": stored(option["label"]), "good": option["value"] >= least}
            for option in ranking
        ],
    }


def _store_question(activity: ActivityState, prepared: list[Json]) -> None:
    activity.save_progress(prepared=activity.progress["prepared"] + prepared)

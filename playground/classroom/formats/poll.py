"""Your move: everyone answers one position, and then sees the votes beside the agent's ranking."""

import functools
from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Any, cast

import msgspec
from django import forms
from django.utils.translation import gettext as _

from games.core import IllegalAction, InputError, Json, get_game
from playground.classroom import bouts
from playground.classroom.formats._lines import read_lines
from playground.classroom.formats.base import Action, Chore, Format
from playground.classroom.models import Entrant, Room
from playground.classroom.snapshot import Ledger, Snapshot
from playground.classroom.standings import Column, Glances, Line, Standings, ranked_rows
from playground.common.errors import Refusal
from playground.common.languages.text import stored
from playground.live.classroom_game import ClassroomGame, Questions, classroom_games
from playground.live.commands import command_value
from playground.live.kinds import get_turn_kind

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

    def summary(self) -> str:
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

    def begin(self, snapshot: Snapshot, ledger: Ledger) -> None:
        ledger.note(number=0, revealed=0, prepared=[])
        self.advance(snapshot, ledger)

    def is_due(self, snapshot: Snapshot, ledger: Ledger, glances: Glances) -> bool:
        return bool(bouts.newcomers(snapshot, ledger))

    def advance(self, snapshot: Snapshot, ledger: Ledger) -> None:
        for student in bouts.newcomers(snapshot, ledger):
            bouts.enter(ledger, student)

    def chores(self, ledger: Ledger) -> Iterator[Chore]:
        """The question on show, and the next one."""
        ready, positions = len(ledger.progress["prepared"]), ledger.options["positions"]
        if ledger.is_running and ready < min(ledger.progress["number"] + 2, len(positions)):
            work = functools.partial(_prepare, ledger.teaching, positions[ready])
            yield Chore(f"question {ledger.activity.id} {ready}", work, _store_question)

    def host_command(self, snapshot: Snapshot, ledger: Ledger, name: str, value: Any) -> None:
        if name not in [action.name for action in self.actions(ledger)]:
            raise Refusal("stale", "The activity has moved on since then.")
        ledger.note(**{"number" if name == "next" else "revealed": ledger.progress["number"] + 1})

    def student_command(
        self, snapshot: Snapshot, ledger: Ledger, student_id: int, name: str, value: Any
    ) -> None:
        if name != "vote":
            return super().student_command(snapshot, ledger, student_id, name, value)
        vote, question = command_value(name, value, _Vote), _question(ledger)
        if question is None or vote.question != ledger.progress["number"] or _is_revealed(ledger):
            raise Refusal("closed", "The answers to that position are in already.")
        questions = cast(Questions, ledger.teaching)
        state = questions.read_position(ledger.options["positions"][vote.question])
        action = questions.spell(state, vote.action)
        if action not in [option["action"] for option in question["ranking"]]:
            raise IllegalAction("That is not one of the choices here.")
        snapshot.is_in_step = student_id in ledger.by_student
        entrant = ledger.by_student.get(student_id) or bouts.enter(ledger, student_id)
        entrant.answers[str(vote.question)] = action
        return entrant.save(update_fields=["answers"])

    def standings(self, ledger: Ledger, glances: Glances) -> Standings:
        asked = ledger.progress["prepared"][: ledger.progress["revealed"]]
        good = [
            {each["action"] for each in question["ranking"] if each["good"]} for question in asked
        ]
        lines = []
        for entrant in ledger.entrants.values():
            given = [entrant.answers.get(str(number)) for number in range(len(asked))]
            points = sum(answer in best for answer, best in zip(given, good, strict=True))
            lines.append(
                Line(entrant, (points,) if points else None, [points, sum(map(bool, given))])
            )
        columns = [Column(_("Good answers")), Column(_("Answers"), minor=True)]
        rule = _("An answer is good if the agent finds it best, or almost.")
        return Standings(columns, ranked_rows(ledger, lines), rule)

    def headline(self, ledger: Ledger) -> str:
        numbers = {"number": ledger.progress["number"] + 1, "all": len(ledger.options["positions"])}
        return _("Position %(number)d of %(all)d") % numbers

    def actions(self, ledger: Ledger) -> list[Action]:
        if _question(ledger) is None or self.is_complete(ledger):
            return []
        if _is_revealed(ledger):
            return [Action("next", _("Next position"), primary=True)]
        return [Action("reveal", _("Show the votes"), primary=True)]

    def is_complete(self, ledger: Ledger) -> bool:
        return bool(ledger.progress["revealed"] == len(ledger.options["positions"]))

    def for_host(self, ledger: Ledger) -> Json:
        if (question := _question(ledger)) is None:
            return {"question": None}
        number = ledger.progress["number"]
        voters = [each for each in ledger.entrants.values() if ledger.competes(each)]
        votes = Counter(each.answers[str(number)] for each in voters if str(number) in each.answers)
        shown = _posed(ledger, question)
        if _is_revealed(ledger):
            shown["ranking"] = [
                option | {"rank": rank, "votes": votes[option["action"]]}
                for rank, option in enumerate(question["ranking"], start=1)
                if rank <= _ALWAYS_SHOWN or votes[option["action"]]
            ]
        return {"question": shown, "answered": votes.total(), "asked": len(voters)}

    def for_student(self, ledger: Ledger, entrant: Entrant | None) -> Json:
        if (question := _question(ledger)) is None:
            return {"question": None}
        action = entrant and entrant.answers.get(str(ledger.progress["number"]))
        own = next((each for each in question["ranking"] if each["action"] == action), None)
        shown = (
            self.for_host(ledger)["question"] if _is_revealed(ledger) else _posed(ledger, question)
        )
        shown["answer"] = own and {name: own[name] for name in ("action", "label", "mark")}
        shown["legal"] = None if _is_revealed(ledger) else question["legal"]
        return {"question": shown}


def _taken(room: Room, teaching: ClassroomGame) -> list[str]:
    return list(room.positions.filter(game=teaching.name).values_list("text", flat=True))


def _question(ledger: Ledger) -> Json | None:
    prepared, number = ledger.progress["prepared"], ledger.progress["number"]
    return prepared[number] if number < len(prepared) and ledger.is_running else None


def _posed(ledger: Ledger, question: Json) -> Json:
    shown = {name: question[name] for name in ("text", "view", "seat")}
    return shown | {"number": ledger.progress["number"]}


def _is_revealed(ledger: Ledger) -> bool:
    return bool(ledger.progress["revealed"] > ledger.progress["number"])


def _prepare(teaching: ClassroomGame, position: str) -> Iterator[Json]:
    questions, rules = cast(Questions, teaching), get_game(teaching.name)
    state = questions.read_position(position)
    ranking = teaching.advise(state)
    least = ranking[0]["value"] - questions.tolerance(ranking[0]["value"])
    yield {
        "text": stored(questions.question(state)),
        "view": rules.view(state),
        "seat": rules.actor(state),
        "legal": get_turn_kind(teaching.name).legal(state),
        "ranking": [
            {**option, "label": stored(option["label"]), "good": option["value"] >= least}
            for option in ranking
        ],
    }


def _store_question(ledger: Ledger, prepared: list[Json]) -> None:
    ledger.note(prepared=ledger.progress["prepared"] + prepared)

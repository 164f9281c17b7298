"""Your move: everyone answers one position, and then sees the votes beside the agent's ranking."""

import functools
from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Any, cast

import msgspec
from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.core import Entry, IllegalAction, InputError, Json, get_game
from playground.classroom.formats.base import Action, Computation, Format, lines_widget, read_lines
from playground.classroom.models import Entrant, Room
from playground.classroom.standings import Answer, Column, Placing, Scores, Standings, Votes, rank
from playground.classroom.state import ActivityState, RoomState
from playground.common.errors import Refusal
from playground.common.languages.text import from_stored, stored, translated
from playground.live.classroom_game import ClassroomGame, Questions
from playground.live.commands import command_value
from playground.live.descriptor import get_descriptor, get_turn_descriptor

MAX_POSITIONS = 50
_MAX_TYPED = 20_000
_ALWAYS_SHOWN = 4


class _Vote(msgspec.Struct, forbid_unknown_fields=True):
    question: int
    action: Annotated[str, msgspec.Meta(max_length=100)]


class Poll(Format):
    """`progress` holds the `number` on show, all `texts`, and the questions that are `prepared`.

    The votes are known of the first `revealed` positions, but for those that were `skipped`.
    """

    name = "poll"
    heading = gettext_lazy("Your move")
    description = gettext_lazy(
        "Everyone answers one position. Then the votes meet the agent’s ranking."
    )
    is_same_for_all = True

    def rule(self, game: str, options: Json) -> str:
        return _("Answer each position on your device. A best move, or one close to it, scores.")

    def suits(self, descriptor: ClassroomGame) -> bool:
        return isinstance(descriptor, Questions)

    def fields(self, descriptor: ClassroomGame, room: Room) -> dict[str, forms.Field]:
        questions, taken = cast(Questions, descriptor), _taken(room, descriptor)
        choices = {name: title for name, (title, _positions) in questions.sets().items()}
        choices["taken"] = _("Taken from games (%d)") % len(taken)
        choices["typed"] = _("Only those below")
        return {
            "set": forms.ChoiceField(
                label=_("Positions"), choices=choices, initial=next(iter(choices))
            ),
            "typed": forms.CharField(
                label=_("More positions"),
                help_text=questions.position_help(),
                max_length=_MAX_TYPED,
                required=False,
                widget=lines_widget(),
            ),
        }

    def options(self, descriptor: ClassroomGame, room: Room, chosen: Json) -> Json:
        questions = cast(Questions, descriptor)
        sets = {name: positions for name, (_title, positions) in questions.sets().items()}
        positions = list((sets | {"taken": _taken(room, descriptor), "typed": []})[chosen["set"]])
        positions += read_lines(chosen["typed"], questions.tidy_position)
        if not positions:
            raise InputError("There are no positions yet. Type some, or take one from a game.")
        if len(positions) > MAX_POSITIONS:
            raise InputError("An activity has at most %d positions.", MAX_POSITIONS)
        return {"positions": positions}

    def begin(self, room: RoomState, activity: ActivityState) -> None:
        activity.save_progress(number=0, revealed=0, prepared=[])
        self.advance(room, activity)

    def computations(self, activity: ActivityState) -> Iterator[Computation]:
        """The question on show, the next one, and the list from which the host picks."""
        if not activity.is_running:
            return
        descriptor, positions = activity.descriptor, activity.options["positions"]
        for number in range(len(positions))[activity.progress["number"] :][:2]:
            if not _prepared(activity, number):
                work = functools.partial(_prepare, descriptor, positions[number])
                store = functools.partial(_store_question, number)
                yield Computation(f"question {activity.id} {number}", work, store)
        if "texts" not in activity.progress:
            listing = functools.partial(_texts, descriptor, positions)
            yield Computation(f"texts {activity.id}", listing, _store_texts)

    def host_command(self, room: RoomState, activity: ActivityState, name: str, value: Any) -> None:
        if name == "pick":
            bounds = msgspec.Meta(ge=0, lt=len(activity.options["positions"]))
            return activity.save_progress(number=command_value(name, value, Annotated[int, bounds]))
        self.require_action(activity, name)
        if name == "reveal":
            return _reveal(activity)
        step = -1 if name == "back" else 1
        return activity.save_progress(number=activity.progress["number"] + step)

    def student_command(
        self, room: RoomState, activity: ActivityState, student_id: int, name: str, value: Any
    ) -> None:
        if name != "vote":
            return super().student_command(room, activity, student_id, name, value)
        vote, question = command_value(name, value, _Vote), _question(activity)
        is_open = vote.question == activity.progress["number"] and not _is_revealed(activity)
        if question is None or not is_open:
            raise Refusal("closed", "The answers to that position are in already.")
        questions = cast(Questions, activity.descriptor)
        state = questions.read_position(activity.options["positions"][vote.question])
        action = questions.spell(state, vote.action)
        if action not in [option["action"] for option in question["ranking"]]:
            raise IllegalAction("That is not one of the choices here.")
        room.is_up_to_date = student_id in activity.by_student
        entrant = activity.enter(student_id)
        entrant.answers[str(vote.question)] = action
        return entrant.save(update_fields=["answers"])

    def standings(self, activity: ActivityState, scores: Scores) -> Standings:
        asked, prepared = _revealed(activity), activity.progress["prepared"]
        good = [
            {each["action"] for each in prepared[number]["ranking"] if each["good"]}
            for number in asked
        ]
        placings = []
        for entrant in activity.entrants.values():
            given = [entrant.answers.get(str(number)) for number in asked]
            points = sum(answer in best for answer, best in zip(given, good, strict=True))
            merit = (points,) if points else None
            placings.append(Placing(entrant, merit, [points, sum(map(bool, given))]))
        columns = [Column(_("Good answers")), Column(_("Answers"), minor=True)]
        rule = _("An answer is good if the agent finds it best, or almost.")
        return rank(activity, placings, columns, rule)

    def headline(self, activity: ActivityState) -> str:
        number, count = activity.progress["number"] + 1, len(activity.options["positions"])
        return _("Position %(number)d of %(all)d") % {"number": number, "all": count}

    def actions(self, activity: ActivityState) -> list[Action]:
        number = activity.progress["number"]
        found = [Action("back", _("Back"))] if number else []
        is_revealed = _is_revealed(activity)
        if number + 1 < len(activity.options["positions"]):
            onward = Action("next", _("Next position"), primary=True)
            found.append(onward if is_revealed else Action("skip", _("Skip")))
        if _question(activity) and not is_revealed:
            found.append(Action("reveal", _("Show the votes"), primary=True))
        return found

    def stage(self, activity: ActivityState) -> str:
        return f"{activity.progress['number']} {_is_revealed(activity)}"

    def is_complete(self, activity: ActivityState) -> bool:
        is_last = activity.progress["number"] + 1 == len(activity.options["positions"])
        return is_last and _is_revealed(activity)

    def for_host(self, activity: ActivityState) -> Json:
        if (question := _question(activity)) is None:
            return {"question": None}
        revealed = _revealed(activity)
        return {
            "question": _shown(activity, question),
            "answered": _votes(activity, activity.progress["number"]).total(),
            "asked": sum(map(activity.competes, activity.entrants.values())),
            "positions": [
                {"text": translated(from_stored(text)), "revealed": number in revealed}
                for number, text in enumerate(activity.progress.get("texts", ()))
            ],
        }

    def for_student(self, activity: ActivityState, entrant: Entrant | None) -> Json:
        if (question := _question(activity)) is None:
            return {"question": None}
        action = entrant and entrant.answers.get(str(activity.progress["number"]))
        own = next((each for each in question["ranking"] if each["action"] == action), None)
        shown = _shown(activity, question)
        shown["answer"] = own and _with_label(
            {name: own[name] for name in ("action", "label", "mark")}
        )
        shown["legal"] = None if _is_revealed(activity) else question["legal"]
        return {"question": shown}

    def votes(self, activity: ActivityState) -> list[Votes]:
        found = []
        for number in _revealed(activity):
            question, votes = activity.progress["prepared"][number], _votes(activity, number)
            answers = [
                Answer(_with_label(each)["label"], votes[each["action"]], each["good"])
                for each in question["ranking"]
                if each["good"] or votes[each["action"]]
            ]
            found.append(Votes(number + 1, translated(from_stored(question["text"])), answers))
        return found


def _taken(room: Room, descriptor: ClassroomGame) -> list[str]:
    return list(room.positions.filter(game=descriptor.name).values_list("text", flat=True))


def _question(activity: ActivityState) -> Json | None:
    return _prepared(activity, activity.progress["number"]) if activity.is_running else None


def _prepared(activity: ActivityState, number: int) -> Json | None:
    prepared = activity.progress["prepared"]
    return prepared[number] if number < len(prepared) else None


def _votes(activity: ActivityState, number: int) -> Counter[str]:
    voters, key = filter(activity.competes, activity.entrants.values()), str(number)
    return Counter(each.answers[key] for each in voters if key in each.answers)


def _shown(activity: ActivityState, question: Json) -> Json:
    """In the active language. The ranking stays secret until the host reveals it."""
    shown = {name: question[name] for name in ("view", "seat")}
    shown["number"] = activity.progress["number"]
    shown["text"] = translated(from_stored(question["text"]))
    if _is_revealed(activity):
        votes = _votes(activity, shown["number"])
        shown["ranking"] = [
            _with_label(option) | {"rank": place, "votes": votes[option["action"]]}
            for place, option in enumerate(question["ranking"], start=1)
            if place <= _ALWAYS_SHOWN or votes[option["action"]]
        ]
    return shown


def _with_label(option: Json) -> Json:
    return option | {"label": translated(from_stored(option["label"]))}


def _is_revealed(activity: ActivityState) -> bool:
    return activity.progress["number"] in _revealed(activity)


def _revealed(activity: ActivityState) -> list[int]:
    skipped = activity.progress.get("skipped", ())
    return [number for number in range(activity.progress["revealed"]) if number not in skipped]


def _reveal(activity: ActivityState) -> None:
    known = {*_revealed(activity), activity.progress["number"]}
    count = max(known) + 1
    activity.save_progress(revealed=count, skipped=sorted(set(range(count)) - known))


def _texts(descriptor: ClassroomGame, positions: list[str]) -> Iterator[str]:
    questions = cast(Questions, descriptor)
    return (stored(questions.question(questions.read_position(each))) for each in positions)


def _store_texts(activity: ActivityState, texts: list[str]) -> None:
    activity.save_progress(texts=texts)


def _prepare(descriptor: ClassroomGame, position: str) -> Iterator[Json]:
    questions, rules = cast(Questions, descriptor), get_game(descriptor.name)
    state = questions.read_position(position)
    ranking = descriptor.advise(state)
    least = ranking[0]["value"] - questions.tolerance(ranking[0]["value"])
    yield {
        "text": stored(questions.question(state)),
        "view": get_turn_descriptor(descriptor.name).view(rules, state),
        "seat": rules.actor(state),
        "legal": get_turn_descriptor(descriptor.name).legal(state),
        "ranking": [
            {**option, "label": stored(option["label"]), "good": option["value"] >= least}
            for option in ranking
        ],
    }


def _store_question(number: int, activity: ActivityState, questions: list[Json]) -> None:
    prepared = activity.progress["prepared"]
    prepared += [None] * (number + 1 - len(prepared))
    prepared[number] = questions[0]
    activity.save_progress(prepared=prepared)


def take_position(room: Room, game: str, state: Any, log: list[Entry]) -> None:
    """Keeps a game's position to ask the class later, in place of the oldest. Raises Refusal."""
    try:
        if not isinstance(descriptor := get_descriptor(game), Questions):
            raise InputError
        text = descriptor.position_after(state, log)
        descriptor.read_position(text)
    except InputError:
        raise Refusal("invalid", "Nobody has a choice to make at this moment.") from None
    room.positions.get_or_create(game=game, text=text)
    for oldest in room.positions.filter(game=game).order_by("-id")[MAX_POSITIONS:]:
        oldest.delete()

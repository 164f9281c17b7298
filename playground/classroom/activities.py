"""Starting, pausing, ending and correcting activities, each in a change of the room."""

import time
from collections.abc import Mapping
from typing import Any

from django import forms
from django.db.models import Q, QuerySet
from django.utils.functional import lazy
from django.utils.translation import gettext as _

from games.core import InputError, Json, Seed
from playground.classroom import results
from playground.classroom.formats import format_of, get_format
from playground.classroom.formats.base import Format
from playground.classroom.models import MAX_TITLE, Activity, Phase, Plan, Room
from playground.classroom.rooms import require_no_activity
from playground.classroom.state import ActivityState, RoomState
from playground.common.errors import Refusal
from playground.common.languages.text import translated_lazy
from playground.live.classroom_game import get_classroom_game
from playground.live.descriptor import get_descriptor
from playground.live.models import Game, Status

MAX_ACTIVITIES = 500
MAX_PLANS = 100
_AGENT_FIELDS = ("level", "marks")


class ActivityForm(forms.Form):
    """A format's fields for one game. Once it is valid, `options` holds what an activity stores."""

    options: Json

    def __init__(
        self, room: Room, name: str, game: str, data: Mapping[str, Any] | None = None, **more: Any
    ) -> None:
        super().__init__(data, **more)
        self.room, self.game = room, game
        self.format, self.descriptor = get_format(name, game), get_classroom_game(game)
        self.usual_title = self.format.usual_title(game)[:MAX_TITLE]
        title = forms.CharField(label=_("Title"), max_length=MAX_TITLE, initial=self.usual_title)
        self.fields = {"title": title, **self.format.fields(self.descriptor, room)}
        for field in map(self.fields.get, _AGENT_FIELDS):
            if isinstance(field, forms.ChoiceField):
                field.choices = self.descriptor.agents_in_room(room.id)

    @classmethod
    def filled(cls, room: Room, name: str, game: str, saved: Json) -> "ActivityForm":
        """With defaults for all that `saved` lacks, such as the fields of a later release."""
        defaults = {key: field.initial for key, field in cls(room, name, game).fields.items()}
        form = cls(room, name, game, defaults | saved)
        if not form.is_valid():
            # A room speaks English, so the form's error is put into words only for its reader.
            errors = next(iter(form.errors.values()))
            raise Refusal("invalid", "%s", lazy(errors.__getitem__, str)(0))
        return form

    def clean(self) -> None:
        if not self.errors:
            chosen = {key: value for key, value in self.cleaned_data.items() if key != "title"}
            chosen |= self.descriptor.settings_for_agent(chosen.get("level", ""))
            try:
                self.options = self.format.options(self.descriptor, self.room, chosen)
            except InputError as error:
                raise forms.ValidationError(translated_lazy(error)) from None

    @property
    def title(self) -> str:
        return str(self.cleaned_data["title"])

    def as_typed(self) -> Json:
        return {name: self[name].data for name in self.fields}


def plans_of(visitor: str) -> QuerySet[Plan]:
    """Their own, and those of every room that they host."""
    hosted = list(Room.objects.filter(hosts=visitor).values_list("id", flat=True))
    return Plan.objects.filter(Q(owner_id=visitor) | Q(room_id__in=hosted))


def create(room: Room, kind: Format, game: str, title: str, options: Json) -> Activity:
    if room.activities.count() >= MAX_ACTIVITIES:
        raise Refusal("forbidden", "A room holds at most %d activities.", MAX_ACTIVITIES)
    if fingerprint := get_descriptor(game).fingerprint:
        options = options | {"fingerprint": fingerprint}
    return room.activities.create(
        title=title,
        format=kind.name,
        game=game,
        options=options,
        seed=Seed.random().hex,
        ranked=kind.ranked,
    )


def begin(room: RoomState, kind: Format, game: str, title: str, options: Json) -> None:
    if kind.becomes_current and room.current and not room.current.is_closed:
        raise Refusal("busy", "The last activity is still ending. Try again in a moment.")
    kind.check_start(room, game, options)
    activity = create(room.model, kind, game, title, options)
    if kind.becomes_current:
        clear_wall(room)
        room.update(current=activity, pushed_page=None, opening=None)
        set_paused(room, False)
    kind.begin(room, ActivityState(activity, room.students))


def running(room: RoomState) -> ActivityState:
    if room.current is None or not room.current.is_running:
        raise Refusal("forbidden", "No activity is running.")
    return room.current


def running_lesson(room: RoomState) -> ActivityState | None:
    leading = (each for each in room.background if format_of(each).leads_room)
    return next((each for each in leading if each.is_running), None)


def feature(room: RoomState, activity: ActivityState) -> None:
    """Puts the standings of a background activity on the wall."""
    require_no_activity(room)
    if not (activity.is_running and format_of(activity).refresh_seconds):
        raise Refusal("stale", "The activity has moved on since then.")
    clear_wall(room)
    room.set_opening(None)
    activity.save_progress(featured=True)


def end(activity: ActivityState) -> None:
    """Only marks it. session/runner.py then ends its games and closes it, also after a crash."""
    if activity.is_running:
        activity.model.phase = Phase.CLOSING
        activity.model.save(update_fields=["phase"])


def close(room: RoomState, activity: ActivityState) -> None:
    """Every game has ended and is graded, so nothing needs to be secret any longer."""
    activity.model.entrants.filter(id__in=activity.leavers).update(left=True)
    enrolled = (each.id for each in room.seats if each.is_enrolled)
    activity.model.absent.set(each for each in enrolled if each not in activity.by_student)
    activity.model.phase = Phase.CLOSED
    activity.model.save(update_fields=["phase"])
    results.store(activity.model, room.students)
    games = [match.game_id for match in activity.matches if match.game_id]
    Game.objects.filter(id__in=games).update(sealed=False, held=False)
    room.revised.update(games)
    if activity is room.current:
        set_paused(room, False)
    elif activity.progress.get("featured"):  # For its podium.
        activity.save_progress(featured=False, closed_at=time.time())
        room.update(current=activity.model)


def clear_current(room: RoomState) -> None:
    """Takes a closed activity's podium off the wall."""
    if room.current and room.current.is_closed:
        room.update(current=None)


def clear_wall(room: RoomState) -> None:
    """Of a podium, and of a background activity's standings."""
    clear_current(room)
    if featured := room.featured:
        featured.save_progress(featured=False)


def set_paused(room: RoomState, paused: bool) -> None:
    room.update(paused=paused)
    games = Game.objects.filter(room_id=room.model.id, held=not paused)
    games = games.exclude(status=Status.FINISHED) if paused else games
    room.revised.update(games.values_list("id", flat=True))
    games.update(held=paused)


def void(activity: ActivityState, voided: bool, entrant: int | None, match: int | None) -> None:
    """Strike out an entrant's result, or one game's, or count it again."""
    if match is not None and not format_of(activity).voids_matches:
        entrant, match = activity.match(match).first_id, None
    rows = activity.model.entrants if match is None else activity.model.matches
    if not rows.filter(id=match or entrant or 0).update(voided=voided):
        raise Refusal("invalid", "That is no longer part of this room.")
    if match is None and not voided:
        # This also undoes a removal. If the student has another attempt, that gives way.
        entrants, counted = activity.model.entrants, activity.entrants[entrant or 0]
        if counted.is_second:
            entrants.filter(student_id=counted.student_id or 0).update(is_second=True, voided=True)
        entrants.filter(id=counted.id).update(is_second=False, voided=False, left=False)
    results.store(activity.model, activity.students)

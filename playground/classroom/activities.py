"""Starting, judging and ending activities. Each function runs inside a change's transaction."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.db.models import Q, QuerySet
from django.utils.functional import lazy
from django.utils.translation import gettext as _

from games.core import InputError, Json, Seed
from playground.classroom import attempts, results
from playground.classroom.formats import format_of, get_format
from playground.classroom.models import MAX_TITLE, Phase, Plan, Room
from playground.classroom.snapshot import Ledger, Snapshot
from playground.common.errors import Refusal
from playground.common.languages.text import translated_lazy
from playground.live import guests
from playground.live.classroom_game import get_classroom_game
from playground.live.kinds import get_kind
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
        self.format, self.teaching = get_format(name, game), get_classroom_game(game)
        self.usual_title = self.format.usual_title(game)[:MAX_TITLE]
        title = forms.CharField(label=_("Title"), max_length=MAX_TITLE, initial=self.usual_title)
        self.fields = {"title": title, **self.format.fields(self.teaching, room)}
        for field in map(self.fields.get, _AGENT_FIELDS):
            if isinstance(field, forms.ChoiceField):
                field.choices = get_kind(game).agent_titles() | guests.offered(room.id, game)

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
            if source := guests.source_of(chosen.get("level", "")):
                chosen |= source.settings(chosen["level"])
            try:
                self.options = self.format.options(self.teaching, self.room, chosen)
            except InputError as error:
                raise forms.ValidationError(translated_lazy(error)) from None

    def as_typed(self) -> Json:
        return {name: self[name].data for name in self.fields}


def plans_of(visitor: str) -> QuerySet[Plan]:
    """Their own, and those of every room that they host."""
    hosted = list(Room.objects.filter(hosts=visitor).values_list("id", flat=True))
    return Plan.objects.filter(Q(owner_id=visitor) | Q(room_id__in=hosted))


def begin(snapshot: Snapshot, form: ActivityForm) -> None:
    room, staged = snapshot.room, snapshot.staged
    if form.format.takes_stage and staged and not staged.is_closed:
        raise Refusal("busy", "The last activity is still ending. Try again in a moment.")
    if room.activities.count() >= MAX_ACTIVITIES:
        raise Refusal("forbidden", "A room holds at most %d activities.", MAX_ACTIVITIES)
    form.format.check_start(snapshot, form.game, form.options)
    activity = room.activities.create(
        title=form.cleaned_data["title"],
        format=form.format.name,
        game=form.game,
        options=form.options,
        seed=Seed.random().hex,
        bars_advice=form.format.ranked,
    )
    if form.format.takes_stage:
        room.staged, room.detour = activity, None
        set_paused(snapshot, False)
    form.format.begin(snapshot, Ledger(activity, snapshot.students))


def end(ledger: Ledger) -> None:
    """The conductor does the rest, and after a crash does it again."""
    if ledger.is_running:
        ledger.activity.phase = Phase.CLOSING
        ledger.activity.save(update_fields=["phase"])


def close(snapshot: Snapshot, ledger: Ledger) -> None:
    """Every game has ended and is graded, so nothing needs to be secret any longer."""
    left = [each.id for each in ledger.entrants.values() if ledger.has_left(each)]
    ledger.activity.entrants.filter(id__in=left).update(left=True)
    expected = (each.id for each in snapshot.students.values() if results.is_expected(each))
    ledger.activity.absent.set(each for each in expected if each not in ledger.by_student)
    ledger.activity.phase = Phase.CLOSED
    ledger.activity.save(update_fields=["phase"])
    results.store(ledger.activity, snapshot.students)
    games = [bout.game_id for bout in ledger.bouts if bout.game_id]
    Game.objects.filter(id__in=games).update(sealed=False, held=False)
    snapshot.revised.update(games)
    if ledger is snapshot.staged:
        set_paused(snapshot, False)


def set_paused(snapshot: Snapshot, paused: bool) -> None:
    snapshot.room.paused = paused
    snapshot.room.save()
    games = Game.objects.filter(room_id=snapshot.room.id, held=not paused)
    games = games.exclude(status=Status.FINISHED) if paused else games
    snapshot.revised.update(games.values_list("id", flat=True))
    games.update(held=paused)


def void(ledger: Ledger, voided: bool, *, entrant: int | None, bout: int | None) -> None:
    """Strike out an entrant's result, or one game's, or count it again."""
    if bout is not None and not format_of(ledger).voids_bouts:
        entrant, bout = ledger.bout(bout).first_id, None
    rows = ledger.activity.entrants if bout is None else ledger.activity.bouts
    if not rows.filter(id=bout or entrant or 0).update(voided=voided):
        raise Refusal("invalid", "That is no longer part of this room.")
    if bout is None and not voided:
        attempts.count_again(ledger.entrants[entrant or 0])
    results.store(ledger.activity, ledger.students)

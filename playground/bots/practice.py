"""Practice: games on numbered seeds, the same for every version of every bot."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.db import DatabaseError, transaction
from django.utils.translation import gettext as _

from games.core import Json, Seed
from playground.bots import limits
from playground.bots.fixtures import Fixture, Programme
from playground.bots.models import Desk, Run, Trial
from playground.bots.tally import Tally
from playground.classroom.formats.base import bank_field
from playground.classroom.seats import stand_in_for
from playground.live.creation import admit_host, store_game
from playground.live.database import in_database_thread
from playground.live.errors import Refusal
from playground.live.sitting import Player
from playground.live.teaching import get_teaching
from playground.live.visitors import remember

_MAX_SEED = 1_000_000
_MAX_SHOWN = 40


class PracticeForm(forms.Form):
    """A game's own choices, as a host has them, and the seeds."""

    def __init__(self, game: str, data: Mapping[str, Any] | None = None) -> None:
        self.teaching = get_teaching(game)
        fields = self.teaching.fields(ranked=False) | {
            "games": forms.IntegerField(
                label=_("Games"), min_value=1, max_value=limits.MAX_PRACTICE_GAMES, initial=1
            ),
            "seed": forms.IntegerField(
                label=_("First seed"), min_value=0, max_value=_MAX_SEED, initial=1
            ),
            "bank": bank_field(),
        }
        defaults = {name: field.initial for name, field in fields.items()}
        super().__init__(None if data is None else defaults | dict(data))
        self.fields = fields

    def options(self) -> Json:
        """Raises Refusal."""
        if not self.is_valid():
            name, errors = next(iter(self.errors.items()))
            raise Refusal("invalid", f"{self.fields[name].label}: {errors[0]}")
        chosen = self.cleaned_data
        setup = self.teaching.setup(chosen, ranked=False)._asdict()
        about = [self._shown(name) for name in self.teaching.fields(ranked=False)]
        own = {name: chosen[name] for name in ("games", "seed", "bank")}
        return setup | own | {"about": " · ".join(filter(None, about))}

    def _shown(self, name: str) -> str:
        field, typed = self.fields[name], str(self[name].data or "")
        if isinstance(field, forms.ChoiceField):
            return next((str(text) for key, text in field.widget.choices if str(key) == typed), "")
        return typed and f"{field.label} {' '.join(typed.split())[:_MAX_SHOWN]}"


@transaction.atomic
def open_run(desk: Desk, chosen: Mapping[str, Any], source: int | None) -> Run:
    """The oldest runs make way, with their games. Raises Refusal."""
    options = PracticeForm(desk.game, chosen).options()
    admit_host(_author(desk))
    run = desk.runs.create(options=options, source=source)
    # Strangers' runs must not push out those of a class.
    alike = Run.objects.filter(desk__student__isnull=desk.student_id is None)
    for runs, kept in ((desk.runs.all(), limits.KEPT_RUNS), (alike, limits.KEPT_RUNS_ON_SITE)):
        Run.objects.filter(
            id__in=list(runs.order_by("-id").values_list("id", flat=True)[kept:])
        ).delete()
    return run


class Practice(Programme):
    """It keeps nothing of its own, so a bot that connects again goes on where it was."""

    def __init__(self, run: Run) -> None:
        self._run, self.game = run, run.desk.game
        self.waits_for_agents = self.game != "2048"  # Its rules need no kernel.
        self._is_deleted = False

    def welcome(self) -> Json:
        return {"games": self._run.options["games"]}

    async def next_fixture(self) -> Fixture | None:
        try:
            return await in_database_thread(transaction.atomic(self._next_fixture))
        except DatabaseError:
            raise Refusal("storage") from None

    def is_current(self, fixture: Fixture) -> bool:
        return not self._is_deleted

    async def keep(self, fixture: Fixture, result: Json | None) -> None:
        trial, tally = Trial.objects.filter(game_id=fixture.game_id), fixture.tally.stored()
        try:
            found = await in_database_thread(lambda: trial.update(tally=tally, result=result))
        except DatabaseError:
            raise Refusal("storage") from None
        self._is_deleted = not found

    def _next_fixture(self) -> Fixture | None:
        if (run := Run.objects.filter(id=self._run.id).first()) is None:
            raise Refusal("unknown_game", _("This practice run has been deleted."))
        trial, played = run.trials.filter(result__isnull=True).first(), run.trials.count()
        if trial is None and played >= run.options["games"]:
            return None
        trial = trial or _open_trial(run, run.options["seed"] + played)
        tally = Tally.from_stored(trial.tally)
        tally.source = run.source
        label, game = _("Seed %d") % trial.seed, trial.game
        limits = game.limits or {}
        return Fixture(game.id, 0, label, game.settings, limits, run.options["bank"], tally)


def _open_trial(run: Run, seed: int) -> Trial:
    remember(author := _author(run.desk))
    players = [Player(author, name=_("Bot"), program=True)]
    players += [Player(agent=agent) for agent in run.options["opponents"]]
    game = store_game(
        run.desk.game,
        run.options["settings"],
        author,
        players,
        Seed.from_text(str(seed)),
        practice=True,
        pace=0 if run.options["opponents"] else get_teaching(run.desk.game).pace,
        limits={"moves": limits.MAX_PRACTICE_MOVES},
    )
    return run.trials.create(game=game, seed=seed)


def _author(desk: Desk) -> str:
    if desk.student:
        return desk.student.visitor_id or stand_in_for(desk.student)
    return str(desk.visitor_id)

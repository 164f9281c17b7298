"""Practice: games on numbered seeds, the same for every version of every bot."""

import copy
from collections.abc import Mapping
from typing import Any

from django import forms
from django.db import DatabaseError, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.core import Json, Seed
from games.core.phrases import Phrase
from playground.bots import limits
from playground.bots.fixtures import BotSchedule, Fixture
from playground.bots.models import Desk, Reached, Run, Trial, linked_desks
from playground.bots.tally import Tally
from playground.classroom.formats.base import bank_field
from playground.common.errors import Refusal
from playground.live.classroom_game import get_classroom_game
from playground.live.creation import admit_host, store_game
from playground.live.models import Game
from playground.live.state import Player
from playground.realtime.database import in_database_thread
from playground.visitors.identity import remember

_MAX_SEED = 1_000_000
_MAX_SHOWN = 40


class PracticeForm(forms.Form):
    """A game's own choices, as a host has them, and the seeds."""

    def __init__(self, game: str, data: Mapping[str, Any] | None = None) -> None:
        self.teaching = get_classroom_game(game)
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
            raise Refusal(
                "invalid", "%(field)s: %(why)s", field=self.fields[name].label, why=errors[0]
            )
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
    """Raises Refusal."""
    options = PracticeForm(desk.game, chosen).options()
    admit_host(_author(desk))
    run = desk.runs.create(options=options, source=source)
    _make_room(desk, Reached.NOTHING)
    return run


def playable_runs(token: str) -> QuerySet[Run]:
    """The one that a bot may play with this token, if any."""
    return Run.objects.filter(token=token, desk__in=linked_desks())


def _make_room(desk: Desk, reached: Reached) -> None:
    """For a run that has got so far. It pushes out one of its like, and nobody else's scores."""
    own = desk.runs.filter(reached=reached)
    Run.objects.filter(id__in=_beyond(own, limits.KEPT_RUNS)[-1:]).delete()
    # Strangers' runs must not push out those of a class.
    alike = Run.objects.filter(desk__student__isnull=desk.student_id is None, reached=reached)
    if reached == Reached.NOTHING:
        Run.objects.filter(id__in=_beyond(alike, limits.KEPT_RUNS_ON_SITE)).delete()
    else:
        with_games = alike.filter(trials__game__isnull=False).distinct()
        trials = Trial.objects.filter(run__in=_beyond(with_games, limits.KEPT_RUNS_ON_SITE))
        Game.objects.filter(id__in=trials.values("game")).delete()


def _beyond(runs: QuerySet[Run], kept: int) -> list[int]:
    """The ids of all but the newest, with the oldest last."""
    return list(runs.order_by("-id").values_list("id", flat=True)[kept:])


class Practice(BotSchedule):
    """It keeps nothing of its own, so a bot that connects again goes on where it was."""

    def __init__(self, run: Run) -> None:
        self._run, self.game = run, run.desk.game
        self.waits_for_agents = self.game != "2048"  # Its rules need no kernel.
        self._may_play = True

    def welcome(self) -> Json:
        return {"games": self._run.options["games"]}

    async def next_fixture(self) -> Fixture | None:
        try:
            return await in_database_thread(transaction.atomic(self._next_fixture))
        except DatabaseError:
            raise Refusal("storage") from None

    def is_current(self, fixture: Fixture) -> bool:
        return self._may_play

    async def keep(self, fixture: Fixture, result: Json | None) -> None:
        tally = copy.copy(fixture.tally)  # The referee goes on counting.
        try:
            self._may_play = await in_database_thread(self._store, fixture.game_id, tally, result)
        except DatabaseError:
            raise Refusal("storage") from None

    @transaction.atomic
    def _store(self, game_id: str, tally: Tally, result: Json | None) -> bool:
        """Gives whether the bot may play on."""
        if result and tally.moves:
            reached = Reached.STOPPED if tally.stopped else Reached.FINISHED
            if Run.objects.filter(id=self._run.id, reached__lt=reached).update(reached=reached):
                _make_room(self._run.desk, reached)
        trial = Trial.objects.filter(game_id=game_id)
        is_stored = trial.update(tally=tally.stored(), result=result)
        return bool(is_stored) and playable_runs(self._run.token).exists()

    def _next_fixture(self) -> Fixture | None:
        if (run := Run.objects.filter(id=self._run.id).first()) is None:
            raise Refusal("unknown_game", "This practice run has been deleted.")
        if not playable_runs(self._run.token).exists():
            raise Refusal("no_seat")
        run.trials.filter(result__isnull=True, game__isnull=True).delete()
        trial, played = run.trials.filter(result__isnull=True).first(), run.trials.count()
        if trial is None and played >= run.options["games"]:
            return None
        trial = trial or _open_trial(run, run.options["seed"] + played)
        tally = Tally.from_stored(trial.tally)
        tally.source = run.source
        label, game = Phrase("Seed %d", trial.seed), trial.game
        assert game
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
        pace=0 if run.options["opponents"] else get_classroom_game(run.desk.game).pace,
        limits={"moves": limits.MAX_PRACTICE_MOVES},
    )
    return run.trials.create(game=game, seed=seed)


def _author(desk: Desk) -> str:
    if desk.student:
        return desk.student.visitor_id or desk.student.placeholder
    return str(desk.visitor_id)

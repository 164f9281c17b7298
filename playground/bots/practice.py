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
from playground.bots import ladder, limits
from playground.bots.descriptor import get_bot_game
from playground.bots.models import Bot, PracticeGame, PracticeRun, Reached, bots_with_valid_links
from playground.bots.referee import ScheduledGame
from playground.bots.schedule import BotSchedule
from playground.bots.tally import Tally
from playground.classroom.formats.base import BANK_SECONDS, bank_field
from playground.common.errors import Refusal
from playground.live.classroom_game import get_classroom_game
from playground.live.creation import admit_host, store_game
from playground.live.descriptor import get_turn_descriptor
from playground.live.models import Game
from playground.live.state import Player
from playground.realtime.database import in_database_thread
from playground.visitors.identity import remember

_MAX_SEED = 1_000_000
_MAX_SHOWN = 40


class PracticeForm(forms.Form):
    """A game's own choices, as a host has them, and the seeds."""

    def __init__(self, game: str, data: Mapping[str, Any] | None = None) -> None:
        self._game = get_classroom_game(game)
        fields = self._game.fields(ranked=False) | {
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
        setup = self._game.setup(chosen, ranked=False)._asdict()
        about = [self._shown(name) for name in self._game.fields(ranked=False)]
        own = {name: chosen[name] for name in ("games", "seed", "bank")}
        return setup | own | {"about": " · ".join(filter(None, about))}

    def _shown(self, name: str) -> str:
        field, typed = self.fields[name], str(self[name].data or "")
        if isinstance(field, forms.ChoiceField):
            return next((str(text) for key, text in field.widget.choices if str(key) == typed), "")
        return typed and f"{field.label} {' '.join(typed.split())[:_MAX_SHOWN]}"


@transaction.atomic
def open_run(bot: Bot, chosen: Mapping[str, Any], source: int | None) -> PracticeRun:
    """With `ladder` among the choices, it is against the ladder's next agent. Raises Refusal."""
    options = PracticeForm(bot.game, chosen).options()
    if chosen.get("ladder"):
        options |= ladder.run_options(bot) | {"bank": BANK_SECONDS}
    admit_host(_author(bot))
    run = bot.runs.create(options=options, source=source)
    _make_room(bot, Reached.NOTHING)
    return run


def playable_runs(token: str) -> QuerySet[PracticeRun]:
    """The one that a bot may play with this token, if any."""
    return PracticeRun.objects.filter(token=token, bot__in=bots_with_valid_links())


def _make_room(bot: Bot, reached: Reached) -> None:
    """Deletes the bot's oldest run that got equally far, and old replays, but no other score."""
    own = bot.runs.filter(reached=reached)
    PracticeRun.objects.filter(id__in=_beyond(own, limits.KEPT_RUNS)[-1:]).delete()
    # Strangers' runs must not push out those of a class.
    alike = PracticeRun.objects.filter(bot__student__isnull=bot.student_id is None, reached=reached)
    if reached == Reached.NOTHING:
        PracticeRun.objects.filter(id__in=_beyond(alike, limits.KEPT_RUNS_ON_SITE)).delete()
    else:
        with_games = alike.filter(games__game__isnull=False).distinct()
        games = PracticeGame.objects.filter(run__in=_beyond(with_games, limits.KEPT_RUNS_ON_SITE))
        Game.objects.filter(id__in=games.values("game")).delete()


def _beyond(runs: QuerySet[PracticeRun], kept: int) -> list[int]:
    """The ids of all but the newest, with the oldest last."""
    return list(runs.order_by("-id").values_list("id", flat=True)[kept:])


class PracticeSchedule(BotSchedule):
    """All its state is in the database, so a bot that connects again goes on where it was."""

    def __init__(self, run: PracticeRun) -> None:
        self._run, self.game = run, get_bot_game(run.bot.game)
        self.waits_for_agents = self.game.rules_need_kernels
        self._may_play = True

    def welcome(self) -> Json:
        return {"games": self._run.options["games"]}

    async def next_game(self) -> ScheduledGame | None:
        try:
            return await in_database_thread(transaction.atomic(self._next_game))
        except DatabaseError:
            raise Refusal("storage") from None

    def is_current(self, scheduled: ScheduledGame) -> bool:
        return self._may_play

    async def save_tally(self, scheduled: ScheduledGame, result: Json | None) -> None:
        tally = copy.copy(scheduled.tally)  # The referee goes on counting.
        try:
            self._may_play = await in_database_thread(self._store, scheduled.game_id, tally, result)
        except DatabaseError:
            raise Refusal("storage") from None

    @transaction.atomic
    def _store(self, game_id: str, tally: Tally, result: Json | None) -> bool:
        """Gives whether the bot may play on."""
        if result and tally.moves:
            reached = Reached.STOPPED if tally.stopped else Reached.FINISHED
            if PracticeRun.objects.filter(id=self._run.id, reached__lt=reached).update(
                reached=reached
            ):
                _make_room(self._run.bot, reached)
        practice_game = PracticeGame.objects.filter(game_id=game_id)
        is_stored = practice_game.update(tally=tally.stored(), result=result)
        if result and is_stored:
            ladder.judge(self._run)
        return bool(is_stored) and playable_runs(self._run.token).exists()

    def _next_game(self) -> ScheduledGame | None:
        if (run := PracticeRun.objects.filter(id=self._run.id).first()) is None:
            raise Refusal("unknown_game", "This practice run has been deleted.")
        if not playable_runs(self._run.token).exists():
            raise Refusal("no_seat")
        run.games.filter(result__isnull=True, game__isnull=True).delete()
        practice_game, played = run.games.filter(result__isnull=True).first(), run.games.count()
        if practice_game is None and (played >= run.options["games"] or ladder.judge(run)):
            return None
        practice_game = practice_game or _new_practice_game(run, run.options["seed"] + played)
        tally = Tally.from_stored(practice_game.tally)
        tally.source = run.source
        label, game = Phrase("Seed %d", practice_game.seed), practice_game.game
        assert game
        limits = game.limits or {}
        seat, bank = game.seats.get(program=True).number, run.options["bank"]
        luck = practice_game.seed
        return ScheduledGame(game.id, seat, label, game.settings, limits, bank, tally, luck=luck)


def _new_practice_game(run: PracticeRun, seed: int) -> PracticeGame:
    remember(author := _author(run.bot))
    players = [Player(author, name=_("Bot"), program=True)]
    players += [Player(agent=agent) for agent in run.options["opponents"]]
    if run.options["opponents"] and get_turn_descriptor(run.bot.game).rematch_changes_seats:
        players = players if seed % 2 else players[::-1]
    game = store_game(
        run.bot.game,
        run.options["settings"],
        author,
        players,
        Seed.from_text(str(seed)),
        practice=True,
        pace=0 if run.options["opponents"] else get_classroom_game(run.bot.game).pace,
        limits={"moves": run.options.get("moves", limits.MAX_PRACTICE_MOVES)},
    )
    return run.games.create(game=game, seed=seed)


def _author(bot: Bot) -> str:
    if bot.student:
        return bot.student.visitor_id or bot.student.placeholder
    return str(bot.visitor_id)

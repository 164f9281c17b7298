"""A season: over weeks, teams start a few ranked runs of their bots whenever they like."""

import functools
import time
from collections.abc import Iterator

from django import forms
from django.urls import reverse
from django.utils.translation import gettext as _

from games.core import Json, Seed
from games.core.phrases import Phrase
from playground.classroom import bouts
from playground.classroom.bot_failures import never_moved
from playground.classroom.formats import season_options, season_results
from playground.classroom.formats.base import Chore, Format
from playground.classroom.formats.teams import Run, runs_of, store_run, team_of, teams_of
from playground.classroom.models import Activity, Bout, Entrant, Room
from playground.classroom.snapshot import Ledger, Snapshot
from playground.classroom.standings import Glances, Standings
from playground.common.errors import Refusal
from playground.live.classroom_game import ClassroomGame, Setup, classroom_games
from playground.live.models import Game

MAX_SEASONS = 3
MAX_MOVES = 30_000
"""Where a game stops that a good bot could keep up for ever."""
GRACE_SECONDS = 3600
"""For a run that was started before the deadline."""
_MAX_RUNS_WITH_VOIDED = 100
_LADDER_REST_SECONDS = 0.02


class Season(Format):
    """A run's games are opened one after another, so a run survives any interruption."""

    name = "season"
    ranked = voids_bouts = takes_stage = False
    asks_first = True

    def heading(self) -> str:
        return _("Season")

    def summary(self) -> str:
        return _("Over weeks, teams improve a bot and start a few ranked runs when they like.")

    def page_of(self, activity: Activity) -> str:
        return reverse("classroom:season", args=[activity.room_id, activity.id])

    def games(self) -> list[str]:
        return [teaching.name for teaching in classroom_games() if teaching.takes_bots]

    def fields(self, teaching: ClassroomGame, room: Room) -> dict[str, forms.Field]:
        return season_options.fields(teaching)

    def options(self, teaching: ClassroomGame, room: Room, chosen: Json) -> Json:
        return season_options.options(teaching, chosen)

    def check_start(self, snapshot: Snapshot, game: str, options: Json) -> None:
        if sum(each.activity.format == self.name for each in snapshot.asides) >= MAX_SEASONS:
            raise Refusal("forbidden", "A room runs at most %d seasons at once.", MAX_SEASONS)

    def begin(self, snapshot: Snapshot, ledger: Ledger) -> None:
        ledger.note(runs=0)
        for agent in ledger.teaching.ladder(ledger.options["settings"]):
            ledger.activity.entrants.create(agent=agent, answers={"values": []})

    def is_due(self, snapshot: Snapshot, ledger: Ledger, glances: Glances) -> bool:
        return False

    def advance(self, snapshot: Snapshot, ledger: Ledger) -> None:
        """Only teams move a season along."""

    def must_end(self, ledger: Ledger, bout: Bout) -> bool:
        deadline = ledger.options["runs_until"] or float("inf")
        return bout.voided or time.time() > deadline + GRACE_SECONDS

    def settle(self, snapshot: Snapshot, ledger: Ledger, bout: Bout, result: Json) -> None:
        super().settle(snapshot, ledger, bout, result)
        entrant = ledger.entrants[bout.first_id]
        run = next(each for each in runs_of(entrant) if each.number == bout.round)
        counts = ledger.is_running and not (self.must_end(ledger, bout) or ledger.has_left(entrant))
        if counts:
            run.values.append(ledger.teaching.worth(result["scores"], bool(result["forfeit"])))
        run.is_open = counts and len(run.values) < ledger.options["games"]
        if counts and not run.is_open:  # A bot that is simply broken gets its run back.
            run.voided = all(map(never_moved, ledger.activity.bouts.filter(round=run.number)))
        store_run(entrant, run)
        # No other game has its seed, so the team may study it at once.
        Game.objects.filter(id=bout.game_id or "").update(sealed=False)
        snapshot.revised.add(bout.game_id or "")
        if run.is_open:
            _open_game(snapshot, ledger, entrant, run)

    def chores(self, ledger: Ledger) -> Iterator[Chore]:
        """The ladder: each of our agents plays one run, and all climb together."""
        agents = [each for each in ledger.entrants.values() if each.agent and ledger.is_running]
        for entrant in sorted(agents, key=lambda each: len(each.answers["values"])):
            if (played := len(entrant.answers["values"])) < ledger.options["games"]:
                setup = Setup(ledger.options["settings"], ledger.options["opponents"])
                trial = (entrant.agent, setup, _seed(ledger, 0, played), MAX_MOVES)
                yield Chore(
                    f"ladder {entrant.id} {played}",
                    functools.partial(ledger.teaching.trial, *trial),
                    functools.partial(_store_rung, entrant.id),
                    _LADDER_REST_SECONDS,
                )

    def standings(self, ledger: Ledger, glances: Glances) -> Standings:
        return season_results.standings(ledger)

    def on_wall(self, ledger: Ledger) -> list[Bout]:
        return []

    def games_of(self, ledger: Ledger, entrant: Entrant) -> list[tuple[Bout, str, str]]:
        """Those of the run that counts. The season's page has all the others."""
        team = team_of(ledger, entrant.student_id or 0)
        run = team and team.counted_run(ledger.options["games"])
        played = [bout for bout in ledger.bouts if run and bout.round == run.number]
        return [(bout, str(at), bout.game_id) for at, bout in enumerate(played, 1) if bout.game_id]

    def round_label(self, ledger: Ledger, bout: Bout) -> str:
        team = team_of(ledger, ledger.entrants[bout.first_id].student_id or 0)
        numbers = [run.number for _member, run in team.runs] if team else [bout.round]
        return _("Run %d") % (numbers.index(bout.round) + 1)


def why_no_run(ledger: Ledger, student_id: int) -> str:
    """Empty if the student can start a run."""
    if not ledger.is_running or time.time() > (ledger.options["runs_until"] or float("inf")):
        return Phrase("The deadline for runs has passed.")
    if (team := team_of(ledger, student_id)) is None:
        return Phrase("Start or join a team first.")
    if any(run.is_open for _member, run in team.runs):
        return Phrase("Your team’s last run is not finished yet.")
    is_spent = team.used >= ledger.options["runs"] or len(team.runs) >= _MAX_RUNS_WITH_VOIDED
    return Phrase("Your team has used all its runs.") if is_spent else ""


def start_run(snapshot: Snapshot, ledger: Ledger, student_id: int) -> None:
    if reason := why_no_run(ledger, student_id):
        raise Refusal("forbidden", reason)
    if snapshot.presence.bots.get(student_id) != ledger.activity.game:
        raise Refusal("forbidden", "Connect your bot first: it plays the run.")
    entrant, run = ledger.by_student[student_id], Run(ledger.progress["runs"] + 1, time.time())
    ledger.note(runs=run.number)
    store_run(entrant, run)
    _open_game(snapshot, ledger, entrant, run)


def void_run(ledger: Ledger, number: int, voided: bool) -> None:
    """A voided run is given back to its team, and stops if it is still open."""
    for team in teams_of(ledger):
        for member, run in team.runs:
            if run.number == number:
                run.voided = voided
                store_run(member, run)
    ledger.activity.bouts.filter(round=number).update(voided=voided)


def _open_game(snapshot: Snapshot, ledger: Ledger, entrant: Entrant, run: Run) -> None:
    seed, limits = _seed(ledger, run.number, len(run.values)), {"moves": MAX_MOVES}
    bouts.open_bout(
        snapshot, ledger, [entrant], seed, number=run.number, sealed=True, limits=limits
    )


def _seed(ledger: Ledger, run: int, game: int) -> Seed:
    return ledger.seed.child(run).child(game)


def _store_rung(entrant_id: int, ledger: Ledger, slices: list[float | None]) -> None:
    entrant = ledger.entrants[entrant_id]
    entrant.answers["values"].append(slices[-1])
    entrant.save(update_fields=["answers"])

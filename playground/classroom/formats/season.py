"""A season: over weeks, teams start a few ranked runs of their bots whenever they like."""

import functools
import time
from collections.abc import Iterator

from django import forms
from django.urls import reverse
from django.utils.translation import gettext as _

from games.core import Json, Seed
from games.core.phrases import Phrase
from playground.classroom import matches
from playground.classroom.formats import season_options, season_results
from playground.classroom.formats.base import Computation, Format
from playground.classroom.formats.teams import SeasonRun, runs_of, store_run, team_of, teams_of
from playground.classroom.matches import never_moved
from playground.classroom.models import Activity, Entrant, Match, Room
from playground.classroom.standings import Standings, Summaries
from playground.classroom.state import ActivityState, RoomState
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
    ranked = voids_matches = becomes_current = False
    asks_first = True

    def heading(self) -> str:
        return _("Season")

    def description(self) -> str:
        return _("Over weeks, teams improve a bot and start a few ranked runs when they like.")

    def page_of(self, activity: Activity) -> str:
        return reverse("classroom:season", args=[activity.room_id, activity.id])

    def games(self) -> list[str]:
        return [teaching.name for teaching in classroom_games() if teaching.takes_bots]

    def fields(self, teaching: ClassroomGame, room: Room) -> dict[str, forms.Field]:
        return season_options.fields(teaching)

    def options(self, teaching: ClassroomGame, room: Room, chosen: Json) -> Json:
        return season_options.options(teaching, chosen)

    def check_start(self, room: RoomState, game: str, options: Json) -> None:
        if sum(each.model.format == self.name for each in room.background) >= MAX_SEASONS:
            raise Refusal("forbidden", "A room runs at most %d seasons at once.", MAX_SEASONS)

    def begin(self, room: RoomState, activity: ActivityState) -> None:
        activity.save_progress(runs=0)
        for agent in activity.teaching.ladder(activity.options["settings"]):
            activity.model.entrants.create(agent=agent, answers={"values": []})

    def is_due(self, room: RoomState, activity: ActivityState, summaries: Summaries) -> bool:
        return False

    def advance(self, room: RoomState, activity: ActivityState) -> None:
        """Only teams move a season along."""

    def must_end(self, activity: ActivityState, match: Match) -> bool:
        deadline = activity.options["runs_until"] or float("inf")
        return match.voided or time.time() > deadline + GRACE_SECONDS

    def record_result(
        self, room: RoomState, activity: ActivityState, match: Match, result: Json
    ) -> None:
        super().record_result(room, activity, match, result)
        entrant = activity.entrants[match.first_id]
        run = next(each for each in runs_of(entrant) if each.number == match.round)
        counts = activity.is_running and not (
            self.must_end(activity, match) or activity.has_left(entrant)
        )
        if counts:
            run.values.append(activity.teaching.worth(result["scores"], bool(result["forfeit"])))
        run.is_open = counts and len(run.values) < activity.options["games"]
        if counts and not run.is_open:  # A bot that is simply broken gets its run back.
            run.voided = all(map(never_moved, activity.model.matches.filter(round=run.number)))
        store_run(entrant, run)
        # No other game has its seed, so the team may study it at once.
        Game.objects.filter(id=match.game_id or "").update(sealed=False)
        room.revised.add(match.game_id or "")
        if run.is_open:
            _open_game(room, activity, entrant, run)

    def computations(self, activity: ActivityState) -> Iterator[Computation]:
        """The ladder: each of our agents plays one run, and all climb together."""
        agents = [each for each in activity.entrants.values() if each.agent and activity.is_running]
        for entrant in sorted(agents, key=lambda each: len(each.answers["values"])):
            if (played := len(entrant.answers["values"])) < activity.options["games"]:
                setup = Setup(activity.options["settings"], activity.options["opponents"])
                trial = (entrant.agent, setup, _seed(activity, 0, played), MAX_MOVES)
                yield Computation(
                    f"ladder {entrant.id} {played}",
                    functools.partial(activity.teaching.trial, *trial),
                    functools.partial(_store_rung, entrant.id),
                    _LADDER_REST_SECONDS,
                )

    def standings(self, activity: ActivityState, summaries: Summaries) -> Standings:
        return season_results.standings(activity)

    def on_wall(self, activity: ActivityState) -> list[Match]:
        return []

    def games_of(self, activity: ActivityState, entrant: Entrant) -> list[tuple[Match, str, str]]:
        """Those of the run that counts. The season's page has all the others."""
        team = team_of(activity, entrant.student_id or 0)
        run = team and team.counted_run(activity.options["games"])
        played = [match for match in activity.matches if run and match.round == run.number]
        return [
            (match, str(at), match.game_id) for at, match in enumerate(played, 1) if match.game_id
        ]

    def round_label(self, activity: ActivityState, match: Match) -> str:
        team = team_of(activity, activity.entrants[match.first_id].student_id or 0)
        numbers = [run.number for _member, run in team.runs] if team else [match.round]
        return _("Run %d") % (numbers.index(match.round) + 1)


def why_no_run(activity: ActivityState, student_id: int) -> str:
    """Empty if the student can start a run."""
    if not activity.is_running or time.time() > (activity.options["runs_until"] or float("inf")):
        return Phrase("The deadline for runs has passed.")
    if (team := team_of(activity, student_id)) is None:
        return Phrase("Start or join a team first.")
    if any(run.is_open for _member, run in team.runs):
        return Phrase("Your team’s last run is not finished yet.")
    is_spent = team.used >= activity.options["runs"] or len(team.runs) >= _MAX_RUNS_WITH_VOIDED
    return Phrase("Your team has used all its runs.") if is_spent else ""


def start_run(room: RoomState, activity: ActivityState, student_id: int) -> None:
    if reason := why_no_run(activity, student_id):
        raise Refusal("forbidden", reason)
    if room.presence.bots.get(student_id) != activity.model.game:
        raise Refusal("forbidden", "Connect your bot first: it plays the run.")
    entrant, run = (
        activity.by_student[student_id],
        SeasonRun(activity.progress["runs"] + 1, time.time()),
    )
    activity.save_progress(runs=run.number)
    store_run(entrant, run)
    _open_game(room, activity, entrant, run)


def void_run(activity: ActivityState, number: int, voided: bool) -> None:
    """A voided run is given back to its team, and stops if it is still open."""
    for team in teams_of(activity):
        for member, run in team.runs:
            if run.number == number:
                run.voided = voided
                store_run(member, run)
    activity.model.matches.filter(round=number).update(voided=voided)


def _open_game(room: RoomState, activity: ActivityState, entrant: Entrant, run: SeasonRun) -> None:
    seed, limits = _seed(activity, run.number, len(run.values)), {"moves": MAX_MOVES}
    matches.open_match(
        room, activity, [entrant], seed, number=run.number, sealed=True, limits=limits
    )


def _seed(activity: ActivityState, run: int, game: int) -> Seed:
    return activity.seed.child(run).child(game)


def _store_rung(entrant_id: int, activity: ActivityState, slices: list[float | None]) -> None:
    entrant = activity.entrants[entrant_id]
    entrant.answers["values"].append(slices[-1])
    entrant.save(update_fields=["answers"])

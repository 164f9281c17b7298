"""A season: over weeks, teams start a few ranked runs of their bots whenever they like."""

import functools
import math
import time
from collections.abc import Iterator, Sequence

from django import forms
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from agents.core.estimates import Estimate, estimate, estimate_lead
from games.core import InputError, Json, Seed
from games.core.phrases import Phrase
from playground.classroom.formats.base import Computation, Format, bank_field, number_field
from playground.classroom.formats.deadlines import DeadlineField, in_zone, zone_field
from playground.classroom.formats.teams import (
    MAX_TEAM,
    SeasonRun,
    Team,
    runs_of,
    store_run,
    team_of,
    teams_of,
)
from playground.classroom.matches import failure_note, never_moved, open_match
from playground.classroom.models import Activity, Entrant, Match, Room
from playground.classroom.standings import (
    Column,
    MarkColumn,
    Placing,
    Row,
    Scores,
    Standings,
    mark_rows,
    rank,
)
from playground.classroom.state import ActivityState, RoomState
from playground.common.errors import Refusal
from playground.live.classroom_game import ClassroomGame, Setup
from playground.live.models import Game

MAX_SEASONS = 3
MAX_MOVES = 30_000
"""Where a game stops that a good bot could keep up for ever."""
GRACE_SECONDS = 3600
"""For a run that was started before the deadline."""
_MAX_RUNS_WITH_VOIDED = 100
_DEADLINES = ("teams_until", "runs_until")
_ONE_GAME = {"length": 1}
_RUN_POINTS = _LADDER_POINTS = 5
_LADDER_REST_SECONDS = 0.02


class Season(Format):
    """A run's games are opened one after another, so a run survives any interruption."""

    name = "season"
    heading = gettext_lazy("Season")
    description = gettext_lazy(
        "Over weeks, teams improve a bot and start a few ranked runs when they like."
    )
    ranked = voids_matches = becomes_current = False
    asks_first = has_marks = True
    refresh_seconds = 5

    def rule(self, game: str, options: Json) -> str:
        return _("Improve your team’s bot, and start a ranked run. Your latest whole run counts.")

    def page_of(self, activity: Activity) -> str:
        return reverse("classroom:season", args=[activity.room_id, activity.id])

    def fields(self, descriptor: ClassroomGame, room: Room) -> dict[str, forms.Field]:
        rules = descriptor.fields(ranked=True)
        return {
            **{name: field for name, field in rules.items() if name not in _ONE_GAME},
            "games": number_field(_("Games a run"), 2, 100, 20),
            "team_size": number_field(_("Largest team"), 1, MAX_TEAM, MAX_TEAM),
            "bank": bank_field(),
            **term_fields(),
        }

    def options(self, descriptor: ClassroomGame, room: Room, chosen: Json) -> Json:
        own = {name: chosen[name] for name in ("games", "team_size", "bank")}
        found = descriptor.setup(chosen | _ONE_GAME, ranked=True)._asdict() | own | terms(chosen)
        if (found["runs_until"] or math.inf) < time.time():
            raise InputError("The deadline for runs has passed already.")
        return found | {"players": "bots"}

    def check_start(self, room: RoomState, game: str, options: Json) -> None:
        if sum(each.model.format == self.name for each in room.background) >= MAX_SEASONS:
            raise Refusal("forbidden", "A room runs at most %d seasons at once.", MAX_SEASONS)

    def begin(self, room: RoomState, activity: ActivityState) -> None:
        activity.save_progress(runs=0)
        for agent in activity.descriptor.ladder(activity.options["settings"]):
            activity.model.entrants.create(agent=agent, answers={"values": []})

    def must_end(self, activity: ActivityState, match: Match) -> bool:
        deadline = activity.options["runs_until"] or math.inf
        return match.voided or time.time() > deadline + GRACE_SECONDS

    def record_result(
        self, room: RoomState, activity: ActivityState, match: Match, result: Json
    ) -> None:
        super().record_result(room, activity, match, result)
        entrant = activity.entrants[match.first_id]
        run = next(each for each in runs_of(entrant) if each.number == match.round)
        is_cut_short = self.must_end(activity, match) or entrant.id in activity.leavers
        counts = activity.is_running and not is_cut_short
        if counts:
            run.values.append(activity.descriptor.worth(result["scores"], bool(result["forfeit"])))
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
        """Each of our agents plays one run as a mark to beat. The one with fewest games is next."""
        agents = [each for each in activity.entrants.values() if each.agent and activity.is_running]
        for entrant in sorted(agents, key=lambda each: len(each.answers["values"])):
            if (played := len(entrant.answers["values"])) < activity.options["games"]:
                setup = Setup(activity.options["settings"], activity.options["opponents"])
                trial = (entrant.agent, setup, _seed(activity, 0, played), MAX_MOVES)
                yield Computation(
                    f"ladder {entrant.id} {played}",
                    functools.partial(activity.descriptor.trial, *trial),
                    functools.partial(_store_value, entrant.id),
                    _LADDER_REST_SECONDS,
                )

    def standings(self, activity: ActivityState, scores: Scores) -> Standings:
        """Teams and our agents, each by the mean of a run."""
        digits = 2 if activity.options["opponents"] else 0
        teams, placings, leavers = {}, [], activity.leavers
        for team in teams_of(activity):
            # The row is a member's, so that a team stays in while any member does.
            captain = min(team.members, key=lambda each: (each.is_second, each.id in leavers))
            teams[captain.id], run = team, team.counted_run(activity.options["games"])
            figures = _figures(activity, run.values if run else [])
            told = run or next((each for _member, each in reversed(team.runs)), None)
            notes = failure_notes(activity, team, told) if told else []
            note = next(filter(None, reversed(notes)), "" if run else _("no whole run"))
            # A bot that gave up every game of backgammon has a mean, and nothing to show for it.
            has_merit = run and (not all(notes) if digits else any(run.values))
            merit = _merit(figures) if has_merit else None
            placings.append(Placing(captain, merit, [*figures, team.used], note))
        for agent in (entrant for entrant in activity.entrants.values() if entrant.agent):
            figures = _figures(activity, agent.answers["values"])
            placings.append(Placing(agent, _merit(figures), [*figures, None]))
        columns = [
            Column(_("Points a game") if digits else _("Mean score"), digits),
            Column(_("Margin, 95%"), digits),
            Column(_("Games"), minor=True),
            Column(_("Runs used"), minor=True),
        ]
        rule = _(
            "A team’s latest whole run counts, not its best. Where intervals overlap much, the "
            "order may be luck."
        )
        standings = rank(activity, placings, columns, rule)
        for row in standings.rows:
            if row.entrant in teams:
                row.name, row.is_team = teams[row.entrant].name, True
                members = teams[row.entrant].members
                counted = [each for each in members if each.id == row.entrant or not each.is_second]
                row.students = [each.student_id for each in counted if each.student_id]
        return standings

    def mark_columns(self, activity: ActivityState, standings: Standings) -> list[MarkColumn]:
        """Against our agents, so that no team's mark depends on another team."""
        ladder = [
            mean for row in standings.rows if row.is_agent and (mean := row.cells[0]) is not None
        ]

        def mark_of(row: Row) -> float | None:
            if (mean := row.cells[0]) is None:
                return None
            if row.place is None:  # Its bot has failed in every game.
                return 0
            reached = sum(mean >= each for each in ladder)
            return _RUN_POINTS + _LADDER_POINTS * reached / max(1, len(ladder))

        rule = _(
            "5 points for a whole run that earns a place, and up to 5 more for the share of our "
            "agents whose mean it reaches. Each member gets the team’s mark."
        )
        possible = _RUN_POINTS + (_LADDER_POINTS if ladder else 0)
        marks, notes = mark_rows(activity, standings, mark_of)
        return [MarkColumn(activity.model.title, possible, marks, rule, notes)]

    def on_wall(self, activity: ActivityState) -> list[Match]:
        return []

    def replays(self, activity: ActivityState, entrant: Entrant) -> list[tuple[str, Match]]:
        """Those of the run that counts. The season's page has all the others."""
        team = team_of(activity, entrant.student_id or 0)
        run = team and team.counted_run(activity.options["games"])
        played = [match for match in activity.matches if run and match.round == run.number]
        return [(str(number), match) for number, match in enumerate(played, start=1)]

    def round_label(self, activity: ActivityState, match: Match) -> str:
        team = team_of(activity, activity.entrants[match.first_id].student_id or 0)
        numbers = [run.number for _member, run in team.runs] if team else [match.round]
        return _("Run %d") % (numbers.index(match.round) + 1)


def why_no_run(activity: ActivityState, student_id: int) -> str:
    """Empty if the student can start a run."""
    if not activity.is_running or time.time() > (activity.options["runs_until"] or math.inf):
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
    if room.presence.bots.get(student_id) != activity.game:
        raise Refusal("forbidden", "Connect your bot first: it plays the run.")
    entrant = activity.by_student[student_id]
    run = SeasonRun(activity.progress["runs"] + 1, time.time())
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
    open_match(room, activity, [entrant], seed, number=run.number, sealed=True, limits=limits)


def _seed(activity: ActivityState, run: int, game: int) -> Seed:
    return activity.seed.child(run).child(game)


def _store_value(entrant_id: int, activity: ActivityState, slices: list[float | None]) -> None:
    entrant = activity.entrants[entrant_id]
    entrant.answers["values"].append(slices[-1])
    entrant.save(update_fields=["answers"])


def failure_notes(activity: ActivityState, team: Team, run: SeasonRun) -> list[str]:
    """One for each game of the run that is over: what went wrong with the bot, or nothing."""
    played = (match for member in team.members for match in activity.matches_of[member.id])
    return [failure_note(match) for match in played if match.round == run.number and match.result]


def estimate_of(activity: ActivityState, values: Sequence[float]) -> Estimate:
    """Of a run's games. Against an opponent, a clean sweep must not look certain."""
    return estimate_lead(values) if activity.options["opponents"] else estimate(values)


def _figures(activity: ActivityState, values: Sequence[float]) -> list[float | None]:
    """The mean, half its interval, and the number of games."""
    if not values:
        return [None, None, None]
    found = estimate_of(activity, values)
    return [found.mean, found.margin, found.count]


def _merit(figures: list[float | None]) -> tuple[float] | None:
    return None if figures[0] is None else (figures[0],)


def term_fields() -> dict[str, forms.Field]:
    """What the host can still change while the season runs."""
    return {
        "runs": number_field(_("Ranked runs a team"), 1, 50, 5),
        "teams_until": DeadlineField(_("Teams can change until")),
        "runs_until": DeadlineField(_("Runs can start until")),
        "zone": zone_field(),
    }


def terms(chosen: Json) -> Json:
    """Deadlines are kept as Unix times."""
    moments = {key: in_zone(chosen[key], chosen["zone"]) for key in _DEADLINES}
    return {"runs": chosen["runs"]} | {key: at and at.timestamp() for key, at in moments.items()}

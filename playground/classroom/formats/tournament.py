"""Students play each other in rounds, on the clock."""

import time
from typing import Any

import msgspec
from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.core import DrawKey, Json
from playground.classroom.formats import rounds
from playground.classroom.formats.base import (
    Action,
    Format,
    bank_field,
    number_field,
    players_field,
)
from playground.classroom.formats.crosstable import crosstable, is_drawn, is_unplayed, winner_of
from playground.classroom.matches import can_play, newcomers
from playground.classroom.models import Entrant, Match, Room
from playground.classroom.standings import Scores, Standings
from playground.classroom.state import ActivityState, RoomState
from playground.common.errors import Refusal
from playground.live.classroom_game import ClassroomGame, Duels
from playground.live.commands import command_value
from playground.live.control import GameSummary
from playground.live.store import read_game

_BREAK_SECONDS = 7
"""Before the countdown to a round that starts by itself."""


class _Award(msgspec.Struct, forbid_unknown_fields=True):
    match: int = msgspec.field(name="bout")
    entrant: int


class Tournament(Format):
    name = "tournament"
    heading = gettext_lazy("Tournament")
    description = gettext_lazy("Students play each other: Swiss, knock-out or round robin.")

    def rule(self, game: str, options: Json) -> str:
        system = {
            "swiss": _("Each round you meet a classmate. A win is a point."),
            "robin": _("You meet every classmate once. A win is a point."),
            "knockout": _("Each round you meet a classmate. Whoever loses is out."),
        }[options["system"]]
        return f"{system} " + _("If your clock runs out, you lose.")

    def resign_warning(self, activity: ActivityState) -> str:
        if activity.options["system"] == "knockout":
            return _("Whoever loses this match is out of the tournament.")
        return _("Whoever loses this match gets no point for the round.")

    def suits(self, descriptor: ClassroomGame) -> bool:
        return isinstance(descriptor, Duels)

    def fields(self, descriptor: ClassroomGame, room: Room) -> dict[str, forms.Field]:
        assert isinstance(descriptor, Duels)
        length = {"length": number_field(_("Match length"), 1, 25, 1)}
        bots = {"players": players_field(), "bank": bank_field()}
        systems = {"swiss": _("Swiss"), "knockout": _("Knock-out"), "robin": _("Round robin")}
        return {
            "system": forms.ChoiceField(label=_("System"), choices=systems, initial="swiss"),
            "rounds": number_field(_("Rounds"), 0, 50, 0, _("0 is as many as the system needs.")),
            **(length if descriptor.has_match_length else {}),
            **descriptor.match_fields(),
            "minutes": number_field(
                _("Clock: minutes each"), 1, 180, 2, _("Whoever runs out loses.")
            ),
            "delay": number_field(_("Free seconds a turn"), 0, 60, 12),
            **bots,
            "automatic": forms.BooleanField(label=_("Start each round by itself"), required=False),
        }

    def options(self, descriptor: ClassroomGame, room: Room, chosen: Json) -> Json:
        assert isinstance(descriptor, Duels)
        picked = {name: chosen[name] for name in descriptor.match_fields()}
        return chosen | {"settings": descriptor.match_settings(chosen.get("length", 1)) | picked}

    def check_start(self, room: RoomState, game: str, options: Json) -> None:
        here = [each for each in room.students if can_play(room, game, options, each)]
        if len(here) < 2:
            raise Refusal("forbidden", "A tournament needs at least two players who are here.")

    def begin(self, room: RoomState, activity: ActivityState) -> None:
        present = newcomers(room, activity)
        present.sort(key=lambda student: activity.seed.word(DrawKey("draw", 0, 0, student)))
        for student in present:
            activity.enter(student)
        activity.save_progress(round=0)
        rounds.open_next(room, activity.read_again())

    def is_due(self, room: RoomState, activity: ActivityState) -> bool:
        return rounds.has_changed(room, activity) or self._starts_by_itself(room, activity)

    def advance(self, room: RoomState, activity: ActivityState) -> None:
        if rounds.has_changed(room, activity):
            rounds.take_changes(room, activity)
        elif self._starts_by_itself(room, activity):
            room.set_opening(self.next_round(activity).counting_down())

    def must_end(self, activity: ActivityState, match: Match) -> bool:
        return match.voided

    def record_result(
        self, room: RoomState, activity: ActivityState, match: Match, result: Json
    ) -> None:
        # Whoever never came wins nothing, though the other's time ran out first.
        if result.pop("unseen", False) and not _has_moved(match, result["winner"]):
            result |= {"winner": None, "unplayed": True}
        super().record_result(room, activity, match, result)

    def result_details(self, activity: ActivityState, summary: GameSummary) -> Json:
        if summary.forfeit and summary.forfeit.reason == "time" and activity.is_running:
            return {"unseen": 1 - summary.forfeit.seat not in summary.arrived}
        if summary.forfeit or not summary.outcome or summary.outcome.winner is not None:
            return {}
        # A knock-out needs a winner, and the first player has had the advantage.
        return {"winner": 1} if activity.options["system"] == "knockout" else {"drawn": True}

    def host_command(self, room: RoomState, activity: ActivityState, name: str, value: Any) -> None:
        if name == "award":
            self._award(activity, command_value(name, value, _Award))
        elif name != "next":
            super().host_command(room, activity, name, value)
        elif self._has_next_round(activity):
            rounds.open_next(room, activity)
        else:
            raise Refusal("forbidden", "No round is waiting to start.")

    def standings(self, activity: ActivityState, scores: Scores) -> Standings:
        return crosstable(activity)

    def on_wall(self, activity: ActivityState) -> list[Match]:
        return rounds.current(activity)

    def headline(self, activity: ActivityState) -> str:
        stage = _("Round %(round)d of %(rounds)d") % activity.progress
        if self._lacks_a_winner(activity):
            return f"{stage} · " + _("Enlarge the voided match, and award it")
        return f"{stage} · {super().headline(activity)}"

    def actions(self, activity: ActivityState) -> list[Action]:
        label = _("Start round %d") % (activity.progress["round"] + 1)
        start = Action("next", label, primary=True, counts_down=True)
        return [start] if self._has_next_round(activity) else []

    def stage(self, activity: ActivityState) -> str:
        return f"{activity.progress['round']} {bool(activity.unfinished)}"

    def shows_standings(self, activity: ActivityState) -> bool:
        return self._has_next_round(activity)

    def is_complete(self, activity: ActivityState) -> bool:
        is_decided = not (activity.unfinished or self._lacks_a_winner(activity))
        return is_decided and not self._has_next_round(activity)

    def for_student(self, activity: ActivityState, entrant: Entrant | None) -> Json:
        if entrant is None:
            return {"note": _("This tournament began without you. Follow it on the wall.")}
        own = next(
            (each for each in self.on_wall(activity) if entrant.id in each.entrant_ids), None
        )
        if own is None:
            return {"note": _no_match(activity, entrant)}
        has_won = bool(own.second_id) and winner_of(own) == entrant.id
        return {"note": self._note(activity, entrant, own), "won_round": has_won}

    def round_label(self, activity: ActivityState, match: Match) -> str:
        return self.round_title(match.round)

    def _note(self, activity: ActivityState, entrant: Entrant, match: Match) -> str:
        if match.second_id is None and activity.options["system"] == "robin":
            return _("You have no match this round.")
        if match.second_id is None:
            return _("You have a bye this round, which counts as a win.")
        if match.result is None:
            return self.round_label(activity, match)
        if is_drawn(match):
            return _("A draw, which is half a point.")
        won = winner_of(match) == entrant.id
        if match.result.get("forfeit") != "host":
            return _("You won this round.") if won else _("No win this round.")
        if won:
            return _("The host has awarded this match to you.")
        return _("The host has awarded this match to your opponent.")

    def _starts_by_itself(self, room: RoomState, activity: ActivityState) -> bool:
        """Not while the class is still coming back, or most of it is gone."""
        is_wanted = activity.options["automatic"] and not (room.model.paused or room.opening)
        if not (is_wanted and self._has_next_round(activity)):
            return False
        ended = max(((match.result or {}).get("at", 0) for match in activity.matches), default=0)
        expected = rounds.expected(activity)
        here = len(rounds.present(room, activity, expected))
        least = max(len(expected) / 2, 1 if activity.options["system"] == "knockout" else 2)
        is_ready = here == len(expected) or room.presence.is_steady
        return is_ready and here >= least and time.time() - ended > _BREAK_SECONDS

    def _has_next_round(self, activity: ActivityState) -> bool:
        to_come = activity.progress["round"] < activity.progress["rounds"]
        is_decided = not (activity.unfinished or self._lacks_a_winner(activity))
        return to_come and is_decided and len(rounds.expected(activity)) > 1

    def _lacks_a_winner(self, activity: ActivityState) -> bool:
        """In a knock-out, a voided match would put both of its players out."""
        return activity.options["system"] == "knockout" and any(
            match.result
            and match.second_id
            and not (winner_of(match) or is_unplayed(match))
            and any(activity.competes(activity.entrants[each]) for each in match.entrant_ids)
            for match in self.on_wall(activity)
        )

    def _award(self, activity: ActivityState, award: _Award) -> None:
        """The other player forfeits. If the game is still on, the runner ends it."""
        match = activity.match(award.match)
        if award.entrant not in match.entrant_ids or match not in self.on_wall(activity):
            raise Refusal("forbidden", "Only a match of this round can be awarded.")
        winner = match.entrant_ids.index(award.entrant)
        match.result = {"winner": winner, "forfeit": "host", "at": time.time()}
        match.voided = False
        match.save(update_fields=["result", "voided"])


def _no_match(activity: ActivityState, entrant: Entrant) -> str:
    if entrant.id not in rounds.field(activity, activity.progress["round"] + 1):
        return _("You are out.")
    if activity.progress["round"] < activity.progress["rounds"]:
        return _("You play from the next round on.")
    return _("You have no match this round.")


def _has_moved(match: Match, seat: int) -> bool:
    _game, log = read_game(match.game_id or "")
    return any(entry.actor == seat for entry in log)

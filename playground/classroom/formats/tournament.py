"""Students play each other in rounds, on the clock."""

import time
from typing import Any

import msgspec
from django import forms
from django.utils.translation import gettext as _

from games.core import DrawKey, Json
from playground.classroom import bouts
from playground.classroom.formats import rounds
from playground.classroom.formats.base import Action, Format, bank_field, players_field
from playground.classroom.formats.crosstable import crosstable, is_drawn, is_unplayed, winner_of
from playground.classroom.models import Bout, Entrant, Room
from playground.classroom.snapshot import Ledger, Snapshot
from playground.classroom.standings import Glances, Standings
from playground.common.errors import Refusal
from playground.live.classroom_game import ClassroomGame, Duels, classroom_games
from playground.live.commands import command_value
from playground.live.store import read_game
from playground.live.supervision import GameSummary

_BREAK_SECONDS = 10


class _Award(msgspec.Struct, forbid_unknown_fields=True):
    bout: int
    entrant: int


class Tournament(Format):
    name = "tournament"

    def heading(self) -> str:
        return _("Tournament")

    def summary(self) -> str:
        return _("Students play each other: Swiss, knock-out or round robin.")

    def games(self) -> list[str]:
        return [teaching.name for teaching in classroom_games() if isinstance(teaching, Duels)]

    def fields(self, teaching: ClassroomGame, room: Room) -> dict[str, forms.Field]:
        def number(label: str, least: int, most: int, initial: int, help_text: str = "") -> Any:
            return forms.IntegerField(
                label=label, min_value=least, max_value=most, initial=initial, help_text=help_text
            )

        assert isinstance(teaching, Duels)
        length = {"length": number(_("Match length"), 1, 25, 1)}
        bots = {"players": players_field(), "bank": bank_field()}
        systems = {"swiss": _("Swiss"), "knockout": _("Knock-out"), "robin": _("Round robin")}
        return {
            "system": forms.ChoiceField(label=_("System"), choices=systems, initial="swiss"),
            "rounds": number(_("Rounds"), 0, 50, 0, _("0 is as many as the system needs.")),
            **(length if teaching.has_match_length else {}),
            **teaching.match_fields(),
            "minutes": number(_("Clock: minutes each"), 1, 180, 2, _("Whoever runs out loses.")),
            "delay": number(_("Free seconds a turn"), 0, 60, 12),
            **(bots if teaching.takes_bots else {}),
            "automatic": forms.BooleanField(label=_("Start each round by itself"), required=False),
        }

    def options(self, teaching: ClassroomGame, room: Room, chosen: Json) -> Json:
        assert isinstance(teaching, Duels)
        picked = {name: chosen[name] for name in teaching.match_fields()}
        return chosen | {"settings": teaching.match_settings(chosen.get("length", 1)) | picked}

    def check_start(self, snapshot: Snapshot, game: str, options: Json) -> None:
        here = [each for each in snapshot.students if bouts.means_of(snapshot, game, options, each)]
        if len(here) < 2:
            raise Refusal("forbidden", "A tournament needs at least two players who are here.")

    def begin(self, snapshot: Snapshot, ledger: Ledger) -> None:
        present = bouts.newcomers(snapshot, ledger)
        present.sort(key=lambda student: ledger.seed.word(DrawKey("draw", 0, 0, student)))
        for student in present:
            bouts.enter(ledger, student)
        ledger.note(round=0)
        rounds.open_next(snapshot, Ledger(ledger.activity, ledger.students))

    def is_due(self, snapshot: Snapshot, ledger: Ledger, glances: Glances) -> bool:
        return rounds.has_changed(snapshot, ledger) or self._starts_by_itself(snapshot, ledger)

    def advance(self, snapshot: Snapshot, ledger: Ledger) -> None:
        if rounds.has_changed(snapshot, ledger):
            rounds.take_changes(snapshot, ledger)
        elif self._starts_by_itself(snapshot, ledger):
            rounds.open_next(snapshot, ledger)

    def must_end(self, ledger: Ledger, bout: Bout) -> bool:
        return bout.voided

    def settle(self, snapshot: Snapshot, ledger: Ledger, bout: Bout, result: Json) -> None:
        # Whoever never came wins nothing, though the other's time ran out first.
        if result.pop("unseen", False) and not _has_moved(bout, result["winner"]):
            result |= {"winner": None, "unplayed": True}
        super().settle(snapshot, ledger, bout, result)

    def figures(self, ledger: Ledger, glance: GameSummary) -> Json:
        if glance.forfeit and glance.forfeit.reason == "time" and ledger.is_running:
            return {"unseen": 1 - glance.forfeit.seat not in glance.arrived}
        if glance.forfeit or not glance.outcome or glance.outcome.winner is not None:
            return {}
        # A knock-out needs a winner, and the first player has had the advantage.
        return {"winner": 1} if ledger.options["system"] == "knockout" else {"drawn": True}

    def host_command(self, snapshot: Snapshot, ledger: Ledger, name: str, value: Any) -> None:
        if name == "award":
            self._award(ledger, command_value(name, value, _Award))
        elif name != "next":
            super().host_command(snapshot, ledger, name, value)
        elif self._has_next_round(ledger):
            rounds.open_next(snapshot, ledger)
        else:
            raise Refusal("forbidden", "No round is waiting to start.")

    def standings(self, ledger: Ledger, glances: Glances) -> Standings:
        return crosstable(ledger)

    def on_wall(self, ledger: Ledger) -> list[Bout]:
        return rounds.current(ledger)

    def headline(self, ledger: Ledger) -> str:
        stage = _("Round %(round)d of %(rounds)d") % ledger.progress
        if self._lacks_a_winner(ledger):
            return f"{stage} · " + _("Enlarge the voided match, and award it")
        return f"{stage} · {super().headline(ledger)}"

    def actions(self, ledger: Ledger) -> list[Action]:
        label = _("Start round %d") % (ledger.progress["round"] + 1)
        return [Action("next", label, primary=True)] if self._has_next_round(ledger) else []

    def is_complete(self, ledger: Ledger) -> bool:
        return not (
            ledger.unsettled or self._lacks_a_winner(ledger) or self._has_next_round(ledger)
        )

    def for_student(self, ledger: Ledger, entrant: Entrant | None) -> Json:
        if entrant is None:
            return {"note": _("This tournament began without you. Follow it on the wall.")}
        own = [bout for bout in self.on_wall(ledger) if entrant.id in bout.entrant_ids]
        if not own:
            return {"note": self._without_a_match(ledger, entrant)}
        if own[0].second_id is None and ledger.options["system"] == "robin":
            return {"note": _("You have no match this round.")}
        if own[0].second_id is None:
            return {"note": _("You have a bye this round, which counts as a win.")}
        if own[0].result is None:
            return {"note": self.round_label(ledger, own[0])}
        if is_drawn(own[0]):
            return {"note": _("A draw, which is half a point.")}
        won = winner_of(own[0]) == entrant.id
        if own[0].result.get("forfeit") == "host":
            return {
                "note": _("The host has awarded this match to you.")
                if won
                else _("The host has awarded this match to your opponent.")
            }
        return {"note": _("You won this round.") if won else _("No win this round.")}

    def round_label(self, ledger: Ledger, bout: Bout) -> str:
        return _("Round %d") % bout.round

    def _without_a_match(self, ledger: Ledger, entrant: Entrant) -> str:
        if entrant.id not in rounds.field(ledger, ledger.progress["round"] + 1):
            return _("You are out.")
        if ledger.progress["round"] < ledger.progress["rounds"]:
            return _("You play from the next round on.")
        return _("You have no match this round.")

    def _starts_by_itself(self, snapshot: Snapshot, ledger: Ledger) -> bool:
        """Not while the class is still coming back, or most of it is gone."""
        if snapshot.room.paused or not (
            ledger.options["automatic"] and self._has_next_round(ledger)
        ):
            return False
        ended = max(((bout.result or {}).get("at", 0) for bout in ledger.bouts), default=0)
        expected = rounds.expected(ledger)
        here = len(rounds.present(snapshot, ledger, expected))
        least = max(len(expected) / 2, 1 if ledger.options["system"] == "knockout" else 2)
        is_ready = here == len(expected) or snapshot.presence.is_steady
        return is_ready and here >= least and time.time() - ended > _BREAK_SECONDS

    def _has_next_round(self, ledger: Ledger) -> bool:
        to_come = ledger.progress["round"] < ledger.progress["rounds"]
        is_decided = not (ledger.unsettled or self._lacks_a_winner(ledger))
        return to_come and is_decided and len(rounds.expected(ledger)) > 1

    def _lacks_a_winner(self, ledger: Ledger) -> bool:
        """In a knock-out, a voided match would put both of its players out."""
        return ledger.options["system"] == "knockout" and any(
            bout.result
            and bout.second_id
            and not (winner_of(bout) or is_unplayed(bout))
            and any(ledger.competes(ledger.entrants[each]) for each in bout.entrant_ids)
            for bout in self.on_wall(ledger)
        )

    def _award(self, ledger: Ledger, award: _Award) -> None:
        """The other player forfeits. If the game is still on, the conductor ends it."""
        bout = ledger.bout(award.bout)
        if award.entrant not in bout.entrant_ids or bout not in self.on_wall(ledger):
            raise Refusal("forbidden", "Only a match of this round can be awarded.")
        winner = bout.entrant_ids.index(award.entrant)
        bout.result = {"winner": winner, "forfeit": "host", "at": time.time()}
        bout.voided = False
        bout.save(update_fields=["result", "voided"])


def _has_moved(bout: Bout, seat: int) -> bool:
    _game, log = read_game(bout.game_id or "")
    return any(entry.actor == seat for entry in log)

"""Why a message was refused: a code for programs and a sentence for people."""

from django.utils.translation import gettext_lazy as _

from games.core import InputError
from playground.common.languages.retelling import retold

_SENTENCES = {
    "oversized": _("That message is too large."),
    "rate": _("That was too fast. Wait a moment and try again."),
    "stale": _("The game has moved on since then."),
    "repeated": _("That has been done already."),
    "out_of_turn": _("It is not your turn."),
    "spectator": _("You are watching this game, not playing it."),
    "superseded": _("This game is open in a newer tab."),
    "finished": _("This game is over."),
    "waiting": _("The game starts when the other player has joined."),
    "busy": _("The server is busy. Try again in a moment."),
    "storage": _("The server cannot save just now, so nothing changed."),
    "unknown_game": _("There is no such game on this server."),
    "unknown_room": _("There is no such room on this server."),
    "not_host": _("This is for the room’s host. The private link restores the host’s place."),
    "no_seat": _("You have no seat in this room."),
    "tabs": _("This room is open in too many tabs. Use a newer one."),
    "sealed": _("This game belongs to a ranked activity, and stays sealed until that has ended."),
    "ranked": _("There is no advice while you take part in a ranked activity or run."),
    "held": _("The host has paused the class."),
    "internal": _("Something went wrong on the server. Nothing changed."),
}


class Refusal(InputError):
    def __init__(self, code: str, sentence: str | None = None) -> None:
        super().__init__(sentence or _SENTENCES[code])
        self.code = code

    def __str__(self) -> str:
        return retold(str(self.args[0]))

"""Why a message was refused: a code for programs and a sentence for people."""

from games.core import InputError
from games.core.phrases import Phrase

_SENTENCES = {
    "oversized": Phrase("That message is too large."),
    "rate": Phrase("That was too fast. Wait a moment and try again."),
    "stale": Phrase("The game has moved on since then."),
    "repeated": Phrase("That has been done already."),
    "out_of_turn": Phrase("It is not your turn."),
    "spectator": Phrase("You are watching this game, not playing it."),
    "superseded": Phrase("This game is open in a newer tab."),
    "finished": Phrase("This game is over."),
    "waiting": Phrase("The game starts when the other player has joined."),
    "busy": Phrase("The server is busy. Try again in a moment."),
    "storage": Phrase("The server cannot save just now, so nothing changed."),
    "unknown_game": Phrase("There is no such game on this server."),
    "unknown_room": Phrase("There is no such room on this server."),
    "not_host": Phrase("This is for the room’s host. The private link restores the host’s place."),
    "no_seat": Phrase("You have no seat in this room."),
    "tabs": Phrase("This room is open in too many tabs. Use a newer one."),
    "sealed": Phrase(
        "This game belongs to a ranked activity, and stays sealed until that has ended."
    ),
    "ranked": Phrase("There is no advice while you take part in a ranked activity or run."),
    "held": Phrase("The host has paused the class."),
    "internal": Phrase("Something went wrong on the server. Nothing changed."),
}


class Refusal(InputError):
    """Without a template, it gives the usual sentence for its code."""

    def __init__(self, code: str, template: str = "", /, *values: object, **named: object) -> None:
        super().__init__(template or _SENTENCES[code], *values, **named)
        self.code = code

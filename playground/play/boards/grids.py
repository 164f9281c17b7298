"""How the site presents each of the five games on a grid."""

from django.utils.translation import gettext as _

from games.core import Json
from playground.play.boards.klent import KlentKind


class Othello(KlentKind):
    name = "othello"
    colours = "black-first"
    can_turn = False

    def title(self) -> str:
        return _("Othello")

    def summary(self) -> str:
        return _("Trap discs to flip them.")


class Hex(KlentKind):
    name = "hex"
    colours = "black-first"
    can_turn = False

    def title(self) -> str:
        return _("Hex")

    def summary(self) -> str:
        return _("Join your two edges first.")


class Go(KlentKind):
    name = "go"
    colours = "black-first"
    can_turn = False

    def title(self) -> str:
        return _("Go")

    def summary(self) -> str:
        return _("Surround more of the board.")


class AnimalShogi(KlentKind):
    name = "animal-shogi"

    def title(self) -> str:
        return _("Animal shogi")

    def summary(self) -> str:
        return _("What you catch joins you.")

    def describe(self, settings: Json) -> str:
        return _("3×4 board")

    def sides(self) -> tuple[str, str]:
        return _("Day"), _("Night")


class GardnerChess(KlentKind):
    name = "gardner-chess"
    colours = "white-first"

    def title(self) -> str:
        return _("Gardner chess")

    def summary(self) -> str:
        return _("All of chess on 25 squares.")

    def describe(self, settings: Json) -> str:
        return _("5×5 board")

    def sides(self) -> tuple[str, str]:
        return _("White"), _("Black")

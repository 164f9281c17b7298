"""How the site presents checkers."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from agents.checkers.levels import LEVELS
from games.core import Json
from playground.play.boards.kind import BoardKind, Level, level_titles


class Checkers(BoardKind):
    name = "checkers"
    adviser = "expert"
    usual_level = "casual"

    def title(self) -> str:
        return _("Checkers")

    def describe(self, settings: Json) -> str:
        return _("English rules")

    def origin(self) -> str:
        return _("After Samuel, 1959")

    def summary(self) -> str:
        return _(
            "It began by counting pieces, and learned what else matters by playing a copy of "
            "itself. See each line that it expects, and why it likes it."
        )

    def sides(self) -> tuple[str, str]:
        return _("Red"), _("White")

    def levels(self) -> dict[str, Level]:
        titles = level_titles()
        return {
            name: Level(
                titles[name],
                ngettext("Looks %d move ahead", "Looks %d moves ahead", level.plies) % level.plies,
            )
            for name, level in LEVELS.items()
        }

    def value_title(self) -> str:
        return _("Lead in men")

"""What the games that KLENT plays have in common on the site."""

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from agents.core import Agent
from agents.klent.levels import LEVELS
from games.core import Json
from games.core.registry import GAMES
from playground.play.boards.brief import BriefAgent
from playground.play.boards.kind import BoardKind, Level, level_titles


class KlentKind(BoardKind):
    card_template = "play/boards/small_card.html"
    adviser = "expert"
    usual_level = "casual"
    has_policy = True

    def origin(self) -> str:
        return _("After Ota and others, 2026")

    def describe(self, settings: Json) -> str:
        return _("%(size)d×%(size)d board") % settings

    def sides(self) -> tuple[str, str]:
        return _("Black"), _("White")

    def levels(self) -> dict[str, Level]:
        titles = level_titles()
        return {name: Level(titles[name], _note(name)) for name in LEVELS}

    def value_title(self) -> str:
        return _("Expected result")

    def setting_fields(self) -> dict[str, forms.Field]:
        if not (sizes := GAMES[self.name].sizes):
            return {}
        choices = {size: f"{size}×{size}" for size in sizes}
        size = forms.TypedChoiceField(
            label=_("Board"), choices=choices, coerce=int, initial=max(sizes)
        )
        return {"size": size}

    def make_agent(self, name: str, seed: int = 0) -> Agent:
        return BriefAgent(super().make_agent(name, seed))


def _note(name: str) -> str:
    level = LEVELS[name]
    if count := level.simulations:
        text = ngettext("Tries %d line of play first", "Tries up to %d lines of play first", count)
        return text % count
    if level.slips:
        return _("No search, and %d%% of its moves are random") % round(100 * level.slips)
    return _("The network alone, with no search")

"""How the site presents backgammon."""

from typing import TYPE_CHECKING

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from agents.td_gammon.versions import MCGAMMONS, TD_GAMMONS, VERSIONS
from games.core import Json
from playground.live.guests import source_of
from playground.live.kinds import GameKind

if TYPE_CHECKING:
    from games.backgammon import State


class Backgammon(GameKind):
    name = "backgammon"
    page_template = "play/backgammon/game.html"
    card_template = "play/backgammon/card.html"
    adviser = "master"
    is_quick = True

    def title(self) -> str:
        return _("Backgammon")

    def new_game_url(self) -> str:
        return reverse("backgammon:new")

    def describe(self, settings: Json) -> str:
        if settings["length"]:
            return _("%d-point match") % int(settings["length"])
        games = settings["games"]
        parts = [ngettext("Money play, %d game", "Money play, %d games", games) % games]
        options = {"jacoby": _("Jacoby"), "beavers": _("beavers")}
        return ", ".join(parts + [title for name, title in options.items() if settings[name]])

    def agent_titles(self) -> dict[str, str]:
        return {
            "beginner": _("Beginner"),
            "casual": _("Casual"),
            "intermediate": _("Intermediate"),
            "advanced": _("Advanced"),
            "expert": _("Expert"),
            "master": _("Master"),
            **{f"td-gammon-{number}": f"TD-Gammon {number}" for number in VERSIONS},
            "mcgammon": "McGammon",
            "mcgammon-network": _("McGammon with a network"),
        }

    def warm_up_name(self, agent: str) -> str:
        is_historical = agent in TD_GAMMONS | MCGAMMONS or source_of(agent)
        return "backgammon-history" if is_historical else self.name

    def legal(self, state: "State") -> Json:
        from games.backgammon import Phase
        from games.backgammon.game import choices
        from games.backgammon.step_graph import step_graph

        dice = state.dice if state.phase is Phase.MOVE else None
        steps = step_graph(state.position, dice) if dice else None
        return {"actions": choices(state) + state.resignations(), "steps": steps}

    def label(self, action: str, after: "State") -> str:
        from games.backgammon.notation import format_play

        return format_play(after.last_play or ()) if action.startswith("move") else action

    def milestone(self, state: "State") -> Json | None:
        return {**state.result._asdict(), "score": state.score} if state.result else None

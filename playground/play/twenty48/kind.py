"""How the site presents 2048."""

from dataclasses import dataclass, replace
from typing import Any

from django.utils.translation import gettext as _

from agents.core import Agent, Budget, Decision
from games.core import Json
from games.twenty48 import CLASSIC_SPAWN
from games.twenty48.board import is_stuck
from playground.live.kinds import GameKind

FIRST_PACE = 0.1
"""Seconds a move, until a viewer sets another pace for a bot."""
_NETWORK_ALONE = "ntuple-1"


def spawn_text(settings: Json) -> str:
    return " ".join(f"{tile}:{weight}" for tile, weight in settings["spawn"])


@dataclass(frozen=True)
class _WithoutSearch:
    agent: Agent

    def decide(self, state: Any, budget: Budget) -> Decision:
        return self.agent.decide(state, replace(budget, plies=1))


class Twenty48(GameKind):
    name = "2048"
    page_template = "play/twenty48/game.html"
    card_template = "play/twenty48/card.html"
    adviser = "default"
    is_quick = True

    def title(self) -> str:
        return "2048"

    def describe(self, settings: Json) -> str:
        board = "{size}×{size}".format(**settings)
        spawn = tuple(map(tuple, settings["spawn"]))
        if spawn == CLASSIC_SPAWN:
            return board
        return _("%(board)s, new tiles %(rule)s") % {
            "board": board,
            "rule": spawn_text(settings),
        }

    def agent_titles(self) -> dict[str, str]:
        return {
            "default": _("Network with search"),
            _NETWORK_ALONE: _("Network alone"),
            "expectimax": _("Hand-tuned expectimax"),
            "monte-carlo": _("Monte Carlo"),
            "corner": _("Corner"),
            "greedy": _("Greedy"),
            "random": _("Random"),
        }

    def agent_descriptions(self) -> dict[str, str]:
        return {
            "default": _("Learned what boards are worth, and looks a few moves ahead."),
            _NETWORK_ALONE: _("The same learned values, without looking ahead."),
            "expectimax": _("Looks ahead, and judges boards by a formula."),
            "monte-carlo": _("Tries each move on many random games."),
            "corner": _("Pushes everything into one corner."),
            "greedy": _("Takes the most points right now."),
            "random": _("Any move will do."),
        }

    def make_agent(self, name: str, seed: int = 0) -> Agent:
        if name == _NETWORK_ALONE:
            return _WithoutSearch(super().make_agent("ntuple", seed))
        return super().make_agent(name, seed)

    def page_context(self, game: Any, visitor: str) -> Json:
        from playground.live.models import Game

        settings = game.settings
        own = Game.objects.filter(kind=self.name, seats__visitor_id=visitor)
        alike = own.filter(settings__size=settings["size"])
        scores = [
            score
            for other, unaided in alike.values_list("settings", "unaided_scores")
            for score in unaided
            if other["spawn"] == settings["spawn"]
        ]
        return {
            "settings": settings | {"spawn": spawn_text(settings)},
            "best_score": max(scores, default=0),
        }

    def typed_ahead(self, action: str) -> list[str]:
        return action.split(" ")

    def is_at_limit(self, state: Any, limits: Json) -> bool:
        moves, tile = limits.get("moves"), limits.get("tile")
        return bool((moves and state.moves >= moves) or (tile and max(state.cells) >= tile))

    def is_stuck(self, state: Any) -> bool:
        return bool(state.rules.undo) and is_stuck(state.cells)

    def makes_practice(self, action: str) -> bool:
        return action == "undo"


KIND = Twenty48()

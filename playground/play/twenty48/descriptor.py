"""What the site knows about 2048."""

import copy
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from agents.core import Agent, Budget, Decision
from games.core import InputError, Json
from games.core.phrases import Phrase
from games.twenty48 import (
    CLASSIC_SPAWN,
    MAX_SIZE,
    MIN_SIZE,
    TWENTY48,
    State,
    format_board,
    format_spawn_rule,
    parse_board,
    parse_spawn_rule,
    position,
)
from games.twenty48.board import is_stuck, legal_directions
from playground.live.classroom_game import ClassroomGame, Heats, Option, Questions, Setup
from playground.live.descriptor import TurnDescriptor, register
from playground.live.models import Game
from playground.play.twenty48.forms import FIRST_PACE, Twenty48Form

# Every answer is graded, and only a plain search values the poor ones as well as the best.
_ADVICE_BUDGET = Budget(plies=3, seconds=0.2)
_GOOD_ENOUGH = 0.001
_HEAT = re.compile(r"([0-9]{1,2})(?:\s*[x×*]\s*\1)?(?:[\s,;]+(.*))?", re.IGNORECASE)
_SPAWN_MARK = " new tiles "
_CLASSICS = (
    "[4096,2048,1024,32],[4,8,32,32],[2,4,8,0],[0,2,0,0]",  # the biggest merge, or the right one
    "[1024,256,128,0],[16,32,64,4],[8,4,2,0],[2,0,0,0]",  # an open top row
    "[2,1024,512,128],[4,16,32,64],[2,8,16,0],[0,2,4,0]",  # a 2 in the corner
    "[1024,512,256,128],[8,16,32,64],[2,8,2,4],[4,0,0,8]",  # start the chain
    "[2048,512,128,16],[32,64,16,8],[16,8,8,2],[4,2,8,16]",  # a full board
    "[256,128,64,8],[16,8,4,2],[8,4,2,0],[0,0,0,0]",  # keep a move for later
)
_NETWORK_ALONE = "ntuple-1"
_LEARNED_SIZES = (3, 4, 5)
_REVIEWED_SIZE = 4


def can_be_reviewed(settings: Json) -> bool:
    """The network knows the 4×4 board, with new tiles of one size or of two neighbouring ones."""
    tiles = [tile for tile, _weight in settings["spawn"]]
    return bool(settings["size"] == _REVIEWED_SIZE and max(tiles) <= 2 * min(tiles))


def spawn_text(settings: Json) -> str:
    return " ".join(f"{tile}:{weight}" for tile, weight in settings["spawn"])


@dataclass(frozen=True)
class _WithoutSearch:
    agent: Agent

    def decide(self, state: Any, budget: Budget) -> Decision:
        return self.agent.decide(state, replace(budget, plies=1))


class Twenty48(TurnDescriptor, ClassroomGame, Questions, Heats):
    name = "2048"
    rules_need_kernels = False
    folder = "play/twenty48"
    adviser = "default"
    is_quick = True
    pace = FIRST_PACE
    usual_heats = "4×4\n5×5 2:4 4:1\n3×3 2:1 4:1"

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
            "default": _("Learned which boards are dangerous, and looks further ahead on those."),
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
            "has_review": can_be_reviewed(settings),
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

    # In a class

    def same_seed_title(self) -> str:
        return _("Same tiles")

    def value_title(self) -> str:
        return _("Value")

    def fields(self, *, ranked: bool) -> dict[str, forms.Field]:
        return {name: copy.deepcopy(Twenty48Form.base_fields[name]) for name in ("size", "spawn")}

    def setup(self, chosen: Json, *, ranked: bool) -> Setup:
        return Setup(TWENTY48.settings({"size": chosen["size"] or 4, "spawn": chosen["spawn"]}), [])

    def progress(self, state: State) -> str:
        return ngettext("%d move", "%d moves", state.moves) % state.moves

    def tile(self, view: Json) -> Json:
        return {"cells": view["cells"], "last": {"action": view["last"]["action"]}}

    def advise(self, state: State) -> list[Option]:
        if not legal_directions(state.cells):
            return []
        labels = {"N": Phrase("Up"), "E": Phrase("Right"), "S": Phrase("Down"), "W": Phrase("Left")}
        return [
            Option(
                action=each.action, label=labels[each.action], value=each.value, mark=each.action
            )
            for each in self.make_agent(self.adviser).decide(state, _ADVICE_BUDGET).candidates
        ]

    def ladder(self, settings: Json) -> list[str]:
        network = ["default"] if settings["size"] in _LEARNED_SIZES else []
        return ["random", "greedy", "monte-carlo", "expectimax", *network]

    def read_heat(self, line: str) -> Json:
        if not (heat := _HEAT.fullmatch(line)) or (heat[2] or "").startswith(("x", "X", "×")):
            raise InputError("a heat starts with the size of a square board, such as 4×4")
        if not MIN_SIZE <= (size := int(heat[1])) <= MAX_SIZE:
            sides = {"least": MIN_SIZE, "most": MAX_SIZE, "given": size}
            sizes = {name: f"{side}×{side}" for name, side in sides.items()}
            raise InputError("the board must be from %(least)s to %(most)s, not %(given)s", **sizes)
        spawn = parse_spawn_rule(heat[2]) if heat[2] else CLASSIC_SPAWN
        return TWENTY48.settings({"size": size, "spawn": spawn})

    def heat_help(self) -> str:
        return _("One a line: the size, then new tiles with their weights unless they are 2:9 4:1.")

    def moves_and_tile(self, state: State) -> tuple[int, int]:
        return state.moves, max(state.cells)

    def read_position(self, text: str) -> State:
        board, _mark, spawn = text.partition(_SPAWN_MARK)
        state = position(parse_board(board), parse_spawn_rule(spawn) if spawn else CLASSIC_SPAWN)
        if len(legal_directions(state.cells)) < 2:
            raise InputError("there is no choice to make in this position")
        return state

    def write_position(self, state: State) -> str:
        spawn = state.rules.spawn
        rule = "" if spawn == CLASSIC_SPAWN else _SPAWN_MARK + format_spawn_rule(spawn)
        return format_board(state.cells) + rule

    def position_help(self) -> str:
        return _("One board a line, row by row: [2,0,0,2],[16,4,0,0],[4,64,8,0],[2,8,4,2]")

    def question(self, state: State) -> str:
        return Phrase("Which way do you slide?")

    def tolerance(self, best: float) -> float:
        return _GOOD_ENOUGH * abs(best)

    def sets(self) -> dict[str, tuple[str, Sequence[str]]]:
        return {"classics": (_("Six awkward boards"), _CLASSICS)}


DESCRIPTOR = Twenty48()
register(DESCRIPTOR)

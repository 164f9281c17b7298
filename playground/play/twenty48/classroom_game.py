"""2048 in a class."""

import copy
import re
from collections.abc import Sequence

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from agents.core import Budget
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
from games.twenty48.board import legal_directions
from playground.live.classroom_game import ClassroomGame, Heats, Option, Questions, Setup
from playground.play.twenty48.forms import NewGameForm
from playground.play.twenty48.kind import FIRST_PACE, KIND

_BUDGET = Budget(plies=3, seconds=0.2)
_GOOD_ENOUGH = 0.005
_HEAT = re.compile(r"([0-9]{1,2})(?:\s*[x×*]\s*\1)?(?:[\s,;]+(.*))?", re.IGNORECASE)
_SPAWN_MARK = " new tiles "
_CLASSICS = (
    "[512,256,64,32],[4,8,32,32],[2,4,8,0],[0,2,0,0]",  # the biggest merge, or the right one
    "[1024,256,128,0],[16,32,64,4],[8,4,2,0],[2,0,0,0]",  # an open top row
    "[2,1024,512,128],[4,16,32,64],[2,8,16,0],[0,2,4,0]",  # a 2 in the corner
    "[1024,512,256,128],[8,16,32,64],[8,4,2,4],[2,0,0,2]",  # start the chain
    "[2048,512,128,16],[32,64,16,8],[16,8,4,4],[4,2,8,2]",  # a full board
    "[256,128,64,8],[16,8,4,2],[8,4,2,0],[0,0,0,0]",  # keep a move for later
)


class Classroom2048(ClassroomGame, Questions, Heats):
    name = "2048"
    folder = "play/twenty48"
    pace = FIRST_PACE
    usual_heats = "4×4\n5×5 2:4 4:1\n3×3 2:1 4:1"

    def same_seed_title(self) -> str:
        return _("Same tiles")

    def value_title(self) -> str:
        return _("Value")

    def fields(self, *, ranked: bool) -> dict[str, forms.Field]:
        return {name: copy.deepcopy(NewGameForm.base_fields[name]) for name in ("size", "spawn")}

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
            for each in KIND.make_agent(KIND.adviser).decide(state, _BUDGET).candidates
        ]

    def ladder(self, settings: Json) -> list[str]:
        network = ["default"] if settings["size"] == 4 else []  # It knows no other board.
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

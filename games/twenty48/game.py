"""2048 as a turn game. docs/python-api.md lists its actions and its view."""

import functools
import itertools
import re
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from games.core import CHANCE, DrawKey, IllegalAction, Json, MalformedAction, Outcome, TurnGame
from games.core.errors import quoted
from games.core.phrases import Phrase
from games.core.settings import read_settings
from games.twenty48.board import DIRECTIONS, MAX_SIZE, is_stuck, legal_directions, paths, slide
from games.twenty48.state import OPENING_TILES, Rules, State, checked_spawn_rule

MAX_UNDOS = 200

_SPAWN = re.compile(r"([1-9][0-9]{0,8})@(0|[1-9][0-9]?)")


class _Twenty48:
    name = "2048"
    rules_version = 1
    seats = 1

    def settings(self, given: Mapping[str, Any]) -> Json:
        rules = self.start(given).rules
        return {"size": rules.size, "spawn": list(map(list, rules.spawn)), "undo": rules.undo}

    def start(self, settings: Mapping[str, Any]) -> State:
        rules = read_settings(settings, Rules)
        rules = replace(rules, spawn=checked_spawn_rule(rules.spawn))
        return State(rules, (0,) * rules.size**2, due=OPENING_TILES)

    def actor(self, state: State) -> int | None:
        if state.due:
            return CHANCE
        return None if _is_over(state) else 0

    def legal_actions(self, state: State) -> list[str]:
        if self.actor(state) != 0:
            return []
        return legal_directions(state.cells) or ["end"]

    def chance_outcomes(self, state: State) -> list[tuple[str, int]]:
        if not state.due:
            return []
        empty = [cell for cell, tile in enumerate(state.cells) if not tile]
        tables = [(_spawn_actions(tile), weight) for tile, weight in state.rules.spawn]
        return [(actions[cell], weight) for actions, weight in tables for cell in empty]

    def chance_key(self, state: State) -> DrawKey:
        return DrawKey("spawn", 0, 0, state.spawns)

    def apply(self, state: State, action: str) -> State:
        if action not in (*DIRECTIONS, "undo", "end"):
            return _spawn(state, action)
        if self.actor(state) != 0:
            raise IllegalAction(
                Phrase("a tile must appear first") if state.due else Phrase("the game is over")
            )
        if action == "undo":
            return _undo(state)
        return _end(state) if action == "end" else _move(state, action)

    def view(self, state: State) -> Json:
        return {
            "size": state.rules.size,
            "cells": list(state.cells),
            "score": state.score,
            "moves": state.moves,
            "best": max(state.cells),
            "can_undo": bool(state.history) and self.actor(state) == 0,
            "stuck": is_stuck(state.cells),
            "over": _is_over(state),
            "spawn": list(map(list, state.rules.spawn)),
            "last": _last_change(state),
        }

    def scores(self, state: State) -> tuple[int]:
        return (state.score,)

    def outcome(self, state: State) -> Outcome | None:
        return Outcome((state.score,)) if _is_over(state) else None


def _is_over(state: State) -> bool:
    return state.ended if state.rules.undo else is_stuck(state.cells)


@functools.cache
def _spawn_actions(tile: int) -> list[str]:
    return [f"{tile}@{cell}" for cell in range(MAX_SIZE**2)]


def _spawn(state: State, action: str) -> State:
    if not (match := _SPAWN.fullmatch(action)):
        raise MalformedAction("%(action)s is not a 2048 action", action=quoted(action))
    tile, cell = map(int, match.groups())
    if not state.due:
        raise IllegalAction("no tile is due")
    if tile not in dict(state.rules.spawn):
        raise IllegalAction("the spawn rule has no tile %(tile)s", tile=tile)
    if cell >= len(state.cells) or state.cells[cell]:
        raise IllegalAction("there is no empty cell %(cell)s", cell=cell)
    return replace(
        state,
        cells=(*state.cells[:cell], tile, *state.cells[cell + 1 :]),
        spawns=state.spawns + 1,
        due=state.due - 1,
        spawned=(*state.spawned, cell),
    )


def _move(state: State, direction: str) -> State:
    cells, points = slide(state.cells, direction)
    if cells == state.cells:
        raise IllegalAction("no tile can move %(direction)s", direction=direction)
    history = state.history
    if state.rules.undo:
        history = (*history[1 - MAX_UNDOS :], replace(state, history=()))
    return replace(
        state,
        cells=cells,
        score=state.score + points,
        moves=state.moves + 1,
        due=1,
        action=direction,
        before=state.cells,
        spawned=(),
        history=history,
    )


def _undo(state: State) -> State:
    """The count of spawns goes back too, so that undoing never rerolls a tile."""
    if not state.history:
        raise IllegalAction(
            Phrase("there is no move to undo") if state.rules.undo else Phrase("undo is off")
        )
    return replace(state.history[-1], history=state.history[:-1], action="undo", spawned=())


def _end(state: State) -> State:
    if not is_stuck(state.cells):
        raise IllegalAction("the game cannot end while a tile can move")
    return replace(state, ended=True, action="end", spawned=())


def _last_change(state: State) -> Json:
    slides = paths(state.before, state.action) if state.action in DIRECTIONS else []
    merged = [end for (_, end), (_, next_end) in itertools.pairwise(slides) if end == next_end]
    return {
        "action": state.action,
        "slides": list(map(list, slides)),
        "merged": merged,
        "points": sum(state.cells[cell] for cell in merged),
        "spawned": list(state.spawned),
    }


TWENTY48: TurnGame[State] = _Twenty48()

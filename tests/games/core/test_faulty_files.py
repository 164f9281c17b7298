"""A faulty file gets one line that names the broken rule, and moves that show it."""

import re

import pytest

from games.core import InputError, contract, loading
from tests.support.own_files import COINS, MATCHES, PIG, edited, loaded, scratch_registry

NEXT = "return state[0] - int(action), 1 - state[1]"
VIEW = '{"matches": state[0]}'
LEGAL = '["1", "2", "3"][: state[0]]'
REFUSAL = 'raise IllegalAction("take one to three of the matches that are left")'

FAULTS = {
    "syntax": (MATCHES, "def view(self, state):", "def view(self, state)", r"line 29: SyntaxError"),
    "import": (MATCHES, "from games.core", "from gaems", "line 1: ModuleNotFoundError"),
    "exit": (MATCHES, "GAME =", "raise SystemExit(3)\nGAME =", "line 39: SystemExit: 3"),
    "input": (MATCHES, "GAME =", "input()\nGAME =", "line 39: EOFError"),
    "no GAME": (MATCHES, "GAME =", "game =", "must define GAME"),
    "a class": (MATCHES, "= Matches()", "= Matches", r"write GAME = Matches\(\)"),
    "no method": (MATCHES, "def view", "def show", "must have the method view$"),
    "seats": (MATCHES, '"matches", 1, 2', '"matches", 1, 3', "seats must be 1 or 2, not 3"),
    "version": (MATCHES, '"matches", 1', '"matches", "1.0"', "rules_version must be a whole"),
    "taken name": (MATCHES, '"matches", 1', '"Hex", 1', "there is a game named hex already"),
    "exception": (
        MATCHES,
        VIEW,
        '{"matches": 1 // (state[0] - 16)}',
        r"line 30: ZeroDivisionError.*; view must .*\(after the moves 2, 3\)$",
    ),
    "seat -1": (MATCHES, "return 21, 0", "return 21, -1", "-1, which is CHANCE.*numbered from 0"),
    "no state": (MATCHES, NEXT, "pass", "apply must return the next state"),
    "same state": (MATCHES, NEXT, "return state", r"'1' must lead to a new state \(at the start"),
    "no data": (MATCHES, NEXT, NEXT + ", (each for each in [])", "must be plain data"),
    "property": (
        MATCHES,
        "    def view",
        "    @property\n    def title(self):\n        return 1 / 0\n\n    def view",
        "line 31: ZeroDivisionError",
    ),
    "luck": (
        MATCHES,
        NEXT,
        "import random; " + NEXT + ", random.random()",
        "apply of '1' must give the same answer each time",
    ),
    "memory": (
        MATCHES,
        "return 21, 0",
        "self.games = getattr(self, 'games', 0) + 1; return 21 + 4 * self.games, 0",
        "the same moves must always lead to the same state",
    ),
    "mutation": (
        COINS,
        'list(state["row"])',
        'state["row"]',
        "apply of 'left' must not change the state",
    ),
    "set in view": (MATCHES, VIEW, '{"matches": {1}}', "view must hold only JSON.* set"),
    "text as view": (MATCHES, VIEW, '"|" * state[0]', "view must return a dict"),
    "huge view": (MATCHES, VIEW, '{"matches": "|" * 60000}', "at most 50,000 bytes"),
    "grid": (
        MATCHES,
        VIEW,
        '{"rows": 3, "columns": 7, "cells": ["|"] * state[0]}',
        r"3 rows and 7 columns, but gives 20 cells.*\(after the move 1\)",
    ),
    "numbers": (MATCHES, LEGAL, "[1, 2, 3][: state[0]]", "each action as a text.*not 1 "),
    "twice": (MATCHES, LEGAL, '["1", "1"][: state[0]]', "list each action once"),
    "stuck": (MATCHES, LEGAL, LEGAL + " if state[0] != 17 else []", "empty until.*moves 1, 3"),
    "after the end": (MATCHES, LEGAL, LEGAL + ' or ["1"]', "empty once actor returns None"),
    "illegal taken": (MATCHES, REFUSAL, "pass", "must raise IllegalAction for '[23]'"),
    "other error": (MATCHES, REFUSAL, "raise KeyError", "line 26: KeyError; apply must raise Ill"),
    "legal refused": (
        MATCHES,
        "if action not in",
        'if action == "3" or action not in',
        r"line 26: IllegalAction.*must take '3'.*\(at the start\)",
    ),
    "endless": (MATCHES, "state[0] - int", "state[0] + int", "must end.*5,000 moves that begin"),
    "actor": (MATCHES, "1 - state[1]\n", "state[1] + 1\n", "actor must return 0, 1, .* not 2"),
    "no outcome": (MATCHES, "None if state[0] else Out", "None if True else Out", "exactly when"),
    "bare winner": (
        MATCHES,
        "Outcome(self.scores(state), winner=1 - state[1])",
        "1 - state[1]",
        "must return None or Outcome",
    ),
    "winner": (MATCHES, "winner=1 - state[1]", "winner=state[1]", "the higher score"),
    "half points": (MATCHES, "(0, 0) if", "(0.5, 0.5) if", "one whole number"),
    "scores": (MATCHES, "Outcome(self.scores(state)", "Outcome((7, 7)", "must agree at the end"),
    "weights": (PIG, "(str(pips), 1)", "(str(pips), 1 / 6)", r"whole-number weight.*move roll\)"),
    "one key": (
        PIG,
        "    def view",
        "    def chance_key(self, state):\n        return 'die', 0, 0, 0\n\n    def view",
        "chance_key must differ for each draw",
    ),
    "evaluate": (
        MATCHES,
        "    def view",
        "    def evaluate(self, state):\n        pass\n\n    def view",
        "evaluate must return a number, not None",
    ),
    "actions": (MATCHES, "    def view", "    actions = ['1', '2']\n\n    def view", "lacks '3'"),
}


def message_for(path):
    with scratch_registry(), pytest.raises(InputError) as caught:
        loaded(path)
    [line] = str(caught.value).splitlines()
    assert line.startswith(path.name) and len(line) < 400
    return line


@pytest.mark.parametrize(("original", "old", "new", "message"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_named(tmp_path, original, old, new, message):
    assert re.search(message, message_for(edited(original, tmp_path, (old, new))))


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [(NEXT, "while True: pass", 27), ("GAME =", "while True: pass\nGAME =", 39)],
)
def test_a_loop_that_never_ends_is_interrupted(tmp_path, monkeypatch, old, new, line):
    monkeypatch.setattr(contract, "MAX_CALL_SECONDS", 0.25)
    monkeypatch.setattr(loading, "MAX_LOADING_SECONDS", 0.25 if line == 39 else 20)
    found = message_for(edited(MATCHES, tmp_path, (old, new)))
    assert f"line {line}: TookTooLong" in found

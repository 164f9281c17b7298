"""Asks a function for the number of a board."""

from __future__ import annotations

from typing import Any


def answer(student: Any, case: dict[str, Any]) -> Any:
    return student.number(student.call(case["function"], case["board"]))

"""A refused option is named with its range and its value."""

import pytest

from tests.support.in_process import refusal


@pytest.mark.parametrize(
    ("arguments", "line"),
    [
        ("2048 contest -s 9", "--size must be a whole number from 2 to 8, not '9'"),
        ("2048 contest -r x", "--rounds must be a whole number of at least 0, not 'x'"),
        ("2048 contest --timeout soon", "--timeout must be a number, not 'soon'"),
        ("2048 starter c", "language: 'c' is not one of 'python', 'javascript'."),
    ],
)
def test_a_value_that_is_not_allowed(arguments, line):
    assert refusal(*arguments.split()) == f"playground: {line}"

"""Positions that a host takes from games, to ask the class."""

from typing import Any

from games.core import InputError
from playground.classroom.formats.poll import MAX_POSITIONS
from playground.classroom.models import Room
from playground.common.errors import Refusal
from playground.live.classroom_game import Questions, get_classroom_game


def take_position(room: Room, game: str, state: Any) -> str:
    """Gives its text. The oldest give way to new ones. Raises Refusal."""
    teaching = get_classroom_game(game)
    try:
        if not isinstance(teaching, Questions):
            raise InputError
        text = teaching.write_position(state)
        teaching.read_position(text)
    except InputError:
        raise Refusal("invalid", "Nobody has a choice to make at this moment.") from None
    room.positions.get_or_create(game=game, text=text)
    for oldest in room.positions.filter(game=game).order_by("-id")[MAX_POSITIONS:]:
        oldest.delete()
    return text

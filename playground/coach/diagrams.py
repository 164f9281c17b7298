"""A position as a small picture and as text, with whoever decides at the bottom."""

import urllib.parse
from typing import TYPE_CHECKING, NamedTuple

from django.urls import reverse

from playground.coach import labels
from playground.coach.models import Problem
from playground.coach.positions import read_position

if TYPE_CHECKING:
    from games.backgammon import State


class Diagram(NamedTuple):
    svg: str  # with its texts escaped
    rows: list[str]
    task: str
    score: str
    pips: tuple[int, int]  # the decider's first


class Card(NamedTuple):
    """What a list shows of any problem."""

    diagram: Diagram
    kind: str
    analysis_url: str


def diagram_of(state: "State") -> Diagram:
    from games.backgammon import BACKGAMMON, Phase
    from games.pictures.backgammon import BackgammonPicture

    seat = state.turn ^ (state.phase is Phase.DOUBLED)
    picture, task = BackgammonPicture(BACKGAMMON, state, near=seat), labels.task_text(state)
    pips = picture.view["pips"][seat], picture.view["pips"][1 - seat]
    return Diagram(
        picture.board().svg(task), picture.rows(), task, labels.score_text(state, seat), pips
    )


def state_of(problem: Problem) -> "State":
    return read_position(problem.position, cubeless=problem.cubeless)


def card_of(problem: Problem) -> Card:
    query = {"id": problem.position} | ({"cubeless": "1"} if problem.cubeless else {})
    url = f"{reverse('coach:board')}?{urllib.parse.urlencode(query, safe=':=')}"
    return Card(diagram_of(state_of(problem)), str(labels.POSITION_KINDS[problem.kind]), url)

"""Snapshots as agents of the site. An agent's name holds all that its title needs."""

from typing import NamedTuple

from django.db import OperationalError, transaction
from django.utils.translation import gettext as _

from agents.core import Agent
from agents.lab import Board, get_subject
from games.core import Json, get_game
from playground.classroom.models import Room
from playground.common.errors import Refusal
from playground.lab import files, wording
from playground.lab.models import Ending, RoomLab, Snapshot
from playground.live.creation import create_game
from playground.live.models import Game
from playground.live.state import Player
from playground.storage.files import temporary_connection

PREFIX = "lab"
_OFFERED_IN_A_ROOM = 20
_PACE_BY_SEATS = {1: 0.1, 2: 1.0}


class _Name(NamedTuple):
    prefix: str
    learner: str
    games: str  # empty for imported weights
    snapshot: str
    # Only where the learner has several boards:
    game: str = ""
    size: str = ""

    def __str__(self) -> str:
        return ":".join(self).rstrip(":")


class SnapshotPlayers:
    def title(self, agent: str) -> str:
        name = _Name(*agent.split(":"))
        subject = get_subject(name.learner)
        learner = _(subject.title) + (f" {name.size}×{name.size}" if name.size else "")
        if not name.games:
            return _("%(learner)s, imported") % {"learner": learner}
        amount = wording.amount_text(subject, int(name.games))
        return _("%(learner)s after %(amount)s") % {"learner": learner, "amount": amount}

    def make_agent(self, agent: str, seed: int) -> Agent:
        """On a thinking thread, since it may fetch the file. Raises Refusal."""
        name = _Name(*agent.split(":"))
        try:
            with temporary_connection():
                path = files.player_path(name.snapshot)
        except OperationalError:
            raise Refusal("storage") from None
        return get_subject(name.learner).experiment_class().make_agent(path, seed)

    def settings(self, agent: str) -> Json:
        """Those that a game against it must have."""
        size = _Name(*agent.split(":")).size
        return {"size": int(size)} if size else {}

    def offered(self, room_id: str, game: str) -> list[str]:
        lab = RoomLab.objects.filter(room_id=room_id).first()
        names = [_Name(*agent.split(":")) for agent in (lab.players if lab else ())]
        return [
            str(name)
            for name in names
            if (name.game or get_subject(name.learner).game) == game
            and files.has_player(name.snapshot)
        ]


def board_of(snapshot: Snapshot) -> Board:
    """Raises Refusal."""
    if not (board := snapshot.run.board):
        raise Refusal("invalid", "This learner plays none of the site’s games.")
    return board


def open_game(snapshot: Snapshot, visitor: str, *, watch: bool) -> Game:
    """Against the snapshot, or with it in every seat. Raises Refusal."""
    agent, board = Player(agent=_make_player(snapshot)), board_of(snapshot)
    rules = get_game(board.game)
    watch = watch or rules.seats == 1
    return create_game(
        rules.name,
        rules.settings(board.settings),
        visitor,
        [agent] * rules.seats if watch else [Player(visitor), agent],
        pace=_PACE_BY_SEATS[rules.seats] if watch else 0,
    )


@transaction.atomic
def offer(snapshot: Snapshot, room: Room) -> str:
    """Adds it to the agents of the room's activities, and gives its name. Raises Refusal."""
    agent = _make_player(snapshot)
    lab, _created = RoomLab.objects.select_for_update().get_or_create(room=room)
    lab.players = [*(each for each in lab.players if each != agent), agent][-_OFFERED_IN_A_ROOM:]
    lab.save(update_fields=["players"])
    return agent


def _make_player(snapshot: Snapshot) -> str:
    run, board = snapshot.run, board_of(snapshot)
    if not files.has_player(snapshot.id):
        files.require_space()
        try:
            files.store_player(snapshot)
        except OSError:
            raise Refusal("storage") from None
    games = "" if run.ending == Ending.IMPORTED else str(snapshot.games)
    name = _Name(PREFIX, run.learner, games, snapshot.id)
    if run.subject.boards:
        name = name._replace(game=board.game, size=str(board.settings.get("size", "")))
    return str(name)

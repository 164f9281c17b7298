"""How a room watches and steers a stored game, and how a student's bot plays in one.

The room writes a game's `sealed` and `held`, and who sits in its seats, to the database. Then it
calls `loading.revise`, so that a loaded session follows.
"""

import asyncio
import contextlib
import weakref
from abc import abstractmethod
from typing import Any, NamedTuple

from msgspec.structs import replace

from agents.core import Decision
from games.core import Entry, Json, Outcome
from games.core.record import Forfeit
from playground.common.errors import Refusal
from playground.live.challenged import ChallengedBot, challenged_bot
from playground.live.clock import Clock
from playground.live.models import Game
from playground.live.session import GameSession, State
from playground.live.store import players_of
from playground.realtime.hub import Viewer

BOT_SAVE_SECONDS = 0.4


class GameSummary(NamedTuple):
    """How a game stands. `outcome` is set once its end is stored."""

    seq: int
    state: Any
    scores: tuple[int, ...]
    actor: int | None
    outcome: Outcome | None
    forfeit: Forfeit | None
    clock: Clock | None = None
    paused: str = ""
    """Why it stands, apart from the room's own pause: `arriving`, `restart`, `storage` and more."""
    arrived: frozenset[int] = frozenset()
    """The seats that have had it open, also before a restart, and those of bots and agents."""


class ControlledSession(GameSession[State]):
    """The session of a stored game, which a room or a bot's practice can control."""

    def __init__(self, game: State) -> None:
        super().__init__(game)
        self._bot_seats: weakref.WeakSet[BotSeat] = weakref.WeakSet()
        self.bot_error = ""
        """What the board says about a challenged bot's fault, or about its refusing a rematch."""
        self._challenged: ChallengedBot | None = None

    def start(self) -> None:
        super().start()
        if (seat := self.game.challenged_seat) is not None:
            self._challenged = challenged_bot(self.game.players[seat].visitor_id or "")
            self._challenged.games[self.game.id] = self

    async def close(self) -> None:
        if self._challenged and self._challenged.games.get(self.game.id) is self:
            del self._challenged.games[self.game.id]
        await super().close()

    def _challenge_in_frame(self) -> Json:
        if not (bot := self._challenged):
            return {}
        is_told = self.game.paused == "bot" or any(each.wants_rematch for each in self.game.players)
        facts = {"present": bot.is_connected, "error": self.bot_error if is_told else ""}
        return {"bot": {"seat": self.game.challenged_seat, "next": bot.board_url, **facts}}

    @property
    @abstractmethod
    def is_finished(self) -> bool:
        """Whether the game's end is stored."""

    @abstractmethod
    def summary(self) -> GameSummary: ...

    @abstractmethod
    def view(self) -> Json: ...

    async def begin(self) -> None:
        """Let chance and agents start, although nobody has come. Raises Refusal."""

    async def resume(self) -> None:
        """End a pause by a restart or a failed write, unless a player must. Raises Refusal."""

    async def end(self, forfeit: Forfeit) -> None:
        """Does nothing to a game that is over. Raises Refusal."""
        async with self.lock:
            await self.save_pending()
            if not self.is_finished:
                await self.commit(replace(self.game, forfeit=forfeit, paused=""))

    async def revise(self, stored: Game | None) -> None:
        """Follow what the room has stored. None means that the game is deleted."""
        async with self.lock:
            old = self.game
            if stored is None:
                self.game = replace(old, forfeit=Forfeit(0, "left"))
                await self.hub.dismiss(Refusal("unknown_game"))
                await self.publish()
                return
            players = players_of(stored)
            self.game = replace(
                old, host=stored.host_id, sealed=stored.sealed, held=stored.held, players=players
            )
            if stored.sealed:
                seated = [player.visitor_id for player in players if player.visitor_id]
                await self.hub.dismiss(Refusal("sealed"), keep=seated)
            await self._follow_room(old)

    @abstractmethod
    async def _follow_room(self, old: State) -> None:
        """Stop or start what the room's change affects, and publish."""

    def bot_seat(self, seat: int) -> "BotSeat":
        self._bot_seats.add(bot_seat := BotSeat(self, seat))
        return bot_seat

    @abstractmethod
    def bot_turn(self, seat: int) -> Any:
        """The rules' state, if the bot in this seat may act in it; otherwise None."""

    def stored_log(self) -> list[Entry]:
        """In a game of turns."""
        return []

    def bot_history(self) -> list[str]:
        """In a game of turns, the actions that led to `bot_turn`, stored or not."""
        return []

    @abstractmethod
    async def play_ahead(self, seat: int, action: str, thought: Decision | None) -> bool:
        """Take a bot's action without storing it. Says whether it must be stored at once."""

    async def publish(self, only: Viewer | None = None) -> None:
        await super().publish(only)
        if self._bot_seats:
            for bot_seat in self._bot_seats:
                bot_seat.changed.set()


class BotSeat:
    """A student's bot's place in a game.

    Its actions are stored in batches, so a crash may take back the last few, but never a result.
    """

    def __init__(self, session: ControlledSession[Any], seat: int) -> None:
        self._session, self._seat = session, seat
        self._saving: asyncio.Task[None] | None = None
        self.changed = asyncio.Event()

    async def next_turn(self) -> Any:
        """The state in which the bot must act, or None once the game's end is stored."""
        session = self._session
        while (state := session.bot_turn(self._seat)) is None:
            self.changed.clear()
            await self.save()
            if session.is_finished:
                return None
            if session.bot_turn(self._seat) is None:
                await self.changed.wait()
        return state

    def awaits(self, state: Any) -> bool:
        """Whether an answer to this state would still be played."""
        return state is self._session.bot_turn(self._seat)

    def history(self) -> list[str]:
        return self._session.bot_history()

    async def play(self, state: Any, action: str, thought: Decision | None = None) -> None:
        """Raises InputError for a bad action. An answer to an outdated state is dropped."""
        if self.awaits(state):
            if await self._session.play_ahead(self._seat, action, thought):
                await self.save()
            self._saving = self._saving or asyncio.create_task(self._save_soon())

    async def save(self) -> None:
        with contextlib.suppress(Refusal):  # The game has gone back to what is stored.
            await asyncio.shield(self._save_pending())

    async def _save_pending(self) -> None:
        async with self._session.lock:
            await self._session.save_pending()

    async def _save_soon(self) -> None:
        await asyncio.sleep(BOT_SAVE_SECONDS)
        self._saving = None
        await self.save()

"""Translates a game's socket messages into calls on the live game."""

from typing import Annotated

import msgspec

from games.core import InputError
from playground.live.models import Seat
from playground.live.service import loaded_games
from playground.realtime.sockets import Ack, Command, Count, Message, Socket


class Act(Message):
    seq: Count
    action: Annotated[str, msgspec.Meta(max_length=100)]


class Hint(Message):
    seq: Count


class GameConsumer(Socket):
    decoder = msgspec.json.Decoder(Act | Hint | Command | Ack)

    def has_seat(self, visitor: str, key: str) -> bool:
        return Seat.objects.filter(game_id=key, visitor_id=visitor).exists()

    async def opened(self) -> None:
        self._game = await self.hold(loaded_games, self.scope["url_route"]["kwargs"]["game_id"])
        self.on_close(self._game.leave)
        await self._game.enter(self.viewer, self.report_preparing)

    async def handle(self, message: Act | Hint | Command) -> None:
        match message:
            case Act():
                await self._act(message)
            case Hint():
                self.in_background(self._hint(message.seq), message)
            case Command():
                await self._game.command(self.viewer, message.key, message.name, message.value)
                await self.viewer.tell({"type": "done", "key": message.key})

    async def _act(self, message: Act) -> None:
        try:
            await self._game.act(self.viewer, message.seq, message.action)
        except InputError as error:
            await self.refuse(error, message)
            if error.code in ("stale", "repeated"):
                await self._game.send_snapshot(self.viewer)

    async def _hint(self, seq: int) -> None:
        decision = await self._game.hint(seq, self.viewer.visitor)
        await self.viewer.tell({"type": "hint", "seq": seq, "decision": decision})

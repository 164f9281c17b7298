"""Translates a show's socket messages into calls on the live show."""

import msgspec

from playground.play.twenty48.kind import KIND
from playground.play.twenty48.shows.service import LiveShow
from playground.realtime.cache import SessionCache
from playground.realtime.sockets import Ack, Command, Socket
from playground.realtime.warmup import warm_up

MAX_LOADED_SHOWS = 200

_shows = SessionCache(LiveShow.load, most=MAX_LOADED_SHOWS)


class ShowConsumer(Socket):
    decoder = msgspec.json.Decoder(Command | Ack)

    async def opened(self) -> None:
        await warm_up(KIND.name).wait(self.report_preparing)
        self._show = await self.hold(_shows, self.scope["url_route"]["kwargs"]["show_id"])
        self.on_close(self._show.leave)
        await self._show.enter(self.viewer)

    async def handle(self, message: Command) -> None:
        await self._show.command(self.viewer, message.key, message.name, message.value)
        await self.viewer.tell({"type": "done", "key": message.key})

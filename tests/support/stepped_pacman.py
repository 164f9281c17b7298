"""A server whose games of Pac-Man have no clock, so that a test's page can give the ticks.

The text `tick` on a game's socket moves it, if it is not paused, and is answered with `ticked`.
"""

import sys
import time

COMMAND = [sys.executable, "-m", __name__, "--no-browser", "--port", "{port}"]


def _take_the_clock_out():
    from playground.live.consumer import GameConsumer
    from playground.play.pacman.session import PacmanSession

    receive = GameConsumer.receive

    async def tick_or_receive(self, text_data=None, bytes_data=None):
        if text_data != "tick":
            await receive(self, text_data, bytes_data)
            return
        async with (session := self._session).lock:
            if session._is_moving:
                await session.tick(time.monotonic())
        await self.send("ticked")

    GameConsumer.receive = tick_or_receive
    PacmanSession._next_move_at = lambda self: None


if __name__ == "__main__":
    import playground.server.serving  # First: it installs the event loop.

    # isort: split
    import playground.server.asgi  # noqa: F401
    from playground.cli import main

    _take_the_clock_out()
    main()

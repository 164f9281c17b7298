"""`playground.play_against` and `playground.join_class`."""

import contextlib
import html
import os
import sys
import threading
import webbrowser
from collections.abc import Iterator
from typing import Self
from urllib.parse import SplitResult

from games.core import InputError, Json
from games.core.registry import add_game_file, game_info
from playground.bots import relay
from playground.bots.functions.agent import AgentLike, OwnAgent, file_named, say
from playground.bots.functions.client import FunctionClient
from playground.bots.functions.site import OwnSite
from playground.common.names import MAX_NAME

_LEAVE_SECONDS = 2

_latest: dict[tuple[str, ...], "Playing"] = {}
"""For each game's board, and for each seat in a class."""


class Playing:
    """An agent at play. `url` is its board, or its class; `results` grows with each game."""

    def __init__(self, url: str, client: FunctionClient, site: OwnSite | None = None) -> None:
        self.url = url
        self.results: list[Json] = client.results
        self._client, self._site = client, site
        self._ended, self._stopping = threading.Event(), threading.Lock()

    def wait(self, timeout: float | None = None) -> bool:
        """Until it has ended. Gives False if `timeout` seconds pass first."""
        if timeout is not None:
            return self._ended.wait(timeout)
        while not self._ended.wait(0.2):  # Windows cannot interrupt one long wait.
            pass
        return True

    def stop(self) -> None:
        """No game is lost by this: the same call goes on with it."""
        self._client.stopping.set()
        self._ended.wait(_LEAVE_SECONDS)  # Its function may never return.
        self._close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.stop()

    def __repr__(self) -> str:
        return f"<{'Played' if self._ended.is_set() else 'Playing'} at {self.url}>"

    def _repr_html_(self) -> str:
        url = html.escape(self.url)
        return f'<a href="{url}" target="_blank">{url}</a>'

    def run(self, wait: bool | None) -> Self:
        """On this thread, or else in the background. None waits unless there is a prompt."""
        if not hasattr(sys, "ps1") if wait is None else wait:
            self._play()
        else:
            threading.Thread(target=self._play_in_background, name="agent", daemon=True).start()
        return self

    def _play(self) -> None:
        try:
            self._client.run()
        finally:
            self._close()
            self._ended.set()

    def _play_in_background(self) -> None:
        try:
            self._play()
        except InputError as error:
            say(str(error))

    def _close(self) -> None:
        with self._stopping:
            self._client.disconnect()
            site, self._site = self._site, None
            if site:
                site.stop()


def play_against(
    game: str | os.PathLike[str],
    agent: AgentLike,
    *,
    second: bool = False,
    port: int | None = None,
    browser: bool = True,
    wait: bool | None = None,
) -> Playing:
    """Open a board on which you play against an agent, or watch it play a game for one.

    `game` is a name or a .py file. `agent` is a function `choose(state)`, a .py file that defines
    one, an `Agent`, or the name of one of ours; it runs in this process. With `second`, you take
    the second seat. In a script this returns only at Ctrl+C, and in a notebook or at a prompt at
    once, unless `wait` says otherwise. A further call for the same game takes this one's place.
    """
    name = _game_name(game)
    own = OwnAgent(name, agent)
    _replace(key := (name,))
    site = OwnSite(file_named(game), port)
    try:
        with _as_input_errors():
            seat = relay.take_seat(f"{site.url}/bots/local", own.title[:MAX_NAME], name)
            client = FunctionClient(name, own, *seat)
            url = site.url + client.connect()["board"] + "?second" * second
    except BaseException:
        site.stop()
        raise
    print(f"The board is at {url}", flush=True)
    if browser:
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    _latest[key] = playing = Playing(url, client, site)
    return playing.run(wait)


def join_class(
    link: str,
    agent: AgentLike,
    *,
    game: str | os.PathLike[str] = "2048",
    name: str = "",
    games: int | None = None,
    wait: bool | None = None,
) -> Playing:
    """Enter an agent in a class by its join link, or by any link from the bot editor.

    It leaves after `games` games. `agent`, `game` and `wait` are as for `play_against`. A further
    call with the same link and name takes over the same seat.
    """
    own = OwnAgent(asked := _game_name(game), agent)
    with _as_input_errors():
        address, path = relay.take_seat(link, name, asked)
        _replace(key := (link, name))
        client = FunctionClient(asked, own, address, path, games)
        welcome = client.connect()
    if welcome["game"] != asked:
        client.disconnect()
        raise InputError("that link is for %(game)s; add game='%(game)s'", game=welcome["game"])
    say(relay.greeting(welcome))
    _latest[key] = playing = Playing(_origin(address), client)
    return playing.run(wait)


def _game_name(game: str | os.PathLike[str]) -> str:
    if path := file_named(game):
        return add_game_file(path)
    game_info(name := str(game))
    return name


def _origin(address: SplitResult) -> str:
    return f"{address.scheme}://{address.netloc}/"


def _replace(key: tuple[str, ...]) -> None:
    if earlier := _latest.pop(key, None):
        earlier.stop()


@contextlib.contextmanager
def _as_input_errors() -> Iterator[None]:
    try:
        yield
    except (relay.RelayError, OSError) as error:
        raise InputError("%s", str(error)) from None

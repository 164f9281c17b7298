"""`playground` without a command."""

import logging
import os
import threading
import webbrowser
from pathlib import Path
from typing import Annotated
from urllib.parse import urlencode

import typer

from games.core import InputError
from games.core.registry import FILES_VARIABLE, file_games, share_game_files

_USUAL_PORT = 8000
_SPARE_PORTS = 99


def serve(
    context: typer.Context,
    port: Annotated[
        int | None,
        typer.Option(min=1, max=65535, show_default=str(_USUAL_PORT), help="The port to serve on."),
    ] = None,
    lan: Annotated[bool, typer.Option("--lan", help="Serve the local network too.")] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the site.")] = False,
    bind: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Listen on this address alone.")
    ] = None,
    game: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Serve the game in this Python file too. Repeatable."),
    ] = None,
    first_port: Annotated[
        int | None,
        typer.Option(min=1, max=65535 - _SPARE_PORTS, hidden=True, help="Or the next free one."),
    ] = None,
) -> None:
    """Play against self-taught game agents and watch them think. Without a command, serves."""
    if context.invoked_subcommand:
        return
    from playground.common.network import EVERYWHERE, LOOPBACK
    from playground.server.connections import check_port

    share_game_files([*_left_out_files(), *(game or [])])
    address = bind or (EVERYWHERE if lan else LOOPBACK)
    os.environ["DJANGO_SETTINGS_MODULE"] = "playground.server.settings"
    if lan or address != LOOPBACK:
        os.environ["PLAYGROUND_LAN"] = "1"
    if not no_browser and _open_running_site(lan, adds_games=bool(game)):
        return
    # Whoever opens no browser may rely on the port.
    is_port_fixed = bool(port) or (no_browser and not first_port)
    port = port or first_port or _USUAL_PORT
    if is_port_fixed:
        check_port(address, port)  # Before anything is changed, or waited for.

    from playground.server.serving import run_server  # First: it installs the event loop.

    # isort: split
    from playground.server.asgi import application

    run_server(
        application,
        address,
        port,
        lambda chosen: _announce(address, chosen, not no_browser),
        is_fixed=bool(bind),
        spare_ports=0 if is_port_fixed else _SPARE_PORTS,
    )


def _left_out_files() -> list[Path]:
    """The setting may name a file that is gone for a while, but a faulty one stops the start."""
    named = (Path(each).resolve() for each in os.environ.get(FILES_VARIABLE, "").split(os.pathsep))
    loaded = {each.path for each in file_games()}
    return [path for path in named if path.is_file() and path not in loaded]


def _open_running_site(lan: bool, *, adds_games: bool) -> bool:
    """Whether a server has this data folder already."""
    from django.conf import settings

    from playground.storage.startup import claim_or_find

    if settings.REDIS_URL or not (url := claim_or_find()):
        return False
    if adds_games:
        raise InputError(f"Playground is already running at {url}; stop it first to add a game")
    print(f"Playground is already running, in another window, at {url}")
    if lan:
        print("For phones, click Let phones join on a room's page.")
    webbrowser.open(_front_door(url, with_key=True))  # It may have let phones join since.
    return True


def _announce(address: str, port: int, open_browser: bool) -> None:
    from django.conf import settings

    from playground.common.network import EVERYWHERE, LOOPBACK, lan_addresses
    from playground.common.paths import real_place, was_secret_lost
    from playground.storage.startup import publish_address

    everywhere = address == EVERYWHERE
    host = LOOPBACK if everywhere else f"[{address}]" if ":" in address else address
    url = f"http://{host}:{port}/"
    publish_address(url)
    lines = [f"Playground is at {url}"]
    if everywhere:
        lines += [f"On this network: http://{other}:{port}/" for other in lan_addresses()] or [
            "This machine is on no network yet. Once it is, others can use its IP address."
        ]
    added = (each for each in file_games() if not each.is_shipped)
    lines += [f"{each.title}, from {each.path.name}: {url}boards/{each.name}/new" for each in added]
    lines.append(f"Data folder: {real_place(settings.DATA_DIR)}")
    if was_secret_lost(settings.DATA_DIR) and not settings.DATABASE_URL:
        logging.getLogger("playground.ops").warning(
            "The file secret-key was damaged or changed, so no browser is recognised any more. "
            "Nothing is deleted. To get your rooms back, enter the host key at %sclass/recover",
            _front_door(url, with_key=False),
        )
    if settings.LOG_FORMAT == "json":
        logging.getLogger("playground.ops").info(lines[0])
    else:
        key = settings.HOST_KEY if _may_show_key() else "see `playground host-keys --help`"
        print(*lines, f"Host key: {key}", "Press Ctrl+C to stop.", sep="\n", flush=True)
    if open_browser:
        door = _front_door(url, with_key=settings.LAN)
        threading.Thread(target=webbrowser.open, args=(door,), daemon=True).start()


def _front_door(url: str, *, with_key: bool) -> str:
    from django.conf import settings

    if with_key and _may_show_key():
        return f"{url}host-key/?{urlencode({'key': settings.HOST_KEY})}"
    return f"{settings.PUBLIC_URL}/" if settings.PUBLIC_URL else url


def _may_show_key() -> bool:
    """A school's server writes to a journal, which outlasts the start and has other readers."""
    from django.conf import settings

    return not (settings.DATABASE_URL or settings.PUBLIC_URL)

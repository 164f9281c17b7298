"""`playground` without a command."""

import logging
import os
import threading
import webbrowser
from typing import Annotated

import typer


def serve(
    context: typer.Context,
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port to serve on.")] = 8000,
    lan: Annotated[bool, typer.Option("--lan", help="Serve the local network too.")] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the site.")] = False,
    bind: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Listen on this address alone.")
    ] = None,
) -> None:
    """Play against self-taught game agents and watch them think. Without a command, serves."""
    if context.invoked_subcommand:
        return
    address = bind or ("0.0.0.0" if lan else "127.0.0.1")
    os.environ["DJANGO_SETTINGS_MODULE"] = "playground.settings"
    if lan or address != "127.0.0.1":
        os.environ["PLAYGROUND_LAN"] = "1"

    from playground.site.server import check_port, run_server

    check_port(address, port)

    from playground.asgi import application

    run_server(application, address, port, lambda: _announce(address, port, not no_browser))


def _announce(address: str, port: int, open_browser: bool) -> None:
    from django.conf import settings

    from playground.site.network import lan_addresses

    everywhere = address == "0.0.0.0"
    host = "127.0.0.1" if everywhere else f"[{address}]" if ":" in address else address
    lines = [f"Playground is at http://{host}:{port}/"]
    if everywhere:
        lines += [f"On this network: http://{other}:{port}/" for other in lan_addresses()] or [
            "This machine is on no network yet. Once it is, others can use its IP address."
        ]
    # A school's server writes to a journal, which outlasts the start and has other readers.
    shows_key = not (settings.DATABASE_URL or settings.PUBLIC_URL)
    if settings.LOG_FORMAT == "json":
        logging.getLogger("playground.ops").info(lines[0])
    else:
        key = settings.HOST_KEY if shows_key else "see `playground host-keys --help`"
        print(*lines, f"Host key: {key}", "Press Ctrl+C to stop.", sep="\n", flush=True)
    if open_browser:
        url = f"{settings.PUBLIC_URL or f'http://{host}:{port}'}/"
        url += f"host-key/?key={settings.HOST_KEY}" * (settings.LAN and shows_key)
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

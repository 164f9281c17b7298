"""`playground join` and `playground pyodide`"""

from typing import Annotated

import typer

from games.core import InputError


def join(
    link: Annotated[str, typer.Argument(help="The room's link, or one from the bot editor.")],
    bot: Annotated[str, typer.Argument(help='The whole command, as in "python bot.py".')],
    name: Annotated[str, typer.Option(help="The name in the room.")] = "",
    game: Annotated[
        str | None, typer.Option(help="Such as 2048 (the default), pacman or connect-four.")
    ] = None,
    games: Annotated[int | None, typer.Option(min=1, help="Leave after so many games.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print each result as JSON.")] = False,
) -> None:
    """Enter a program on this machine in a classroom room."""
    from playground.bots import relay

    try:
        relay.join(link, bot, name=name, game=game, games=games, as_json=as_json)
    except relay.RelayError as error:
        raise InputError(str(error)) from None


def pyodide(
    source: Annotated[
        str | None,
        typer.Argument(help="The npm package's folder, or a mirror's address. By default the CDN."),
    ] = None,
) -> None:
    """Get Pyodide, so that students can write Python bots in the browser."""
    from playground.bots.pyodide import VERSION, install, usual_source
    from playground.common.paths import data_folder

    install(data_folder(), source or usual_source())
    print(f"Pyodide {VERSION} is in {data_folder()}. A running server offers it at once.")

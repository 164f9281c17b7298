"""`playground play`"""

from typing import Annotated

import typer


def play(
    game: Annotated[str, typer.Argument(help="A game's name, or its .py file.")],
    agent: Annotated[
        str, typer.Argument(help="An agent's name, or a .py file with choose(state).")
    ],
    second: Annotated[bool, typer.Option("--second", help="Take the second seat.")] = False,
    port: Annotated[
        int | None,
        typer.Option(min=1, max=65535, show_default="8100", help="The port to serve on."),
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Do not open the board.")
    ] = False,
) -> None:
    """Play against an agent in the browser, or watch it play a game for one. Ctrl+C stops."""
    from playground.bots.functions.calls import play_against

    play_against(game, agent, second=second, port=port, browser=not no_browser, wait=True)

"""`playground Backgammon`"""

import typer

app = typer.Typer(help="Backgammon from the command line.")

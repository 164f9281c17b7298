"""`playground 2048`"""

import typer

app = typer.Typer(help="2048 from the command line.")

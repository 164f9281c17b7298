"""`playground 2048`"""

import typer

from playground.cli.twenty48 import bot, contest, hint

app = typer.Typer(help="2048 from the command line.")
app.command()(hint.hint)
app.command()(bot.bot)
app.command(context_settings={"allow_extra_args": True})(contest.contest)
app.command()(contest.starter)

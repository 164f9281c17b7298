"""`playground 2048`"""

import typer

from playground.cli.twenty48 import bot, contest, hint

app = typer.Typer(help="2048 from the command line.")
# A board may start with a hyphen, as options do.
app.command(context_settings={"ignore_unknown_options": True})(hint.hint)
app.command()(bot.bot)
app.command(context_settings={"allow_extra_args": True})(contest.contest)
app.command()(contest.starter)

"""`playground arena`"""

from pathlib import Path
from typing import Annotated

import typer

from games.core import InputError, Json, Seed, game_names, get_game
from games.core.shapes import ShapeError, read_json
from playground.cli.batch import print_json
from playground.cli.options import JsonOption
from playground.cli.streams import progress_bar


def arena(
    game: Annotated[str, typer.Argument(help=f"One of {', '.join(game_names())}.")],
    first: Annotated[str, typer.Argument(metavar="AGENT")],
    second: Annotated[str, typer.Argument(metavar="AGENT")],
    games: Annotated[int, typer.Option(min=1, max=10_000_000, help="How many games.")] = 100,
    seed: Annotated[str, typer.Option(help="A number or phrase that fixes all chance.")] = "0",
    settings: Annotated[str, typer.Option(help="The game's settings as a JSON object.")] = "{}",
    json: JsonOption = False,
    weights: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Other weights for the first agent.")
    ] = None,
) -> None:
    """Play two agents against each other on equal seeds, changing seats."""
    from agents.core import make_agent
    from agents.core.arena import duel
    from agents.core.estimates import estimate_lead

    rules, series = get_game(game), Seed.from_text(seed)
    try:
        chosen = rules.settings(read_json(settings, Json))
    except ShapeError as error:
        raise InputError(f"--settings must be a JSON object: {error}") from None
    agents = make_agent(game, first, seed=1, weights=weights), make_agent(game, second, seed=2)
    outcomes = []
    with progress_bar("Playing") as show:
        for outcome in duel(rules, chosen, agents, series, games):
            outcomes.append(outcome)
            show(len(outcomes) / games, f"{len(outcomes)} games")
    wins, losses = (sum(outcome.winner == seat for outcome in outcomes) for seat in (0, 1))
    draws = games - wins - losses
    lead = estimate_lead([outcome.scores[0] - outcome.scores[1] for outcome in outcomes])
    if json:
        print_json({"wins": wins, "draws": draws, "losses": losses, "points_per_game": lead})
    else:
        print(f"{first} against {second}: {wins} wins, {draws} draws, {losses} losses")
        print(f"{lead:+.3f} points a game over {games} games (95% interval)")

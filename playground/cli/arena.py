"""`playground arena`"""

from pathlib import Path
from typing import Annotated

import typer

from games.core import InputError, Json, Outcome, Seed, get_game
from games.core.registry import name_or_file
from games.core.shapes import ShapeError, read_json
from playground.cli.batch import print_json
from playground.cli.options import JsonOption
from playground.cli.series import for_users_code, play_all, stopped_by

_Agent = Annotated[
    str,
    typer.Argument(metavar="AGENT", help="A name, such as random or uct, or a file with choose()."),
]


def arena(
    game: Annotated[
        str, typer.Argument(help="A name, such as backgammon or connect-four, or a file with GAME.")
    ],
    first: _Agent,
    second: _Agent,
    games: Annotated[int, typer.Option(min=1, max=10_000_000, help="How many games.")] = 100,
    seed: Annotated[str, typer.Option(help="A number or phrase that fixes all chance.")] = "0",
    settings: Annotated[str, typer.Option(help="The game's settings as a JSON object.")] = "{}",
    json: JsonOption = False,
    weights: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Other weights for the first agent.")
    ] = None,
    ply: Annotated[
        int | None, typer.Option(min=1, max=100, help="How far searches look ahead.")
    ] = None,
    simulations: Annotated[
        int | None, typer.Option(min=1, max=100_000, help="For a Monte-Carlo search, each move.")
    ] = None,
    ms: Annotated[
        int | None, typer.Option(min=1, max=3_600_000, help="Search at most this long each move.")
    ] = None,
) -> None:
    """Play two agents against each other on equal seeds, changing seats."""
    from agents.core import Budget, make_agent
    from agents.core.arena import duel
    from agents.core.estimates import estimate_lead

    series, budget = Seed.from_text(seed), Budget(ply, ms and ms / 1000, simulations)
    with for_users_code(series):
        game = name_or_file(game)
        rules = get_game(game)
        try:
            chosen = rules.settings(read_json(settings, Json))
        except ShapeError as error:
            raise InputError(f"--settings must be a JSON object: {error}") from None
        agents = make_agent(game, first, seed=1, weights=weights), make_agent(game, second, seed=2)
        outcomes, failure = play_all(
            duel(rules, chosen, agents, series, games, budget), games, _note
        )
    games = len(outcomes)
    wins, losses = (sum(outcome.winner == seat for outcome in outcomes) for seat in (0, 1))
    draws = games - wins - losses
    lead = estimate_lead([outcome.scores[0] - outcome.scores[1] for outcome in outcomes])
    if json:
        counts = {"wins": wins, "draws": draws, "losses": losses}
        print_json(counts | {"points_per_game": lead} | stopped_by(failure))
    else:
        print(f"{first} against {second}: {wins} wins, {draws} draws, {losses} losses")
        print(f"{lead:+.3f} points a game over {games} games (95% interval)")
    if failure:
        raise failure


def _note(outcome: Outcome) -> str:
    return f"ended {outcome.scores[0]:,} to {outcome.scores[1]:,}"

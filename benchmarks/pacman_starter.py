"""StarterPacMan's mean score against each team. Agreement with the framework checks our rules.

python -m benchmarks.pacman_starter --mazes DIR --peer PATH
"""

from agents.core import Budget, make_agent
from agents.core.arena import play_series
from agents.core.estimates import estimate
from benchmarks.pacman_common import add_peer_option, competition, parser_for_mazes, peer_games
from games.core import Seed
from games.pacman.game import PACMAN

PEER_TEAMS = {
    "random": "RandomGhosts",
    "starter": "StarterGhosts",
    "aggressive": "AggressiveGhosts",
    "legacy": "Legacy",
    "legacy2": "Legacy2TheReckoning",
}


def main() -> None:
    parser = parser_for_mazes(__doc__)
    add_peer_option(parser)
    parser.add_argument("--games", type=int, default=1000)
    options = parser.parse_args()
    starter, seed = make_agent("pacman", "starter"), Seed.from_text("0")
    for team, theirs in PEER_TEAMS.items():
        settings = competition(team, options.mazes)
        ends = play_series(PACMAN, settings, lambda _seed: starter, seed, options.games, Budget())
        line = f"{team:10} {estimate([end.score for end in ends]):,.0f}"
        if options.peer:
            games = peer_games(options.peer, "StarterPacMan", theirs, options.games)
            line += f", the framework {estimate([score for score, *_ in games]):,.0f}"
        print(f"{line} over {options.games} games", flush=True)


if __name__ == "__main__":
    main()

"""Each level's points per game against GNU Backgammon's bare network, for money with the cube.

python -m benchmarks.backgammon_games
"""

from contextlib import ExitStack

from benchmarks.backgammon_common import parser_for_levels, record
from benchmarks.backgammon_duel import duel, entrant


def main() -> None:
    parser = parser_for_levels(__doc__)
    parser.add_argument("--pairs", type=int, default=250, help="of games on one seed")
    options = parser.parse_args()
    with ExitStack() as running:
        gnubg = entrant("gnubg:1", running)
        for level in options.levels:
            lead = duel((entrant(level, running, options.weights), gnubg), options.pairs, cube=True)
            print(f"{level:13} {lead}", flush=True)
            if options.record:
                figure = "points_a_game_by_pairs_against_gnubg"
                record(options.weights, figure, level, lead.adjusted)


if __name__ == "__main__":
    main()

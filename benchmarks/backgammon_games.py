"""Each level's points per game against GNU Backgammon's bare network, for money with the cube.

    python -m benchmarks.backgammon_games

The adjusted figure takes out each roll's luck. Luck averages zero over the dice whoever
estimates it, so the adjustment narrows the interval and favours nobody.
"""

import itertools
from collections.abc import Sequence

from agents.backgammon.network import load_layers
from agents.backgammon.search import Search
from agents.backgammon.stakes import stakes_of
from agents.core import Agent, make_agent
from agents.core.arena import estimate
from benchmarks.backgammon_common import parser_for_levels, record, states
from benchmarks.gnubg_driver import running_gnubg
from games.backgammon import Phase
from games.core import Seed


def lead_and_luck(players: Sequence[Agent], seed: Seed, search: Search) -> tuple[int, float]:
    """Both for seat 0. The opening roll is left in, as each seat gets it once in a pair."""
    luck = 0.0
    for before, state in itertools.pairwise(states({}, players, seed)):
        if before.phase is Phase.DICE:
            points = state.cube * search.luck(state.position, state.dice, stakes_of(state))
            luck += -points if state.turn else points
    return state.score[0] - state.score[1], luck


def main() -> None:
    parser = parser_for_levels(__doc__)
    parser.add_argument("--pairs", type=int, default=250, help="of games on one seed")
    options = parser.parse_args()
    search = Search(load_layers(options.weights))
    with running_gnubg() as gnubg:
        for level in options.levels:
            plain, adjusted = [], []
            for number in range(options.pairs):
                agent = make_agent("backgammon", level, seed=number, weights=options.weights)
                seed = Seed.from_text("games").child(number)
                lead, luck = lead_and_luck((agent, gnubg), seed, search)
                their_lead, their_luck = lead_and_luck((gnubg, agent), seed, search)
                plain.append((lead - their_lead) / 2)
                adjusted.append(plain[-1] - (luck - their_luck) / 2)
            print(
                f"{level:13} {estimate(adjusted):+.3f} points a game "
                f"({estimate(plain):+.2f} with luck) over {2 * options.pairs} games",
                flush=True,
            )
            if options.record:
                record(
                    options.weights,
                    "points_a_game_by_pairs_against_gnubg",
                    level,
                    estimate(adjusted),
                )


if __name__ == "__main__":
    main()

"""The historical opponents beside today's best level: their strength, and their opening plays.

    python -m benchmarks.backgammon_history

Each plays cubeless money games against GNU Backgammon's bare network, as in backgammon_duel.
McGammon's openings get as many simulations as the original's did.
"""

import argparse
from contextlib import ExitStack

import msgspec

from agents.core import Budget, make_agent
from agents.core.weights import load_weights
from agents.td_gammon import comparison
from agents.td_gammon.comparison import OPENINGS, Comparison, Contender
from agents.td_gammon.versions import MCGAMMONS, ORIGINAL_SIMULATIONS, TD_GAMMONS
from benchmarks.backgammon_common import record
from benchmarks.backgammon_duel import duel, entrant
from games.backgammon import Phase, State

# The slower players get fewer.
PAIRS = {
    **{name: 150 if version.plies < 3 else 75 for name, version in TD_GAMMONS.items()},
    **dict.fromkeys(MCGAMMONS, 20),
    "master": 250,
}


def opening_plays(name: str) -> list[str]:
    agent, budget = make_agent("backgammon", name), Budget(simulations=ORIGINAL_SIMULATIONS)
    states = (State(phase=Phase.MOVE, dice=opening.dice, game_number=1) for opening in OPENINGS)
    return [agent.decide(state, budget).action.removeprefix("move ") for state in states]


def measure(name: str) -> Contender:
    with ExitStack() as running:
        players = entrant(name, running), entrant("gnubg:1", running)
        # Only the best level comes close enough to the peer to need the finer view of luck.
        lead = duel(players, PAIRS[name], cube=False, luck_plies=2 if name == "master" else 1)
    plays = opening_plays(name)
    print(f"{name:17} {lead}; {comparison.agreement(plays)} of the experts' openings", flush=True)
    games = load_weights(TD_GAMMONS[name].weights).recipe["games"] if name in TD_GAMMONS else None
    return Contender(lead.adjusted, plays, games)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--agents", nargs="+", choices=PAIRS, default=list(PAIRS))
    parser.add_argument("--record", action="store_true", help="write what the site's page shows")
    options = parser.parse_args()
    measured = {name: measure(name) for name in options.agents}
    if options.record:
        known = (comparison.recorded() if comparison.RECORDED.exists() else {}) | measured
        ordered = {name: known[name] for name in PAIRS if name in known}
        text = msgspec.json.format(msgspec.json.encode(Comparison(1, ordered)), indent=1)
        comparison.RECORDED.write_bytes(text + b"\n")
        for name in sorted(ordered.keys() & TD_GAMMONS.keys()):
            record(TD_GAMMONS[name].weights, "cubeless_against_gnubg", name, ordered[name].points)


if __name__ == "__main__":
    main()

"""One of our agents against other programs, in pairs of games from random openings.

    python -m benchmarks.gauntlet [GAME ...] [--agent NAME] [--pairs N] [--results FILE]

The sides change within a pair. A run goes on with the openings after those in its results file, and
reports all pairs there that have its settings. With `--pairs 0` it only reports.
"""

import argparse
import contextlib
import hashlib
import json
import random
import statistics
import sys
from pathlib import Path
from typing import Any

from agents.core import Agent, Budget, make_agent
from agents.core.estimates import estimate_share
from agents.core.registry import warm_up_steps
from benchmarks.gauntlet_peers import OPPONENTS, Disagreement, Peer
from games.core import InputError, Json, TurnGame, get_game

_VERSION = 1
_AGENTS = Path(__file__).parents[1] / "agents"


def opening(rules: TurnGame[Any], settings: Json, plies: int, number: int) -> list[str]:
    """Random moves, without a pass, that leave the game open."""
    chance = random.Random(number)
    while True:
        state, actions = rules.start(settings), list[str]()
        while len(actions) < plies and not state.ending:
            actions.append(chance.choice(sorted(set(rules.legal_actions(state)) - {"pass"})))
            state = rules.apply(state, actions[-1])
        if not state.ending:
            return actions


def play(
    rules: TurnGame[Any],
    settings: Json,
    first_moves: list[str],
    seat: int,
    agent: Agent,
    budget: Budget,
    peer: Peer,
) -> Json:
    """The points are the agent's, by our rules. Raises Disagreement."""
    state, actions, decisions = rules.start(settings), list[str](), []
    while True:
        view, legal = rules.view(state), list(rules.legal_actions(state))
        try:
            peer.check(view, legal)
        except Disagreement as error:
            raise Disagreement(f"after {' '.join(actions)}, {error}") from None
        if state.ending:
            break
        if len(actions) < len(first_moves):
            action = first_moves[len(actions)]
        elif len(legal) == 1:
            action = legal[0]
        elif view["turn"] == seat:
            decisions.append(agent.decide(state, budget))
            action = decisions[-1].action
        else:
            action = peer.choose(state)
        state = rules.apply(state, action)
        peer.tell(view["turn"], action)
        actions.append(action)
    winner, judged = state.ending.winner, peer.points(view)
    first_points = 0.5 if winner is None else 1 - winner
    return {
        "points": 1 - first_points if seat else first_points,
        "peer_agrees": None if judged is None else judged == first_points,
        "ending": state.ending.reason,
        "actions": " ".join(actions),
        "positions": statistics.median([each.positions for each in decisions] or [0]),
        "longest_seconds": round(max((each.seconds for each in decisions), default=0), 3),
    }


def stored_pairs(path: Path | None, match: Json) -> list[list[Json]]:
    lines = path.read_text("utf-8").splitlines() if path and path.exists() else []
    return [each["games"] for each in map(json.loads, lines) if each["match"] == match]


def summary(pairs: list[list[Json]]) -> str:
    """The interval is that of the pairs, since the two games of one share their opening."""
    games = [game for pair in pairs for game in pair]
    wins, draws, losses = map([game["points"] for game in games].count, (1, 0.5, 0))
    agreed, disputed = map([game["peer_agrees"] for game in games].count, (True, False))
    share = estimate_share([statistics.fmean(game["points"] for game in pair) for pair in pairs])
    margin = 1 if share.margin is None else share.margin
    return (
        f"+{wins} ={draws} -{losses}, {share.mean:.1%} "
        f"({max(share.mean - margin, 0):.0%} to {min(share.mean + margin, 1):.0%}); "
        f"the peer confirms {agreed} results and disputes {disputed}; "
        f"{statistics.median(game['positions'] for game in games):,.0f} positions a move, "
        f"{max(game['longest_seconds'] for game in games):.2f} s at most"
    )


def run(game: str, options: argparse.Namespace) -> None:
    rules, opponent = get_game(game), OPPONENTS[game]
    settings, strength = rules.settings({}), options.strength or opponent.strength
    budget = Budget(seconds=options.ms and options.ms / 1000, simulations=options.simulations)
    shipped = "checkers/weights.npz" if game == "checkers" else f"klent/weights/{game}.npz"
    match = {
        "version": _VERSION,
        "game": game,
        "agent": options.agent,
        "weights": hashlib.sha256((options.weights or _AGENTS / shipped).read_bytes()).hexdigest(),
        "budget": [options.ms, options.simulations],
        "peer": opponent.title.format(strength),
        "label": options.label,
    }
    pairs = stored_pairs(options.results, match)
    for step in warm_up_steps(game) if options.pairs else []:
        step()
    for number in range(len(pairs), len(pairs) + options.pairs):
        first_moves, pair = opening(rules, settings, opponent.opening_plies, number), []
        for seat in (0, 1):
            agent = make_agent(game, options.agent, seed=number, weights=options.weights)
            with contextlib.closing(opponent.start(settings, strength, number)) as peer:
                pair.append(play(rules, settings, first_moves, seat, agent, budget, peer))
        pairs.append(pair)
        if options.results:
            with options.results.open("a", encoding="utf-8") as file:
                file.write(json.dumps({"match": match, "games": pair}) + "\n")
    found = summary(pairs) if pairs else "no games"
    print(f"{game}, {options.agent} against {match['peer']}: {found}", flush=True)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", help=", ".join(OPPONENTS))
    parser.add_argument("--agent", default="expert")
    parser.add_argument("--weights", type=Path)
    parser.add_argument("--ms", type=float, help="the most for a move")
    parser.add_argument("--simulations", type=int, help="the most for a move")
    parser.add_argument("--strength", type=int, help="the peer's level, nodes, playouts or plies")
    parser.add_argument("--pairs", type=int, default=1)
    parser.add_argument("--results", type=Path, help="a file of JSON lines, which grows")
    parser.add_argument("--label", default="", help="keeps apart the results of changed code")
    options = parser.parse_args(arguments)
    if unknown := set(options.games) - set(OPPONENTS):
        parser.error(f"no opponent for {', '.join(unknown)}")
    if len(options.games) != 1 and (options.weights or options.strength):
        parser.error("--weights and --strength are for one game")
    try:
        for game in options.games or OPPONENTS:
            run(game, options)
    except (Disagreement, InputError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()

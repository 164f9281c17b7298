"""Replays each stored game, and compares it with what its players sent and saw."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

import msgspec

from games.core import Entry, InputError, Json, Outcome, Seed, get_game, get_tick_game, tick_word
from games.core.record import Forfeit, final_outcome
from games.core.replay import last_state
from games.core.ticks import unpack_inputs
from playground.bench.faults.stored import Stored
from playground.bench.ledger import GameNotes, Ledger
from playground.bench.pacman import summary_of

MOST_REWOUND_TICKS = 25
"""A crash may take a second from a game of Pac-Man, but never a death."""


@dataclass
class Findings:
    """Each is a sentence. `mismatches` are about results, standings, jobs and recovery."""

    lost: list[str] = field(default_factory=list)
    doubled: list[str] = field(default_factory=list)
    mismatches: list[str] = field(default_factory=list)

    def count(self, what: str, acknowledged: int, stored: int) -> None:
        sentence = f"{what}: {acknowledged} acknowledged, {stored} stored"
        self.lost += [sentence] * (acknowledged - stored)
        self.doubled += [sentence] * (stored - acknowledged)


def audit_games(ledger: Ledger, stored: Stored, found: Findings) -> dict[str, Outcome]:
    """Gives the replayed outcomes of the games that are over."""
    logs, people, outcomes = defaultdict[str, list[Entry]](list), defaultdict(set), {}
    for chunk in sorted(stored.chunks, key=lambda chunk: chunk["after"]):
        logs[chunk["game_id"]] += [Entry(*entry) for entry in chunk["entries"]]
    for seat in stored.seats:
        if not seat["agent"]:
            people[seat["game_id"]].add(seat["number"])
    for game_id in ledger.games.keys() - {game["id"] for game in stored.games}:
        found.lost.append(f"game {game_id} is not stored")
    for game in stored.games:
        log, notes = logs[game["id"]], ledger.games.get(game["id"], GameNotes())
        name = f"{game['kind']} {game['id']}"
        try:
            if game["kind"] == "pacman":
                rules, state, steps = _replay_ticks(name, game, log, notes, found)
            else:
                _check_turns(name, log, notes, people[game["id"]], found)
                rules, steps = get_game(game["kind"], game["rules_version"]), len(log)
                state = last_state(rules, game["settings"], log, Seed.from_text(game["seed"]))
        except InputError as error:
            found.mismatches.append(f"{name} does not replay: {error}")
            continue
        outcome = final_outcome(rules, state, msgspec.convert(game["forfeit"], Forfeit | None))
        scores = outcome.scores if outcome else rules.scores(state)
        replayed = (steps, list(scores), outcome is not None)
        if replayed != (claimed := (game["seq"], game["scores"], game["status"] == "finished")):
            found.mismatches.append(f"{name} replays to {replayed}, not to the stored {claimed}")
        _check_ending(name, game, outcome, notes, found)
        if outcome:
            outcomes[game["id"]] = outcome
    return outcomes


def _check_turns(
    name: str, log: list[Entry], notes: GameNotes, people: Collection[int], found: Findings
) -> None:
    """Each entry of a person must be claimed by exactly one turn that they sent."""
    unclaimed = {seq: entry for seq, entry in enumerate(log) if entry.actor in people}
    for turn in sorted(notes.turns, key=lambda turn: not turn.acknowledged):
        if unclaimed.get(turn.seq) == Entry(turn.seat, turn.action):
            del unclaimed[turn.seq]
        elif turn.acknowledged:
            found.lost.append(f"{name}: {turn.action!r} after step {turn.seq} is not in the log")
    for seq, entry in unclaimed.items():
        found.doubled.append(f"{name}: nobody sent {entry.action!r} after step {seq}")


def _replay_ticks(
    name: str, game: Json, log: list[Entry], notes: GameNotes, found: Findings
) -> tuple[Any, Any, int]:
    rules, seed = get_tick_game(game["kind"], game["rules_version"]), Seed.from_text(game["seed"])
    state, unmatched = rules.start(game["settings"]), dict(notes.summaries)
    inputs = list(unpack_inputs(log))
    for tick in range(len(inputs) + 1):
        if tick in unmatched and unmatched[tick] == summary_of(rules.view(state)):
            del unmatched[tick]
        if tick < len(inputs):
            state = rules.step(state, (inputs[tick],), tick_word(seed, tick))
    if unmatched:
        found.lost.append(f"{name}: the log departs from what was shown at tick {min(unmatched)}")
    for ticks in notes.rewinds:
        if ticks > MOST_REWOUND_TICKS:
            found.lost.append(f"{name} went back by {ticks} ticks")
    found.lost += [f"{name}: a death that was shown was undone"] * notes.undone_deaths
    return rules, state, len(inputs)


def _check_ending(
    name: str, game: Json, outcome: Outcome | None, notes: GameNotes, found: Findings
) -> None:
    ended_by_rules = outcome and not game["forfeit"]
    if notes.left and not ended_by_rules and (game["forfeit"] or {}).get("reason") != "left":
        found.lost.append(f"{name}: a player's giving up is not stored")
    if notes.ending and msgspec.convert(notes.ending, Outcome) != outcome:
        found.mismatches.append(f"{name} replays to {outcome}, but its player saw {notes.ending}")

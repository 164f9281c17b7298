"""Bots playing rounds on equal seeds, move for move. No clock, database or socket is here."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from agents.core import Budget, Decision
from games.core import Json, Seed, get_game, resolve_chance
from games.twenty48 import Cells, State
from playground.play.twenty48.descriptor import DESCRIPTOR
from playground.play.twenty48.shows.tally import MAX_KEPT_MOVES, Curve, Tally


class StoredLane(msgspec.Struct):
    """A change to this shape needs a data migration of `Show.lanes`."""

    cells: Cells
    score: int
    moves: int
    spawns: int
    hurried: bool
    curve: Curve
    tally: Tally


class Moves(NamedTuple):
    lane: int
    round: int
    after: int
    moves: str


def round_seed(seed: Seed, round_number: int) -> Seed:
    """The first round has the show's own seed, so that a person can play a typed one too."""
    return seed.child(round_number) if round_number else seed


class Lane:
    """One bot. `decision` is about the board as it stands: viewers see it before it is played."""

    def __init__(self, bot: str, agent_seed: int, state: State) -> None:
        self.bot = bot
        self.agent = DESCRIPTOR.make_agent(bot, agent_seed)
        self.state = state
        self.decision: Decision | None = None
        self.hurried = False
        self.curve = Curve()
        self.tally = Tally()


class Race:
    """Only one thread uses a race at a time."""

    def __init__(
        self,
        rules_version: int,
        settings: Json,
        seed: Seed,
        bots: Sequence[str],
        round_number: int = 0,
        stored: Sequence[StoredLane] = (),
    ) -> None:
        self._rules = get_game(DESCRIPTOR.name, rules_version)
        self._settings, self._show_seed = settings, seed
        self._unsaved: dict[tuple[int, int], tuple[int, list[str]]] = {}
        self.round, self.seed = round_number, round_seed(seed, round_number)
        self.ticks = 0
        self.has_unsaved_result = False
        agent_seed = seed.for_agents + round_number
        self.lanes = [Lane(bot, agent_seed + n, self._opening()) for n, bot in enumerate(bots)]
        for lane, was in zip(self.lanes, stored, strict=False):
            lane.state = State(lane.state.rules, was.cells, was.score, was.moves, was.spawns)
            lane.hurried, lane.curve, lane.tally = was.hurried, was.curve, was.tally
        self._think(Budget())

    @property
    def is_over(self) -> bool:
        return not any(lane.decision for lane in self.lanes)

    def tick(self, *, hurried: bool = False) -> None:
        """One move by each bot that still can."""
        playing = [(n, lane, lane.decision) for n, lane in enumerate(self.lanes) if lane.decision]
        for number, lane, decision in playing:
            self._play(number, lane, decision.action)
            lane.hurried |= hurried
        self.ticks += 1
        self._think(DESCRIPTOR.hurried_budget if hurried else DESCRIPTOR.budget)
        for _, lane, _ in playing:
            if lane.decision is None:
                self._finish(lane)
        if self.is_over and len(self.lanes) > 1:
            top = max(lane.state.score for lane in self.lanes)
            for lane in self.lanes:
                lane.tally.wins += lane.state.score == top

    def next_round(self) -> None:
        """Games that are still going are dropped, and count only as skipped."""
        self.round += 1
        self.seed = round_seed(self._show_seed, self.round)
        opening = self._opening()
        for lane in self.lanes:
            lane.tally.skipped += lane.decision is not None
            lane.state, lane.hurried, lane.curve = opening, False, Curve()
        self._think(Budget())

    def view(self, lane: Lane) -> Json:
        return self._rules.view(lane.state)

    def stored_lanes(self) -> list[StoredLane]:
        return [
            StoredLane(
                cells=lane.state.cells,
                score=lane.state.score,
                moves=lane.state.moves,
                spawns=lane.state.spawns,
                hurried=lane.hurried,
                curve=lane.curve,
                tally=lane.tally,
            )
            for lane in self.lanes
        ]

    def kept_rounds(self, lane: int) -> set[int]:
        best = self.lanes[lane].tally.best
        return {self.round, *(result.round for result in best if result.has_log)}

    def unsaved_moves(self) -> list[Moves]:
        return [
            Moves(lane, round_number, after, "".join(letters))
            for (lane, round_number), (after, letters) in self._unsaved.items()
            if round_number in self.kept_rounds(lane)
        ]

    def mark_saved(self) -> None:
        self._unsaved.clear()
        self.has_unsaved_result = False

    def _opening(self) -> State:
        state: State = resolve_chance(self._rules, self._rules.start(self._settings), self.seed)[0]
        return state

    def _think(self, budget: Budget) -> None:
        for lane in self.lanes:
            over = self._rules.actor(lane.state) is None
            lane.decision = None if over else lane.agent.decide(lane.state, budget)

    def _play(self, number: int, lane: Lane, action: str) -> None:
        if lane.state.moves < MAX_KEPT_MOVES:
            _, letters = self._unsaved.setdefault((number, self.round), (lane.state.moves, []))
            letters.append(action)
        slid = self._rules.apply(lane.state, action)
        lane.state, _ = resolve_chance(self._rules, slid, self.seed)
        lane.decision = None
        lane.curve.note(lane.state)

    def _finish(self, lane: Lane) -> None:
        lane.tally.add(self.round, lane.state, hurried=lane.hurried)
        self.has_unsaved_result = True

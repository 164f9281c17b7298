"""Bots playing rounds on equal seeds, move for move. No clock, database or socket is here."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from games.core import Json, Seed, get_game, resolve_chance
from games.twenty48 import State
from playground.play.twenty48.descriptor import DESCRIPTOR
from playground.play.twenty48.shows.lane import Lane, StoredLane
from playground.play.twenty48.shows.story import Story
from playground.play.twenty48.shows.tally import MAX_KEPT_MOVES
from playground.play.twenty48.shows.thinking import USUAL


class Moves(NamedTuple):
    lane: int
    round: int
    after: int
    moves: str


def round_seed(seed: Seed, round_number: int) -> Seed:
    """The first round has the show's own seed, so that a person can play a typed one too."""
    return seed.child(round_number) if round_number else seed


class Race:
    """Only one thread uses a race at a time. `setting` says how hard its bots think."""

    def __init__(
        self,
        rules_version: int,
        settings: Json,
        seed: Seed,
        bots: Sequence[str],
        round_number: int = 0,
        stored: Sequence[StoredLane] = (),
        setting: str = USUAL,
    ) -> None:
        self._rules = get_game(DESCRIPTOR.name, rules_version)
        self._settings, self._show_seed = settings, seed
        self._unsaved: dict[tuple[int, int], tuple[int, list[str]]] = {}
        self.round, self.seed = round_number, round_seed(seed, round_number)
        self.setting = setting
        self.ticks = 0
        self.has_unsaved_result = False
        agent_seed = seed.for_agents + round_number
        self.lanes = [Lane(bot, agent_seed + n, self._rules) for n, bot in enumerate(bots)]
        for lane in self.lanes:
            lane.begin(self._opening(), self.seed, Story())
        for lane, was in zip(self.lanes, stored, strict=False):
            lane.restore(was)
        self.think()
        self.foresee()

    @property
    def is_over(self) -> bool:
        return not any(lane.decision for lane in self.lanes)

    def think(self) -> None:
        for lane in self.lanes:
            lane.think(self.setting)

    def foresee(self) -> None:
        for lane in self.lanes:
            lane.foresee(self.setting)

    def tick(self, moves: int = 1, *, hurried: bool = False) -> int:
        """So many moves by each bot, as far as it gets. Return the most that one has made."""
        return self._advance(lambda lane: lane.play(moves, None if hurried else self.setting))

    def play_by_hand(self, action: str) -> None:
        self._advance(lambda lane: lane.play_by_hand(action, self.setting))

    def next_round(self) -> None:
        """Games that are still going are dropped, and count only as skipped."""
        self.round += 1
        self.seed = round_seed(self._show_seed, self.round)
        opening = self._opening()
        for lane in self.lanes:
            lane.tally.skipped += lane.decision is not None
            lane.begin(opening, self.seed, lane.story.next_game())
        self.think()

    def view(self, lane: Lane) -> Json:
        return self._rules.view(lane.state)

    def stored_lanes(self) -> list[StoredLane]:
        return [lane.stored() for lane in self.lanes]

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

    def _advance(self, play: Callable[[Lane], str]) -> int:
        most = 0
        for number, lane in enumerate(self.lanes):
            before = lane.state.moves
            if not (made := play(lane)):
                continue
            most = max(most, len(made))
            if before < MAX_KEPT_MOVES:
                self._unsaved.setdefault((number, self.round), (before, []))[1].append(made)
            if lane.decision is None:
                lane.finish(self.round)
                self.has_unsaved_result = True
        self.ticks += most
        if most and self.is_over and len(self.lanes) > 1:
            top = max(lane.state.score for lane in self.lanes)
            for lane in self.lanes:
                lane.tally.wins += lane.state.score == top
        return most

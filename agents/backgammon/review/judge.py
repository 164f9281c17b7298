"""What one decision gave away, with the chosen action searched as deep as the best."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from agents.backgammon import details
from agents.backgammon.cube_action import DECIMALS, CubeAction
from agents.backgammon.lookahead import RankedPlay, Search
from agents.backgammon.review.features import ROLLS
from agents.backgammon.review.ratings import CLOSE_CUBE
from agents.backgammon.stakes import stakes_of
from agents.core import Candidate, Decision
from games.backgammon import Phase, Play, State, transitions
from games.backgammon.game import move_action
from games.backgammon.notation import format_play, read_play
from games.backgammon.position import Dice
from games.core import IllegalAction, Json
from games.core.errors import quoted


class Verdict(NamedTuple):
    """`decision.action` is what was chosen, and its candidates hold that and the best ones.

    `lead` is by how much the choice beats the next best. As in GNU Backgammon, all decisions
    count towards PR but those that are forced, and not doubling where a double is far off.
    """

    decision: Decision
    loss: float
    lead: float
    counts: bool


class Judge:
    """For one thread at a time."""

    def __init__(self, weights: Path | None = None) -> None:
        self.search = Search(weights)

    def verdict(self, state: State, action: str | None, plies: int, most: int = 5) -> Verdict:
        """Without an action, the best is chosen. Raises InputError for an illegal one."""
        if state.dice:
            return self._play_verdict(state, action, plies, most)
        return self._cube_verdict(state, action, plies)

    def plays(self, state: State, plies: int, most: int | None = None) -> list[RankedPlay]:
        return self.search.rank_plays(state, plies, most=most)

    def cube(self, state: State, plies: int) -> CubeAction:
        return self.search.cube_action(state, plies)

    def valued(self, state: State, play: Play, plies: int) -> RankedPlay:
        """One play at this depth, whether or not a search would have kept it."""
        after = transitions.move(state, play)
        if after.result:
            return next(each for each in self.plays(state, 1) if each.play.result == play.result)
        action = self.cube(after, plies)
        theirs, outcomes = equity_on_roll(after, action), action.equities.outcomes[::-1]
        cubeless = round(float(stakes_of(state).payoffs[0, 0] @ outcomes), DECIMALS)
        return RankedPlay(play, -theirs, cubeless, outcomes, plies)

    def _play_verdict(self, state: State, action: str | None, plies: int, most: int) -> Verdict:
        ranked = self.plays(state, plies)
        result = ranked[0].play.result if action is None else play_of(state, action).result
        index = [each.play.result for each in ranked].index(result)
        for needed in (0, index) if index else ():
            if ranked[needed].plies < plies:
                ranked[needed] = self.valued(state, ranked[needed].play, plies)
        chosen = ranked[index]
        shown = ranked[:most] if index < most else [*ranked[:most], chosen]
        shown.sort(key=lambda each: (-each.plies, -each.equity))
        candidates = tuple(map(details.play_candidate, shown))
        played = move_action(chosen.play)
        decision = Decision(played, candidates, shown[0].plies, details={"kind": "play"})
        return _verdict(decision, counts=len(ranked) > 1)

    def _cube_verdict(self, state: State, chosen: str | None, plies: int) -> Verdict:
        action = self.cube(state, plies)
        no_double, shown = action.equities.no_double, details.cube_details(action)
        if state.phase is Phase.DOUBLED:
            values = {name: -equity for name, equity in action.answers.items()}
        elif state.may_double(state.turn):
            values = {"double": action.doubled, "roll": no_double}
        else:
            values = {"roll": no_double}
        if chosen is not None and chosen not in values:
            raise IllegalAction("%(chosen)s is not allowed now", chosen=quoted(chosen))
        ranked = sorted(values, key=lambda name: -values[name])
        candidates = tuple(Candidate(name, values[name], plies) for name in ranked)
        decision = Decision(
            chosen or ranked[0], candidates, plies, details={"kind": "cube"} | shown
        )
        close = "double" in values and no_double - action.doubled < CLOSE_CUBE
        return _verdict(decision, counts=close or decision.action != "roll")


def play_of(state: State, action: str) -> Play:
    """Raises InputError unless `action` is a legal play."""
    verb, _, text = action.partition(" ")
    if verb != "move" or not state.dice:
        raise IllegalAction("%(action)s is not allowed now", action=quoted(action))
    return read_play(state.position, state.dice, text)


def equity_on_roll(state: State, action: CubeAction) -> float:
    doubles = state.may_double(state.turn) and action.double
    return action.doubled if doubles else action.equities.no_double


def rolled(state: State, dice: tuple[int, int]) -> State:
    return replace(state, phase=Phase.MOVE, dice=dice)


def _verdict(decision: Decision, *, counts: bool) -> Verdict:
    values = {each.action: each.value for each in decision.candidates}
    chosen = values.pop(decision.action)
    loss = round(decision.candidates[0].value - chosen, DECIMALS)
    lead = chosen - max(values.values(), default=-float("inf"))
    return Verdict(decision, loss, lead, counts)


class Reply(NamedTuple):
    """The figures are those of the player who is replied to, with the cube as it stands."""

    dice: Dice
    play: str
    equity: float
    chances: Json


def replies_to(judge: Judge, state: State, play: Play, plies: int) -> list[Reply]:
    """The opponent's best play of each roll; none if `play` ends the game."""
    after = transitions.move(state, play)
    if after.result:
        return []
    best = {dice: judge.plays(rolled(after, dice), plies, 1)[0] for dice in ROLLS}
    return [
        Reply(
            dice, format_play(each.play.steps), -each.equity, details.chances(each.outcomes[::-1])
        )
        for dice, each in best.items()
    ]

"""A played match or money session, turn by turn, whichever program recorded it."""

import datetime
import hashlib
from typing import NamedTuple

from games.backgammon import transitions
from games.backgammon.game import BACKGAMMON, move_action
from games.backgammon.position import Play, Step
from games.backgammon.state import GameResult, Phase, Rules, State
from games.core import CHANCE
from games.core.record import Record
from games.core.replay import replay


class Turn(NamedTuple):
    """A play or a cube decision. `action` is empty for a roll that was never played."""

    state: State
    action: str
    steps: tuple[Step, ...] = ()

    @property
    def seat(self) -> int:
        return self.state.turn ^ (self.state.phase is Phase.DOUBLED)


class Resignation(NamedTuple):
    """`seat` offers a win of this `size` in `state`, after that many of the game's turns.

    In a file, that may be the player who is not on turn.
    """

    after: int
    state: State
    seat: int
    size: int
    accepted: bool


UNFINISHED = GameResult(0, 0, 1, "resignation")


class PlayedGame(NamedTuple):
    score_before: tuple[int, int]
    crawford: bool
    turns: tuple[Turn, ...]
    result: GameResult
    """UNFINISHED for a game that a room's host has stopped, or that a file leaves open."""
    resignations: tuple[Resignation, ...] = ()
    """Giving up a whole match is none."""

    @property
    def score_after(self) -> tuple[int, int]:
        (first, second), points = self.score_before, self.result.points
        return (first, second + points) if self.result.winner else (first + points, second)


class Transcript(NamedTuple):
    """Seat 0 is a .mat file's left column. `notes` say what a reader had to infer."""

    players: tuple[str, str]
    rules: Rules
    games: tuple[PlayedGame, ...]
    date: datetime.date | None = None
    notes: tuple[str, ...] = ()

    @property
    def turns(self) -> list[Turn]:
        return [turn for game in self.games for turn in game.turns]

    @property
    def final_score(self) -> tuple[int, int]:
        return self.games[-1].score_after if self.games else (0, 0)

    @property
    def fingerprint(self) -> str:
        """The same for one match, whichever program wrote it and whoever it put on the left."""
        decisions = [
            (turn.state.position, sorted(turn.state.dice or ()), turn.action)
            for turn in self.turns
            if turn.steps or turn.action in ("double", "take", "pass", "beaver")
        ]
        return hashlib.sha256(repr((self.rules.length, decisions)).encode()).hexdigest()


def transcript_of(record: Record) -> Transcript:
    """A forfeit resigns the running game for all that it costs. A game in play is left out."""
    state = BACKGAMMON.start(record.settings)
    games, turns, offers = list[PlayedGame](), list[Turn](), list[Resignation]()
    states = replay(BACKGAMMON, state, record.log)
    for (actor, action), after in zip(record.log, states, strict=True):
        if action.startswith("move"):
            steps = after.last_play or ()
            turns.append(Turn(state, move_action(Play(steps, after.position)), steps))
        elif state.phase is Phase.RESIGNED:
            offer = len(turns), transitions.reject(state), state.turn, state.resignation
            offers.append(Resignation(*offer, accepted=action == "accept"))
        elif actor != CHANCE and after.phase is not Phase.RESIGNED:
            turns.append(Turn(state, action))
        if after.result:
            games.append(_finished(state, turns, offers, after.result))
            turns, offers = [], []
        state = after
    if (forfeit := record.forfeit) and state.phase is not Phase.OPENING:
        result = transitions.forfeit(state, forfeit.seat).result
        # Other programs take a double or a beaver that nobody answered for a taken one.
        if state.phase is Phase.DOUBLED and turns:
            turns.pop()
        elif state.phase is Phase.BEAVERED and turns:
            turns[-1] = turns[-1]._replace(action="take")
        assert result
        stopped = forfeit.reason == "stopped"
        games.append(_finished(state, turns, offers, UNFINISHED if stopped else result))
    first, second = record.players
    return Transcript((first, second), state.rules, tuple(games))


def _finished(
    last: State, turns: list[Turn], offers: list[Resignation], result: GameResult
) -> PlayedGame:
    unplayed = [Turn(last, "")] if result.ending == "resignation" and last.dice else []
    return PlayedGame(last.score, last.crawford, (*turns, *unplayed), result, tuple(offers))

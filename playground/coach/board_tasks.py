"""What the worker does for the analysis board. The server never imports this."""

from agents.backgammon.details import chances
from agents.backgammon.lookahead import RankedPlay
from agents.backgammon.review.judge import Judge
from agents.backgammon.rollouts import MAX_TURNS, roll_out
from games.backgammon import State
from games.core import Json
from playground.coach.positions import DEEP_PLIES, MOST_CANDIDATES, PLIES, read_position
from playground.jobs.tasks import JobProgress, storable

_VERSION = 1


def roll_out_position(
    progress: JobProgress,
    position: str,
    cubeless: bool,
    plays: list[str],
    trials: int,
    plies: int = 1,
    turns: int | None = None,
) -> Json:
    state, limit = read_position(position, cubeless=cubeless), turns or MAX_TURNS
    rolled = roll_out(state, plays, trials=trials, plies=plies, turns=limit, progress=progress)
    rows = [
        {"name": each.name, "equity": each.equity, "behind": each.behind}
        | {"chances": chances(each.outcomes)}
        for each in rolled
    ]
    settings = {"trials": trials, "plies": plies, "turns": turns}
    return {"version": _VERSION, **settings, "rows": storable(rows)}


def evaluate_deeply(
    progress: JobProgress, position: str, cubeless: bool, action: str | None
) -> Json:
    state = read_position(position, cubeless=cubeless)
    verdict = _DeepJudge(progress).verdict(state, action, DEEP_PLIES, MOST_CANDIDATES)
    return {"version": _VERSION, "decision": storable(verdict.decision), "loss": verdict.loss}


class _DeepJudge(Judge):
    """Searches every play that the board lists at the full depth, and reports after each."""

    def __init__(self, progress: JobProgress) -> None:
        super().__init__()
        self._progress = progress

    def plays(self, state: State, plies: int, most: int | None = None) -> list[RankedPlay]:
        if plies <= PLIES:
            return super().plays(state, plies, most)
        ranked = super().plays(state, PLIES, most)
        leaders = ranked[:MOST_CANDIDATES]
        for index, each in enumerate(leaders):
            self._progress(index / len(leaders))
            leaders[index] = self.valued(state, each.play, plies)
        return sorted(leaders, key=lambda each: -each.equity) + ranked[len(leaders) :]

"""The agent as a class's judge. Its depth is fixed, so that everyone is measured alike."""

from collections.abc import Iterator, Sequence

from agents.backgammon.review.judge import Judge
from agents.core import Budget
from agents.core.registry import named_agent
from games.backgammon import BACKGAMMON, Phase, State
from games.backgammon.game import move_action
from games.backgammon.notation import format_play
from games.core import Entry, Json
from games.core.phrases import Phrase
from playground.live.classroom_game import Option

_RANKING_PLIES = 3
_GRADING_PLIES = 2


def ranked_options(state: State) -> list[Option]:
    if len(BACKGAMMON.legal_actions(state)) < 2:
        return []
    if state.phase is Phase.MOVE and state.dice:
        best, *others = Judge().plays(state, _RANKING_PLIES)
        # Plays that the search gave up early keep a shallow value, which may be the higher one.
        others.sort(key=lambda each: each.equity, reverse=True)
        return [
            Option(
                action=move_action(each.play),
                label=format_play(each.play.steps),
                value=min(each.equity, best.equity),
                mark=list(map(list, each.play.steps)),
            )
            for each in (best, *others)
        ]
    labels = {
        "roll": Phrase("No double"),
        "double": Phrase("Double"),
        "take": Phrase("Take"),
        "pass": Phrase("Pass"),
        "beaver": Phrase("Beaver"),
        "accept": Phrase("Accept"),
        "reject": Phrase("Reject"),
    }
    decision = named_agent("backgammon", "master").decide(state, Budget(_RANKING_PLIES))
    return [
        Option(action=each.action, label=labels[each.action], value=each.value, mark=None)
        for each in decision.candidates
    ]


def checker_losses(settings: Json, log: Sequence[Entry]) -> Iterator[float]:
    """For seat 0's unforced plays, in games without the cube."""
    judge, state = Judge(), BACKGAMMON.start(settings)
    for actor, action in log:
        if actor == 0 and state.dice and action.startswith("move"):
            verdict = judge.verdict(state, action, _GRADING_PLIES)
            if len(verdict.decision.candidates) > 1:
                yield verdict.loss
        state = BACKGAMMON.apply(state, action)

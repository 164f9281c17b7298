"""Why a decision's best choice is best, in words. It imports no Django, for the command line."""

from agents.backgammon.review.judge import Judge, play_of
from agents.backgammon.review.reasons import cube_facts, play_reasons
from games.backgammon import Phase, State
from games.backgammon.notation import format_play
from games.core.phrases import Phrase
from playground.coach.wording import Translate, cube_sentences, play_sentences


def why(
    judge: Judge, state: State, better: str, worse: str, plies: int, translate: Translate = str
) -> str:
    """`better` and `worse` are actions. Raises InputError if a play is not legal."""
    if not state.dice:
        answering = state.phase is Phase.DOUBLED
        return cube_sentences(cube_facts(judge, state, plies), answering=answering, _=translate)
    first, second = (judge.valued(state, play_of(state, each), plies) for each in (better, worse))
    if first.equity == second.equity:
        return translate(Phrase("These two plays are equally good."))
    reasons = play_reasons(state, first, second)
    written = format_play(first.play.steps), format_play(second.play.steps)
    return play_sentences(*written, reasons, translate)

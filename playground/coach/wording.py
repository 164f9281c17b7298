"""Why a choice is best, as sentences. The command line uses this too, so it imports no Django."""

from collections.abc import Callable, Sequence

from agents.backgammon.review.judge import Judge, play_of
from agents.backgammon.review.reasons import Reason, Reasons, cube_facts, play_reasons
from games.backgammon import Phase, State
from games.backgammon.notation import format_play
from games.core import Json
from games.core.phrases import Phrase

Translate = Callable[[str], str]

_CHANCES = ("win", "win_gammon", "lose_gammon")
_NO_DIFFERENCE = 0.001
_EVEN = 0.5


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


def play_sentences(better: str, worse: str, reasons: Reasons, _: Translate = str) -> str:
    """`better` and `worse` are plays as written. `_` is gettext."""
    values = {"better": better, "worse": worse}
    board, chances = ([_clause(each, _) for each in part] for part in reasons[:2])
    if not (board or chances):
        plain = _("Nothing that can be counted favours %(better)s over %(worse)s.") % values
        return plain + " " + _("The replies show where they differ.")
    values["reasons"] = _listed(board or chances, _)
    sentences = [_("Compared with %(worse)s, %(better)s %(reasons)s.") % values]
    if board and chances:
        sentences.append(_("It %s.") % _listed(chances, _))
    if reasons.price:
        sentences.append(_("The price is that it %s.") % _clause(reasons.price, _))
    kinds = {reason.kind for reason in (*reasons.board, reasons.price) if reason}
    if reasons.back_blots and kinds & {"shots", "blots"}:
        sentences.append(_("Blots in the opponent’s home board are not counted."))
    return " ".join(sentences)


def cube_sentences(facts: Json, *, answering: bool, _: Translate = str) -> str:
    """`facts` are the doubler's, whoever is deciding."""
    chances = facts["chances"]
    values = {
        "wins": _percent(1 - chances["win"] if answering else chances["win"], _),
        "gammons": _percent(chances["win_gammon"], _),
        "losers": _percent(facts["market_losers"], _),
        "pips": facts["their_pips" if answering else "pips"],
        "other": facts["pips" if answering else "their_pips"],
        "cost": _decimal(facts["double_take"], 3, _),
        "gain": _decimal(-facts["double_take"], 3, _),
        "playing_on": _decimal(facts["no_double"], 3, _),
    }
    standing = _standing(facts, _, answering=answering)
    verdict = _answer_verdict(facts, _) if answering else _double_verdict(facts, _)
    sentences = [standing % values, verdict % values]
    if answering or not facts["verdict"].startswith("no_double"):
        sentences += _score_sentences(facts, _)
    return " ".join(sentences)


def _standing(facts: Json, _: Translate, *, answering: bool) -> str:
    if facts["chances"]["win_gammon"] < _NO_DIFFERENCE:
        if answering:
            return _("With %(pips)s pips to %(other)s, the taker wins %(wins)s of games.")
        return _("With %(pips)s pips to %(other)s, the player on roll wins %(wins)s of games.")
    if answering:
        return _(
            "With %(pips)s pips to %(other)s, the taker wins %(wins)s of games "
            "and is gammoned in %(gammons)s."
        )
    return _(
        "With %(pips)s pips to %(other)s, the player on roll wins %(wins)s of games, "
        "%(gammons)s with a gammon."
    )


def _answer_verdict(facts: Json, _: Translate) -> str:
    if abs(facts["double_take"] - facts["double_pass"]) < _NO_DIFFERENCE:
        return _("The take is optional: on average it costs the same as passing.")
    if facts["double_take"] > facts["double_pass"]:
        return _("Taking costs %(cost)s on average, more than the 1 that passing costs.")
    if facts["verdict"].endswith("beaver"):
        return _("Taking even gains %(gain)s on average, and a beaver doubles that.")
    if facts["double_take"] < 0:
        return _("Taking even gains %(gain)s on average, while passing costs 1.")
    return _("Taking costs %(cost)s on average, less than the 1 that passing costs.")


def _double_verdict(facts: Json, _: Translate) -> str:
    verdict, doubled = facts["verdict"], min(facts["double_take"], facts["double_pass"])
    if abs(doubled - facts["no_double"]) < _NO_DIFFERENCE and not verdict.endswith("beaver"):
        return _("The double is optional: it costs nothing, and neither does waiting a turn.")
    if verdict == "too_good":
        return _("Playing on is worth %(playing_on)s, more than the 1 that a passed double pays.")
    if verdict == "double_pass":
        return _("A double should be passed, which pays 1. Playing on is worth %(playing_on)s.")
    if verdict.startswith("double"):
        if facts["last_roll"]:
            return _("This is the last roll, so the double cannot wait. It can be taken.")
        if not facts["market_losers"]:
            return _(
                "The double can be taken, and is worth %(cost)s against %(playing_on)s for waiting."
            )
        return _(
            "The double can be taken, but it should not wait: "
            "one more turn loses the market %(losers)s of the time."
        )
    return _waiting_verdict(facts, _)


def _waiting_verdict(facts: Json, _: Translate) -> str:
    if facts["verdict"].endswith("beaver"):
        return _("A double would be beavered: owning the cube, the opponent is the favourite.")
    if facts["chances"]["win"] < _EVEN:
        return _(
            "A double by the underdog raises the stakes for the other side, and gives it the cube."
        )
    if facts["last_roll"]:
        return _("This is the last roll, but at this score a double risks more than it gains.")
    if not facts["market_losers"]:
        return _("There is no hurry: whatever both sides roll, a double is still taken next turn.")
    return _(
        "Doubling gives up the cube for too little: "
        "waiting a turn loses the market only %(losers)s of the time."
    )


def _score_sentences(facts: Json, _: Translate) -> list[str]:
    if not facts["match_chances"]:
        return []
    chances = {answer: _percent(share, _) for answer, share in facts["match_chances"].items()}
    sentences = [
        _("The taker’s match chances are %(take)s after a take, and %(pass)s after a pass.")
        % chances
    ]
    if facts["free_drop"] and facts["double_take"] > facts["double_pass"]:
        sentences.append(_("This is the leader’s free drop."))
    return sentences


def _clause(reason: Reason, _: Translate) -> str:
    clauses = {
        "hit": _("hits on the %(better)s-point"),
        "hits": _("hits %(better)s checkers instead of %(worse)s"),
        "makes_point": _("makes the %(better)s-point"),
        "keeps_point": _("keeps the %(better)s-point"),
        "makes_anchor": _("anchors on the %(better)s-point"),
        "keeps_anchor": _("keeps the anchor on the %(better)s-point"),
        "prime": _("holds %(better)s points in a row instead of %(worse)s"),
        "shots": _("can be hit by %(better)s of 36 rolls instead of %(worse)s"),
        "safe": _("leaves no shot instead of %(worse)s in 36"),
        "shots_for_none": _("can be hit by %(better)s of 36 rolls instead of none"),
        "blots": _("leaves fewer blots (%(better)s against %(worse)s)"),
        "back": _("leaves fewer checkers back (%(better)s against %(worse)s)"),
        "buried": _("buries fewer checkers on the lowest points (%(better)s against %(worse)s)"),
        "tallest": _("avoids a stack of %(worse)s"),
        "off": _("has more checkers off (%(better)s against %(worse)s)"),
        "crossovers": _("needs fewer crossovers to get home (%(better)s against %(worse)s)"),
        "gaps": _("leaves fewer gaps at home (%(better)s against %(worse)s)"),
        "breaks_contact": _("turns the game into a race"),
        "keeps_contact": _("stays in contact"),
        "win": _("wins %(better)s of games instead of %(worse)s"),
        "win_gammon": _("wins a gammon in %(better)s instead of %(worse)s"),
        "lose_gammon": _("is gammoned in %(better)s instead of %(worse)s"),
    }
    better, worse = (
        _percent(value, _) if reason.kind in _CHANCES else value for value in reason[1:]
    )
    kind = reason.kind
    if kind == "shots" and 0 in reason[1:]:
        kind = "shots_for_none" if reason.better else "safe"
    return clauses[kind] % {"better": better, "worse": worse}


def _listed(clauses: Sequence[str], _: Translate) -> str:
    *others, last = clauses
    if not others:
        return last
    return _("%(others)s and %(last)s") % {"others": _(", ").join(others), "last": last}


def _percent(share: float, _: Translate) -> str:
    """Halves go up, as in the pages' tables."""
    return _("%s%%") % _decimal(100 * (share + 1e-9), 1, _)


def _decimal(value: float, digits: int, _: Translate) -> str:
    whole, fraction = f"{value:.{digits}f}".split(".")
    return _("%(whole)s.%(fraction)s") % {"whole": whole, "fraction": fraction}

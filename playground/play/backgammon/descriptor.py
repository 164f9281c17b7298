"""What the site knows about backgammon."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import msgspec
from django import forms
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from agents.td_gammon.versions import MCGAMMONS, TD_GAMMONS, VERSIONS
from games.core import Entry, InputError, Json
from games.core.phrases import Phrase
from playground.live.classroom_game import ClassroomGame, Duels, Option, Questions, Setup
from playground.live.descriptor import TurnDescriptor, register, source_of
from playground.live.models import Game, Status
from playground.play.backgammon.opponents import character_of

if TYPE_CHECKING:
    from games.backgammon import State

_GOOD_ENOUGH = 0.02
_CUBELESS = " cubeless"

# Ready questions for a class, as GNUBG IDs.
_START = "4HPwATDgc/ABMA"
# The rolls that make a point come first, then those that players argue about.
_OPENING_ROLLS = (
    "MIEF MAEK MAEH MIEO MAEX MAET MAEP MAEL MIES MIEK MIEG MAEO MAEG MIEJ MAEF"  # 3-1 … 2-1
)
_CLASSICS = (
    "0HPkATDgc/ABMA:MIEFAAAAAAAE",  # hit a slotted checker, or make the five point
    "4NvgATDgc/ABMA:MAESAAAAAAAE",  # take an anchor
    "4HPiASHgc/ABMA:MIENAAAAAAAE",  # point on a blot
    "4PPgASTgc/ABMA:MIEWAAAAAAAE",  # start a blitz
    "trsDADC2uwMAAA:MIEGAAAAAAAE",  # bear off past an anchor
    "bLttAABs9zYAAA:MAEAAAAAAAAE",  # double in a race
    "AwAAEAEAAAAAAA:MAEAAAAAAAAE",  # double on the last roll
    "PwAAgB8AAAAAAA:cBEAAAAAAAAE",  # take with three rolls each
)


class Backgammon(TurnDescriptor, ClassroomGame, Duels, Questions):
    name = "backgammon"
    folder = "play/backgammon"
    adviser = "master"
    is_quick = True
    value_digits = 3
    grades_mistakes = True

    def new_game_url(self) -> str:
        return reverse("backgammon:new")

    def describe(self, settings: Json) -> str:
        if settings["length"]:
            return _("%d-point match") % int(settings["length"])
        games = settings["games"]
        parts = [ngettext("Money play, %d game", "Money play, %d games", games) % games]
        options = {"jacoby": _("Jacoby"), "beavers": _("beavers")}
        return ", ".join(parts + [title for name, title in options.items() if settings[name]])

    def agent_titles(self) -> dict[str, str]:
        return {
            "beginner": _("Beginner"),
            "casual": _("Casual"),
            "intermediate": _("Intermediate"),
            "advanced": _("Advanced"),
            "expert": _("Expert"),
            "master": _("Master"),
            **{f"td-gammon-{number}": f"TD-Gammon {number}" for number in VERSIONS},
            "mcgammon": "McGammon",
            "mcgammon-network": _("McGammon with a network"),
        }

    def warm_ups(self, agent: str) -> list[str]:
        is_historical = agent in TD_GAMMONS | MCGAMMONS or source_of(agent)
        return [self.name, "backgammon-history"] if is_historical else [self.name]

    def page_context(self, game: Game, visitor: str) -> Json:
        seats = game.seats.all()
        plays = game.status == Status.WAITING or any(seat.visitor_id == visitor for seat in seats)
        return {"table": {"characters": [character_of(s.agent) for s in seats], "plays": plays}}

    def legal(self, state: "State") -> Json:
        from games.backgammon import Phase
        from games.backgammon.game import choices
        from games.backgammon.step_graph import step_graph

        dice = state.dice if state.phase is Phase.MOVE else None
        steps = step_graph(state.position, dice) if dice else None
        return {"actions": choices(state) + state.resignations(), "steps": steps}

    def label(self, action: str, after: "State") -> str:
        from games.backgammon.notation import format_play

        return format_play(after.last_play or ()) if action.startswith("move") else action

    def milestone(self, state: "State") -> Json | None:
        return {**state.result._asdict(), "score": state.score} if state.result else None

    # In a class

    def same_seed_title(self) -> str:
        return _("Same dice")

    def value_title(self) -> str:
        return _("Equity")

    def fields(self, *, ranked: bool) -> dict[str, forms.Field]:
        levels = self.agent_titles
        level = forms.ChoiceField(label=_("Opponent"), choices=levels, initial="intermediate")
        label, most = (_("Games"), 5) if ranked else (_("Match length"), 25)
        length = forms.IntegerField(label=label, min_value=1, max_value=most, initial=1)
        return {"level": level, "length": length}

    def setup(self, chosen: Json, *, ranked: bool) -> Setup:
        # Without the cube, nobody can end a ranked game before it has had time to go wrong.
        money = {"length": 0, "games": chosen["length"], "cube": False}
        settings = self.match_settings(chosen["length"]) | (money if ranked else {})
        return Setup(settings, [chosen["level"]])

    def match_settings(self, length: int) -> Json:
        return {"length": length, "games": 1, "cube": True, "jacoby": False, "beavers": False}

    def progress(self, state: "State") -> str:
        numbers = {"game": state.game_number, "turn": max(1, *state.rolls)}
        if max(state.rules.games, state.rules.length) > 1:
            return _("Game %(game)d, turn %(turn)d") % numbers
        return _("Turn %(turn)d") % numbers

    def advise(self, state: "State") -> list[Option]:
        from playground.play.backgammon.judging import ranked_options

        return ranked_options(state)

    def mistakes(self, settings: Json, log: Sequence[Entry]) -> Iterator[float]:
        from playground.play.backgammon.judging import checker_losses

        return checker_losses(settings, log)

    def ladder(self, settings: Json) -> list[str]:
        return ["random", "beginner", "intermediate", "expert", "master"]

    def worth(self, scores: Sequence[int], forfeited: bool) -> float:
        """A forfeit costs a backgammon, or a bot could save points by crashing."""
        return -3 if forfeited else scores[0] - scores[1]

    def was_played_out(self, state: "State") -> bool:
        result = state.result
        return result is not None and (result.ending != "resignation" or result.winner == 0)

    def read_position(self, text: str) -> "State":
        from games.backgammon import BACKGAMMON
        from games.backgammon.ids import read_id

        state = read_id(text.removesuffix(_CUBELESS))
        if text.endswith(_CUBELESS):
            state = replace(state, rules=msgspec.structs.replace(state.rules, cube=False))
        over = state.position.win_size() or state.position.flipped().win_size()
        if over or len(BACKGAMMON.legal_actions(state)) < 2:
            raise InputError("there is no choice to make in this position")
        return state

    def write_position(self, state: "State") -> str:
        from games.backgammon.ids import gnubg_id

        return gnubg_id(state) + _CUBELESS * (not state.rules.cube)

    def position_help(self) -> str:
        return _("One XGID or GNUBG ID a line. One without dice asks whether to double.")

    def question(self, state: "State") -> str:
        from games.backgammon import Phase

        if state.phase is Phase.MOVE and state.dice:
            dice = {"high": max(state.dice), "low": min(state.dice)}
            return Phrase("How do you play %(high)d-%(low)d?", **dice)
        if state.phase is Phase.RESIGNED:
            return Phrase("Do you accept the resignation?")
        return Phrase("Do you double?") if state.phase is Phase.ROLL else Phrase("Take or pass?")

    def spell(self, state: "State", action: str) -> str:
        from games.backgammon.game import move_action
        from games.backgammon.notation import read_play

        if state.dice and action.startswith("move"):
            return move_action(read_play(state.position, state.dice, action.removeprefix("move")))
        return action

    def tolerance(self, best: float) -> float:
        return _GOOD_ENOUGH

    def sets(self) -> dict[str, tuple[str, Sequence[str]]]:
        openings = [f"{_START}:{roll}AAAAAAAE" for roll in _OPENING_ROLLS.split()]
        return {
            "openings": (_("The 15 opening rolls"), openings),
            "classics": (_("Eight classic decisions, with the cube"), _CLASSICS),
        }


register(Backgammon())

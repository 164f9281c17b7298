"""A board game in a class: free play against an agent, and tournaments."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from agents.core import Candidate
from games.core import Json, get_game
from games.core.phrases import Phrase
from playground.live.classroom_game import ClassroomGame, Duels, Option, Setup
from playground.play.boards.kind import BoardKind


class ClassroomBoardGame(ClassroomGame, Duels):
    value_digits = 2
    has_chance = takes_bots = has_match_length = False

    def __init__(self, kind: BoardKind) -> None:
        self._kind, self.name, self.folder = kind, kind.name, kind.folder

    def value_title(self) -> str:
        return self._kind.value_title()

    def fields(self, *, ranked: bool) -> dict[str, forms.Field]:
        kind = self._kind
        level = forms.ChoiceField(
            label=_("Opponent"), choices=kind.agent_titles, initial=kind.usual_level
        )
        return {"level": level, **kind.setting_fields()}

    def setup(self, chosen: Json, *, ranked: bool) -> Setup:
        return Setup(
            {name: chosen[name] for name in self._kind.setting_fields()}, [chosen["level"]]
        )

    def match_settings(self, length: int) -> Json:
        return {name: field.initial for name, field in self._kind.setting_fields().items()}

    def match_fields(self) -> dict[str, forms.Field]:
        return self._kind.setting_fields()

    def ladder(self, settings: Json) -> list[str]:
        return ["random", *self._kind.levels()]

    def progress(self, state: Any) -> str:
        return _("Move %d") % int(state.plies // 2 + 1)

    def advise(self, state: Any) -> list[Option]:
        kind = self._kind
        if len(get_game(self.name).legal_actions(state)) < 2:
            return []
        candidates = kind.make_agent(kind.adviser).decide(state, kind.budget).candidates
        labels = {"pass": Phrase("Pass"), "swap": Phrase("Swap")}
        return [
            Option(
                action=each.action,
                label=labels.get(each.action, each.action),
                value=each.value,
                mark=_with_policy(each, candidates) if kind.has_policy else each.action,
            )
            for each in candidates
        ]


def _with_policy(marked: Candidate, candidates: Sequence[Candidate]) -> Json:
    policy = {each.action: each.details["policy"] for each in candidates}
    return {"action": marked.action, "policy": policy}

"""Pac-Man in a class."""

import copy
from collections.abc import Iterator
from typing import TYPE_CHECKING

from django import forms
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from agents.core import Budget
from games.core import Json, Seed, get_tick_game, tick_word
from games.core.phrases import Phrase
from playground.live.classroom_game import ClassroomGame, Option, Setup
from playground.live.trials import in_slices
from playground.play.pacman.forms import OpponentsForm
from playground.play.pacman.kind import KIND
from playground.play.pacman.pilot import TICK_SECONDS

if TYPE_CHECKING:
    from games.pacman.state import State

_BUDGET = Budget(seconds=0.01)
_LADDER_BUDGET = Budget(simulations=300)


class ClassroomPacman(ClassroomGame):
    name = "pacman"
    folder = "play/pacman"
    pace = TICK_SECONDS

    def same_seed_title(self) -> str:
        return _("Same ghosts")

    def value_title(self) -> str:
        return _("Survival, %")

    def fields(self, *, ranked: bool) -> dict[str, forms.Field]:
        return copy.deepcopy(OpponentsForm.base_fields)

    def setup(self, chosen: Json, *, ranked: bool) -> Setup:
        form = OpponentsForm(chosen)
        form.full_clean()
        return Setup(form.settings(), [])

    def progress(self, state: "State") -> str:
        text = ngettext(
            "Level %(level)d, %(lives)d life", "Level %(level)d, %(lives)d lives", state.lives
        )
        return text % {"level": state.level + 1, "lives": state.lives}

    def scenery_url(self, game_id: str) -> str:
        return reverse("pacman:mazes", args=[game_id])

    def ladder(self, settings: Json) -> list[str]:
        return ["random", "nearest-pill", "starter", "playout", "mcts"]

    def trial(
        self, agent: str, setup: Setup, seed: Seed, most_moves: int
    ) -> Iterator[float | None]:
        def tick_by_tick() -> Iterator["State"]:
            rules = get_tick_game(self.name)
            player = KIND.make_agent(agent, seed.for_agents)
            state = rules.start(setup.settings)
            while not state.is_over and state.tick < most_moves:
                wish = player.decide(state, _LADDER_BUDGET).action
                yield (state := rules.step(state, (wish,), tick_word(seed, state.tick)))

        for state in in_slices(tick_by_tick()):
            yield state and state.score

    def advise(self, state: "State") -> list[Option]:
        if state.is_over:
            return []
        labels = {"N": Phrase("Up"), "E": Phrase("Right"), "S": Phrase("Down"), "W": Phrase("Left")}
        return [
            Option(
                action=each.action,
                label=labels[each.action],
                value=100 * each.details["survival"],
                mark=each.action,
            )
            for each in KIND.make_agent("mcts").decide(state, _BUDGET).candidates
        ]

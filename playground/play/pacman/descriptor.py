"""What the site knows about Pac-Man."""

import copy
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from django import forms
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from agents.core import Budget
from games.core import Json, Seed, get_tick_game, tick_word
from games.core.phrases import Phrase
from playground.live.classroom_game import ClassroomGame, Option, Setup
from playground.live.descriptor import register
from playground.play.pacman.agent import TICK_SECONDS, Search
from playground.play.pacman.scores import counts, personal_best
from playground.play.pacman.session import PacmanSession

if TYPE_CHECKING:
    from games.pacman.state import State

_ADVICE_BUDGET = Budget(seconds=0.01)
_LADDER_BUDGET = Budget(simulations=300)

_RULES = {"arcade": gettext_lazy("Arcade"), "competition": gettext_lazy("Competition")}
_TEAMS = {
    "ms": gettext_lazy("Partly random ghosts"),
    "classic": gettext_lazy("Classic ghosts"),
    "random": gettext_lazy("Random ghosts"),
    "starter": gettext_lazy("Starter ghosts"),
    "aggressive": gettext_lazy("Aggressive ghosts"),
    "legacy": gettext_lazy("Legacy ghosts"),
    "legacy2": gettext_lazy("Legacy2 ghosts"),
    "pincer": gettext_lazy("Pincer ghosts"),
}
TEAM_DESCRIPTIONS = {
    "ms": gettext_lazy("Each hunts in its own way, and two roam at random between chases."),
    "classic": gettext_lazy("Each hunts in its own way, and the same route always works."),
    "random": gettext_lazy("They wander, and only catch you by chance."),
    "starter": gettext_lazy("They mostly chase, and back off when you near a power pill."),
    "aggressive": gettext_lazy("They always chase, even when they are edible."),
    "legacy": gettext_lazy("Three chase by different measures, and one wanders."),
    "legacy2": gettext_lazy("They chase, spread out when crowded, and avoid power pills."),
    "pincer": gettext_lazy("They try to close both ends of your corridor."),
}
_USUAL_GHOSTS = {"arcade": "ms", "competition": "legacy2"}
MAZES = [
    ("0", gettext_lazy("Harbour")),
    ("1", gettext_lazy("Orchard")),
    ("2", gettext_lazy("Foundry")),
    ("3", gettext_lazy("Citadel")),
]


class OpponentsForm(forms.Form):
    rules = forms.ChoiceField(
        label=gettext_lazy("Rules"), choices=_RULES, initial="arcade", required=False
    )
    ghosts = forms.ChoiceField(
        label=gettext_lazy("Ghosts"), choices=_TEAMS, initial="ms", required=False
    )
    maze = forms.ChoiceField(label=gettext_lazy("First maze"), choices=MAZES, required=False)

    def settings(self) -> Json:
        rules = self.cleaned_data["rules"] or "arcade"
        ghosts = self.cleaned_data["ghosts"] or _USUAL_GHOSTS[rules]
        first = int(maze) if (maze := self.cleaned_data["maze"]).isdigit() else 0
        return {"rules": rules, "ghosts": ghosts, "mazes": [], "first_maze": first}


class Pacman(ClassroomGame):
    name = "pacman"
    folder = "play/pacman"
    own_session = PacmanSession
    socket_folder = "pacman"
    pace = TICK_SECONDS

    def describe(self, settings: Json) -> str:
        parts = [str(_RULES[settings["rules"]]), str(_TEAMS[settings["ghosts"]])]
        return " · ".join(parts + [_("Own maze")] * bool(settings["mazes"]))

    def agent_titles(self) -> dict[str, str]:
        return {
            "mcts": _("Tree search"),
            "playout": _("Playout rules"),
            "starter": _("StarterPacMan"),
            "nearest-pill": _("Nearest pill"),
            "random": _("Random"),
        }

    def page_context(self, game: Any, visitor: str) -> Json:
        seat = game.seats.get()
        is_own_try = seat.visitor_id == visitor and counts(game, seat)
        return {
            "settings": game.settings,
            "agent": seat.agent,
            "shows_values": seat.program and not game.room_id,
            "best_score": {"score": personal_best(game.settings, visitor), "counts": is_own_try},
            "defaults": Search().as_json(),
        }

    # In a class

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

    def trial_scores(
        self, agent: str, setup: Setup, seed: Seed, most_moves: int
    ) -> Iterator[Sequence[int]]:
        rules, player = get_tick_game(self.name), self.make_agent(agent, seed.for_agents)
        state = rules.start(setup.settings)
        while not state.is_over and state.tick < most_moves:
            wish = player.decide(state, _LADDER_BUDGET).action
            state = rules.step(state, (wish,), tick_word(seed, state.tick))
            yield rules.scores(state)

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
            for each in self.make_agent("mcts").decide(state, _ADVICE_BUDGET).candidates
        ]


DESCRIPTOR = Pacman()
register(DESCRIPTOR)

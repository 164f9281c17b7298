"""The choices for a game of Pac-Man. All have defaults."""

from django import forms
from django.utils.translation import gettext_lazy as _

from games.core import Json, Seed
from games.pacman import read_maze
from playground.live.creation import create_game
from playground.live.forms import NewGameForm, SeedField, as_validation_error
from playground.live.models import Game
from playground.live.state import Player
from playground.play.pacman.descriptor import DESCRIPTOR, MAZES, OpponentsForm
from playground.play.pacman.scores import last_name

OWN_MAZE = "own"


class PacmanForm(OpponentsForm, NewGameForm):
    agent = forms.ChoiceField(choices=DESCRIPTOR.agent_titles, required=False)
    maze = forms.ChoiceField(
        label=_("First maze"),
        choices=[*MAZES, (OWN_MAZE, _("Your own…"))],
        initial="0",
        required=False,
    )
    drawing = forms.CharField(
        label=_("Your maze as text"),
        strip=False,
        required=False,
        widget=forms.Textarea({"wrap": "off", "spellcheck": "false", "autocapitalize": "off"}),
    )
    seed = SeedField(_("Leave it empty for a secret one. A known seed makes a practice game."))

    def clean_drawing(self) -> str:
        """Without the differences that editors make, so that a maze keeps its high scores."""
        if self.cleaned_data.get("maze") != OWN_MAZE:
            return ""
        lines = self.cleaned_data["drawing"].replace("\r\n", "\n").rstrip().split("\n")
        text = "\n".join(line.rstrip() for line in lines)
        with as_validation_error():
            read_maze(text)
        return text

    def settings(self) -> Json:
        drawing = self.cleaned_data["drawing"]
        return super().settings() | {"mazes": [drawing] if drawing else []}

    def create(self, visitor: str) -> Game:
        agent, seed = self.cleaned_data["agent"], self.cleaned_data["seed"]
        return create_pacman_game(visitor, self.settings(), agent, seed)


def create_pacman_game(visitor: str, settings: Json, agent: str, seed: Seed | None) -> Game:
    player = Player(agent=agent) if agent else Player(visitor, name=last_name(visitor))
    return create_game(
        DESCRIPTOR.name, settings, visitor, [player], typed_seed=seed, pace=DESCRIPTOR.pace
    )

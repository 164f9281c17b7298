"""The choices for a game of Pac-Man. All have defaults."""

from django import forms
from django.utils.translation import gettext_lazy as _

from games.core import Json
from games.pacman import read_maze
from playground.live.forms import SeedField, as_validation_error
from playground.play.pacman.descriptor import DESCRIPTOR, MAZES, OpponentsForm

OWN_MAZE = "own"


class NewGameForm(OpponentsForm):
    agent = forms.ChoiceField(choices=DESCRIPTOR.agent_titles, required=False)
    maze = forms.ChoiceField(
        label=_("First maze"),
        choices=[*MAZES, (OWN_MAZE, _("Your own…"))],
        initial="0",
        required=False,
    )
    drawing = forms.CharField(
        label=_("Your maze"),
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

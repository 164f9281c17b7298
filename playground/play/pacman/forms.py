"""The choices for a game of Pac-Man. All have defaults."""

from django import forms
from django.utils.translation import gettext_lazy as _

from games.core import Json
from games.pacman import read_maze
from playground.live.forms import SeedField, as_validation_error
from playground.play.pacman.kind import KIND

OWN_MAZE = "own"

_USUAL_GHOSTS = {"arcade": "ms", "competition": "legacy2"}
_MAZES = [("0", _("Harbour")), ("1", _("Orchard")), ("2", _("Foundry")), ("3", _("Citadel"))]


class OpponentsForm(forms.Form):
    rules = forms.ChoiceField(
        label=_("Rules"), choices=KIND.rule_titles, initial="arcade", required=False
    )
    ghosts = forms.ChoiceField(
        label=_("Ghosts"), choices=KIND.team_titles, initial="ms", required=False
    )
    maze = forms.ChoiceField(label=_("First maze"), choices=_MAZES, required=False)

    def settings(self) -> Json:
        rules = self.cleaned_data["rules"] or "arcade"
        ghosts = self.cleaned_data["ghosts"] or _USUAL_GHOSTS[rules]
        first = int(maze) if (maze := self.cleaned_data["maze"]).isdigit() else 0
        return {"rules": rules, "ghosts": ghosts, "mazes": [], "first_maze": first}


class NewGameForm(OpponentsForm):
    agent = forms.ChoiceField(choices=KIND.agent_titles, required=False)
    maze = forms.ChoiceField(
        label=_("First maze"),
        choices=[*_MAZES, (OWN_MAZE, _("Your own…"))],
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

"""What the coach's routes take."""

from typing import TYPE_CHECKING, Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from playground.coach.positions import DEEP_PLIES, PLIES, read_position
from playground.common.errors import Refusal
from playground.play.backgammon.descriptor import Backgammon

if TYPE_CHECKING:
    from games.backgammon import State

TRIALS = (144, 324, 1296, 5184)
ROLLOUT_PLIES = (1, 2, 3)
TURNS = (10, 20)
"""After which a rollout may stop short of the game's end."""
OPEN_TRIALS = {1: 324, 2: 144}
"""By plies. Longer and deeper rollouts need the host key."""

_MAX_ACTION = 100
_MOST_ROLLED_OUT = 5


def _action() -> forms.CharField:
    return forms.CharField(max_length=_MAX_ACTION, required=False, empty_value=None)


def _share() -> forms.FloatField:
    return forms.FloatField(min_value=0, max_value=1)


def _one_of(numbers: tuple[int, ...], **options: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(choices=[(each, each) for each in numbers], coerce=int, **options)


def cleaned(form: type[forms.Form], data: QueryDict) -> dict[str, Any]:
    """Raises Refusal with the first fault."""
    bound = form(data)
    if not bound.is_valid():
        name, errors = next(iter(bound.errors.items()))
        if name == "plays":  # Chosen on the page, which shows no such field.
            raise Refusal("invalid", "%s", errors[0])
        raise Refusal("invalid", "%(field)s: %(why)s", field=name, why=errors[0])
    return bound.cleaned_data


def state_in(question: dict[str, Any]) -> "State":
    return read_position(question["id"], cubeless=question["cubeless"])


class PositionForm(forms.Form):
    id = forms.CharField(required=False)
    cubeless = forms.BooleanField(required=False)
    action = _action()
    rival = _action()
    plies = forms.IntegerField(min_value=1, max_value=PLIES, required=False)

    def clean_plies(self) -> int:
        return self.cleaned_data["plies"] or PLIES


class ExplanationForm(PositionForm):
    """It searches two plays at most."""

    plies = forms.IntegerField(min_value=1, max_value=DEEP_PLIES, required=False)


class ChancesForm(forms.Form):
    win = _share()
    win_gammon = _share()
    win_backgammon = _share()
    lose_gammon = _share()
    lose_backgammon = _share()


class PlayOnForm(PositionForm):
    level = forms.ChoiceField(choices=lambda: list(Backgammon().agent_titles().items()))
    seat = forms.IntegerField(min_value=0, max_value=1)


class RolloutForm(PositionForm):
    trials = _one_of(TRIALS)
    depth = _one_of(ROLLOUT_PLIES, required=False, empty_value=1)
    turns = _one_of(TURNS, required=False, empty_value=None)
    plays = forms.Field(widget=forms.MultipleHiddenInput, required=False)

    def clean_plays(self) -> list[str]:
        plays: list[str] = self.cleaned_data["plays"] or []
        if len(plays) > _MOST_ROLLED_OUT:
            raise forms.ValidationError(_("Choose at most %d plays.") % _MOST_ROLLED_OUT)
        return plays


class AnswerForm(forms.Form):
    action = forms.CharField(max_length=_MAX_ACTION)


class AttemptForm(AnswerForm):
    seq = forms.IntegerField(min_value=0, max_value=2**31)


class ClaimForm(forms.Form):
    seat = forms.IntegerField(min_value=0, max_value=1, required=False)

"""Chooses among a visitor's mistakes or saved positions, for a list and for Practice alike."""

import datetime
import urllib.parse
from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import F, Q, QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from agents.backgammon.review.ratings import BLUNDER
from playground.coach.labels import CUBE_ERRORS, POSITION_KINDS
from playground.coach.models import Mistake, SavedPosition, in_reviews_of

_LARGE_BLUNDER = 2 * BLUNDER
_MOST_AWAY = 99
_MAX_SEARCH = 100

Options = Mapping[str, tuple[Any, Q]]
"""For each value in the address, its label and its condition."""

_POSITIONS: Options = {"": (_("All positions"), Q())} | {
    kind: (label, Q(kind=kind)) for kind, label in POSITION_KINDS.items()
}
_DECISIONS: Options = {
    "": (_("All decisions"), Q()),
    "checker": (_("Checker play"), Q(cube_error="")),
    "cube": (_("Cube"), ~Q(cube_error="")),
} | {kind: (label, Q(cube_error=kind)) for kind, label in CUBE_ERRORS.items()}
_SIZES: Options = {
    "error": (_("Errors and worse"), Q()),
    "blunder": (_("Blunders"), Q(loss__gte=BLUNDER)),
    "large": (_("Large blunders"), Q(loss__gte=_LARGE_BLUNDER)),
}
_DOUBLE_MATCH_POINT = Q(away=1, their_away=1)
_MATCH_POINT = (Q(away=1) | Q(their_away=1)) & ~_DOUBLE_MATCH_POINT
_SCORES: Options = {
    "": (_("All scores"), Q()),
    "money": (_("Money play"), Q(away=0)),
    "match": (_("Match play"), Q(away__gt=0)),
    "level": (_("Level in a match"), Q(away__gt=0, away=F("their_away"))),
    "leading": (_("Leading"), Q(away__lt=F("their_away"))),
    "trailing": (_("Trailing"), Q(away__gt=F("their_away"))),
    "crawford": (_("Crawford game"), _MATCH_POINT & Q(crawford=True)),
    "post_crawford": (_("After the Crawford game"), _MATCH_POINT & Q(crawford=False)),
    "dmp": (_("Double match point"), _DOUBLE_MATCH_POINT),
}
_ORDERS = {
    "": (_("Costliest first"), ("-loss", "id")),
    "newest": (_("Newest first"), ("-review__played", "review_id", "moment")),
    "oldest": (_("Oldest first"), ("review__played", "review_id", "moment")),
}


def _choice(label: Any, options: Mapping[str, tuple[Any, Any]]) -> forms.ChoiceField:
    choices = [(str(value), text) for value, (text, _meaning) in options.items()]
    return forms.ChoiceField(label=label, choices=choices, required=False)


def _date(label: Any) -> forms.DateField:
    bounds = datetime.date(1900, 1, 1), datetime.date(2999, 12, 31)
    return forms.DateField(
        label=label,
        required=False,
        validators=[MinValueValidator(bounds[0]), MaxValueValidator(bounds[1])],
        widget=forms.DateInput({"type": "date", "min": str(bounds[0]), "max": str(bounds[1])}),
    )


def _away(label: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=1, max_value=_MOST_AWAY, required=False)


class Filter(forms.Form):
    """Its methods are for a valid form."""

    position = _choice(_("Position"), _POSITIONS)

    def chosen(self, visitor: str) -> QuerySet[Any]:
        raise NotImplementedError

    def query(self) -> str:
        """For an address, without what was left empty."""
        return urllib.parse.urlencode(self._given())

    def practice_query(self) -> str:
        return self.query()

    def summary(self) -> list[str]:
        """Without the kind of decision, which Practice shows in a field, and the order."""
        texts = []
        for name, value in self._given().items():
            field = self.fields[name]
            if name in ("kind", "order"):
                continue
            if isinstance(field, forms.ChoiceField):
                texts.append(str(dict(field.widget.choices)[value]))
            elif value is True:
                texts.append(str(field.label))
            else:
                shown = date_format(value) if isinstance(value, datetime.date) else value
                texts.append(f"{field.label}: {shown}")
        return texts

    def _given(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if value}


class MistakeFilter(Filter):
    kind = _choice(_("Decision"), _DECISIONS)
    size = _choice(_("Size"), _SIZES)
    score = _choice(_("Match score"), _SCORES)
    since = _date(_("First day"))
    until = _date(_("Last day"))
    away = _away(_("Points you need"))
    their_away = _away(_("Points they need"))
    unassisted = forms.BooleanField(label=_("Without practice games"), required=False)
    order = _choice(_("Order"), _ORDERS)

    def clean_size(self) -> str:
        return str(self.cleaned_data["size"] or "error")

    def chosen(self, visitor: str) -> QuerySet[Mistake]:
        asked = self.cleaned_data
        tables = {"position": _POSITIONS, "kind": _DECISIONS, "size": _SIZES, "score": _SCORES}
        conditions = [options[asked[name]][1] for name, options in tables.items()]
        conditions += [Q(**{name: asked[name]}) for name in ("away", "their_away") if asked[name]]
        if asked["unassisted"]:
            conditions.append(Q(review__practice=False))
        found = Mistake.objects.filter(in_reviews_of(visitor), self.period(), *conditions)
        return found.order_by(*_ORDERS[asked["order"]][1])

    def days(self) -> dict[str, datetime.date]:
        return {name: day for name in ("since", "until") if (day := self.cleaned_data[name])}

    def period(self) -> Q:
        ends = {"since": ("gte", datetime.time.min), "until": ("lte", datetime.time.max)}
        period = Q()
        for name, day in self.days().items():
            test, time = ends[name]
            bound = datetime.datetime.combine(day, time, datetime.UTC)
            period &= Q(**{f"review__played__{test}": bound})
        return period


class SavedFilter(Filter):
    words = forms.CharField(label=_("In the note"), max_length=_MAX_SEARCH, required=False)

    def practice_query(self) -> str:
        return urllib.parse.urlencode({"saved": 1} | self._given())

    def chosen(self, visitor: str) -> QuerySet[SavedPosition]:
        asked = self.cleaned_data
        found = SavedPosition.objects.filter(_POSITIONS[asked["position"]][1], owner_id=visitor)
        return found.filter(note__icontains=asked["words"]).order_by("-created", "-id")

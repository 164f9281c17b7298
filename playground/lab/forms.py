"""The choices for a run, made from its subject's parameters, and for a room's lab."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from agents.lab import Choice, Number, Preset, Subject, all_subjects
from agents.lab.parameters import Parameter
from games.core import InputError, Json
from playground.common.languages.text import sentence_of
from playground.lab import limits
from playground.live.forms import NameField


def _field_for(parameter: Parameter) -> forms.Field:
    about: Json = {"label": _(parameter.title), "initial": parameter.default}
    explanation = _(parameter.explanation)
    if isinstance(parameter, Number):
        ends = {"least": intcomma(parameter.least), "most": intcomma(parameter.most)}
        about["help_text"] = f"{explanation} " + _("From %(least)s to %(most)s.") % ends
        about |= {"min_value": parameter.least, "max_value": parameter.most}
        return forms.IntegerField(**about) if parameter.is_whole else forms.FloatField(**about)
    if isinstance(parameter, Choice):
        choices = {value: _(title) for value, title in parameter.options.items()}
        return forms.ChoiceField(choices=choices, help_text=explanation, **about)
    return forms.BooleanField(required=False, help_text=explanation, **about)


class ShortRunForm(forms.Form):
    """A student sets everything but the length and the task."""

    seed = forms.IntegerField(
        label=gettext_lazy("Seed"),
        help_text=gettext_lazy("The same seed and settings give the same run."),
        min_value=0,
        max_value=limits.LARGEST_SEED - limits.SEEDS_AT_ONCE,
        initial=1,
    )

    def __init__(self, subject: Subject, data: Mapping[str, Any] | None, initial: Json) -> None:
        super().__init__(data, initial=initial)
        self.subject = subject
        self._own = [each for each in subject.parameters if each.name not in self._fixed()]
        self.fields.update({each.name: _field_for(each) for each in self._own})

    def parameter_fields(self) -> list[forms.BoundField]:
        return [self[each.name] for each in self._own]

    def presets(self) -> list[Json]:
        return list(map(self._described, self.subject.presets))

    def expert_presets(self) -> list[Json]:
        possible = [p for p in self.subject.expert_presets if not p.changes.keys() & self._fixed()]
        return list(map(self._described, possible))

    def is_unfolded(self) -> bool:
        """Whether the fields have something to show that the presets do not say."""
        return bool(self.errors) or not any(each["chosen"] for each in self.presets())

    def _described(self, preset: Preset) -> Json:
        values = self.subject.values(preset.changes)
        chosen = all(self[each.name].initial == values[each.name] for each in self._own)
        return {"preset": preset, "query": urlencode(preset.changes), "chosen": chosen}

    def clean(self) -> None:
        if not self.errors:
            try:
                self.values()
            except InputError as error:
                raise forms.ValidationError(sentence_of(error)) from None

    def values(self) -> Json:
        chosen = {each.name: self.cleaned_data[each.name] for each in self._own}
        return self.subject.checked(chosen | self._fixed())

    def _fixed(self) -> Json:
        subject = self.subject
        task = {each.name: each.default for each in subject.parameters if each.name in subject.task}
        return task | {subject.length: subject.short_length}


class RunForm(ShortRunForm):
    repeats = forms.IntegerField(
        label=gettext_lazy("Number of seeds"),
        help_text=gettext_lazy("Several seeds show as a band how much of a result is luck."),
        min_value=1,
        max_value=limits.SEEDS_AT_ONCE,
        initial=1,
    )
    name = NameField()

    def __init__(self, subject: Subject, data: Mapping[str, Any] | None, initial: Json) -> None:
        super().__init__(subject, data, initial)
        self.fields["name"].label = _("Name of the run")
        self.fields["name"].help_text = _("Without one, it is named after what you changed.")
        self.fields["name"].widget.attrs["autocomplete"] = "off"

    def seeds(self) -> range:
        first = self.cleaned_data["seed"]
        return range(first, first + self.cleaned_data["repeats"])

    def _fixed(self) -> Json:
        return {}


class RoomLabForm(forms.Form):
    learner = forms.ChoiceField(
        label=gettext_lazy("Learner"),
        choices=lambda: [(subject.name, _(subject.title)) for subject in all_subjects()],
    )
    runs_each = forms.IntegerField(
        label=gettext_lazy("Runs for each student"),
        min_value=1,
        max_value=limits.SHORT_RUNS_EACH,
        initial=5,
    )

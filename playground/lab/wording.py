"""Runs and their parameters in words."""

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from agents.lab import Choice, Subject, Switch
from agents.lab.parameters import Parameter
from playground.common.languages.text import decimal, from_stored, sentence_of
from playground.jobs.models import JobState
from playground.jobs.service import failure_of
from playground.lab.models import Ending, Run, Snapshot


def value_text(parameter: Parameter, value: object) -> str:
    if isinstance(parameter, Choice):
        return _(parameter.options.get(str(value), str(value)))
    if isinstance(parameter, Switch):
        return _("on") if value else _("off")
    return intcomma(value) if isinstance(value, int) else decimal(float(str(value)), "g")


def amount_text(subject: Subject, count: int) -> str:
    texts = {
        "games": ngettext("%(count)s game", "%(count)s games", count),
        "trials": ngettext("%(count)s trial", "%(count)s trials", count),
    }
    text = texts.get(subject.unit) or _("%(count)s %(unit)s")
    return text % {"count": intcomma(count), "unit": _(subject.unit)}


def snapshot_title(run: Run, snapshot: Snapshot) -> str:
    if run.ending == Ending.IMPORTED:
        return _("Imported weights")
    return _("After %s") % amount_text(run.subject, snapshot.games)


def changes_text(run: Run) -> str:
    """How it differs from the defaults, or its preset's title. All short runs are equally long."""
    subject = run.subject
    changed = {
        each.name: f"{_(each.title)}: {value_text(each, run.values[each.name])}"
        for each in subject.parameters
        if run.values.get(each.name, each.default) != each.default
        and not (run.student_id and each.name == subject.length)
    }
    changes = {name: run.values[name] for name in changed}
    if changes and (preset := next((p for p in subject.presets if p.changes == changes), None)):
        return _(preset.title)
    return ", ".join(changed.values()) or _("Usual settings")


def title_of(run: Run) -> str:
    return run.student.name if run.student else run.name or changes_text(run)


def state_text(run: Run) -> str:
    return {
        "queued": _("Waiting"),
        "running": _("Training"),
        "paused": _("Paused"),
        "stopped": _("Stopped"),
        "done": _("Done"),
        "failed": _("Failed"),
        "imported": _("Imported"),
    }[run.state]


def strength_text(run: Run) -> str:
    curve, goal = run.subject.strength_curve(run.values), run.subject.goal
    if run.strength is None:
        return ""
    if goal and run.has_reached_goal:
        return _(goal.reached) % {"count": intcomma(run.games)}
    number = round(100 * run.strength if curve.is_share else run.strength)
    figure = _("%s%%") % number if curve.is_share else intcomma(number)
    return f"{_((goal or curve).title)}: {figure}"


def note_on(run: Run) -> str:
    """Why it has halted, unless somebody wanted it to."""
    if run.state == "paused" and run.job and run.job.state == JobState.FAILED:
        return sentence_of(failure_of(run.job))
    return sentence_of(from_stored(run.reason))


def obstacle_text(subject: Subject) -> str:
    return sentence_of(_(subject.obstacle)) if subject.obstacle else ""


def command_of(run: Run) -> str:
    """The command that trains the same weights."""
    values = [(each, run.values.get(each.name, each.default)) for each in run.subject.parameters]
    changes = [f"--set {each.name}={value}" for each, value in values if value != each.default]
    return " ".join([f"playground train {run.learner} --preset lab --seed {run.seed}", *changes])

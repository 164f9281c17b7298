"""Learners as the lab shows them: with parameters, presets, curves and something to watch."""

from agents.lab.experiment import Board, Experiment
from agents.lab.parameters import Choice, Number, Switch
from agents.lab.registry import all_subjects, get_subject
from agents.lab.subject import Curve, Goal, Preset, Subject, gettext_noop

__all__ = [
    "Board",
    "Choice",
    "Curve",
    "Experiment",
    "Goal",
    "Number",
    "Preset",
    "Subject",
    "Switch",
    "all_subjects",
    "get_subject",
    "gettext_noop",
]

"""Anderson's networks in the lab."""

from agents.lab.parameters import Number
from agents.lab.subject import Preset, Subject
from agents.lab.subject import gettext_noop as _
from agents.lab.subjects import _pole


def _rate(name: str, title: str, explanation: str, default: float) -> Number:
    return Number(name, title, explanation, default, least=0, most=100)


SUBJECT = Subject(
    name="anderson",
    title=_("Anderson’s networks"),
    summary=_(
        "The same pole, but nobody draws boxes: actor and critic are small neural networks, and "
        "must find their own features."
    ),
    experiment="agents.lab.critics.pole:NetworkExperiment",
    parameters=(
        Number(
            "hidden_units",
            _("Hidden units"),
            _("In each network. With none, the critic can only draw a slope."),
            default=5,
            least=0,
            most=20,
        ),
        _rate("actor_rate", _("Actor’s rate"), _("For the weights into its output."), 1.0),
        _rate(
            "actor_hidden_rate",
            _("Actor’s hidden rate"),
            _("For the weights into its hidden units."),
            0.2,
        ),
        _rate("critic_rate", _("Critic’s rate"), _("For the weights into its output."), 0.2),
        _rate(
            "critic_hidden_rate",
            _("Critic’s hidden rate"),
            _("For the weights into its hidden units."),
            0.05,
        ),
        _pole.discount(0.9),
        _pole.FRICTION,
        _pole.GOAL,
        _pole.trials(15_000, most=50_000),
    ),
    length="trials",
    short_length=8000,
    task=_pole.TASK,
    goal=_pole.BALANCED,
    presets=(
        Preset(
            _("Two layers"), _("Little happens for thousands of trials, and then it takes off.")
        ),
        Preset(
            _("No hidden units"),
            _("Each output is a weighted sum of the four measurements."),
            {"hidden_units": 0},
        ),
    ),
    suggestions=(
        Preset(
            _("Take away the hidden layer"),
            _("Leaning left and leaning right are both bad. Can a slope on the map say that?"),
            {"hidden_units": 0},
        ),
        Preset(
            _("Freeze the actor’s hidden units"),
            _("Which of the two networks is it that needs features of its own?"),
            {"actor_hidden_rate": 0},
        ),
    ),
    curves=_pole.CURVES,
    unit=_pole.TRIALS,
    replays=True,
    pace=0.3,
)

"""What the two pole balancers have in common."""

from agents.lab.parameters import Number, Switch
from agents.lab.subject import Curve, Goal
from agents.lab.subject import gettext_noop as _

TRIALS = _("trials")
GOAL = Number(
    "goal",
    _("Goal"),
    _("The run ends with the first trial of this many steps. 100,000 steps are 33 minutes."),
    default=100_000,
    least=100,
    most=500_000,
)
FRICTION = Switch(
    "friction", _("Friction"), _("A little, on the track and in the hinge."), default=False
)
TASK = (GOAL.name, FRICTION.name)
BALANCED = Goal("longest_trial", GOAL.name, _("Longest trial"), _("Balanced at trial %(count)s"))
CURVES = (
    Curve(
        "steps",
        _("Steps until failure"),
        _(
            "50 steps are a second, and random pushes last about 22. In a long run a point is the "
            "mean of several trials, but one that reaches the goal stands alone."
        ),
        is_logarithmic=True,
    ),
    Curve(
        "td_error",
        _("TD error"),
        _("The usual size of the internal reinforcement: how often the critic is surprised."),
    ),
)


def discount(default: float) -> Number:
    explanation = _("How much a failure counts for each step that it is further away.")
    return Number("discount", _("Discount γ"), explanation, default, least=0, most=1)


def trials(default: int, most: int) -> Number:
    explanation = _("The most times that the pole may fall.")
    return Number("trials", _("Trials"), explanation, default, least=10, most=most)

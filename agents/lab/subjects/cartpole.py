"""The two pole balancers in the lab: on boxes, and with networks."""

from agents.lab.parameters import Choice, Number, Switch
from agents.lab.subject import Curve, Goal, Preset, Subject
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
        is_for_experts=True,
    ),
)


def _discount(default: float) -> Number:
    explanation = _("How much a failure counts for each step that it is further away.")
    return Number("discount", _("Discount γ"), explanation, default, least=0, most=1)


def _trials(default: int, most: int) -> Number:
    explanation = _("The most times that the pole may fall.")
    return Number("trials", _("Trials"), explanation, default, least=10, most=most)


def _rate(name: str, title: str, explanation: str, default: float) -> Number:
    return Number(name, title, explanation, default, least=0, most=100)


ASE_ACE = Subject(
    name="ase-ace",
    title=_("Pole balancing"),
    summary=_(
        "An actor pushes a cart, and hears only when the pole has fallen. A critic learns to see "
        "that coming, and tells the actor after every push."
    ),
    experiment="agents.lab.experiments.cartpole:BoxExperiment",
    parameters=(
        Choice(
            "method",
            _("Method"),
            _("All three see the same 162 boxes. BOXES has no rates, traces or noise."),
            default="critic",
            options={
                "critic": _("Actor and critic (ASE + ACE)"),
                "alone": _("Actor alone (ASE)"),
                "boxes": _("BOXES"),
            },
        ),
        Number(
            "actor_rate",
            _("Actor’s rate α"),
            _("At 1,000, one clear lesson settles which way a box pushes."),
            default=1000.0,
            least=0,
            most=100_000,
        ),
        Number(
            "critic_rate",
            _("Critic’s rate β"),
            _("How far each surprise moves the critic’s predictions."),
            default=0.5,
            least=0,
            most=100,
        ),
        _discount(0.95),
        Number(
            "actor_decay",
            _("Actor’s trace decay δ"),
            _("How long a push shares the credit or blame for what follows."),
            default=0.9,
            least=0,
            most=0.99,
        ),
        Number(
            "critic_decay",
            _("Critic’s trace decay λ"),
            _("How long a box shares in later surprises."),
            default=0.8,
            least=0,
            most=0.99,
        ),
        Number(
            "noise",
            _("Noise σ"),
            _("Above 0, a push follows the sign of its weight plus Gaussian noise of this size."),
            default=0.0,
            least=0,
            most=100,
        ),
        FRICTION,
        GOAL,
        _trials(200, most=2000),
    ),
    length="trials",
    short_length=100,
    task=TASK,
    goal=BALANCED,
    picture="lab/pictures/ase-ace.svg",
    question=_("When does it hear how it is doing?"),
    presets=(
        Preset(_("After every push"), _("A critic learns to see a fall coming, and warns it.")),
        Preset(
            _("Only when the pole falls"),
            _("It must work out which push was to blame."),
            {"method": "alone"},
        ),
    ),
    expert_presets=(
        Preset(
            _("BOXES"),
            _("From 1968: each box keeps the push after which the pole lived longer."),
            {"method": "boxes"},
        ),
    ),
    suggestions=(
        Preset(
            _("Dismiss the critic"),
            _("The better the actor gets, the rarer its lessons are. Where does its curve stop?"),
            {"method": "alone"},
        ),
        Preset(
            _("A short-sighted critic"),
            _("With γ = 0.5 it sees a fall only a few steps ahead. Which boxes still look bad?"),
            {"discount": 0.5},
        ),
    ),
    curves=CURVES,
    unit=TRIALS,
    replays=True,
    pace=0.25,
)


ANDERSON = Subject(
    name="anderson",
    title=_("Anderson’s networks"),
    summary=_(
        "The same pole, but nobody draws boxes: actor and critic are small neural networks, and "
        "must find their own features."
    ),
    experiment="agents.lab.experiments.cartpole:NetworkExperiment",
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
        _discount(0.9),
        FRICTION,
        GOAL,
        _trials(15_000, most=50_000),
    ),
    length="trials",
    short_length=8000,
    task=TASK,
    goal=BALANCED,
    picture="lab/pictures/anderson.svg",
    question=_("What kind of network does it get?"),
    presets=(
        Preset(
            _("Two layers"), _("Little happens for thousands of trials, and then it takes off.")
        ),
        Preset(_("One layer"), _("It can only add up what it measures."), {"hidden_units": 0}),
        Preset(
            _("A short-sighted one"),
            _("It has two layers, but cares only about the next moment."),
            {"discount": 0.3},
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
    curves=CURVES,
    unit=TRIALS,
    replays=True,
    pace=0.3,
)

"""Pole balancing on boxes, in the lab."""

from agents.lab.parameters import Choice, Number
from agents.lab.subject import Preset, Subject
from agents.lab.subject import gettext_noop as _
from agents.lab.subjects import _pole

SUBJECT = Subject(
    name="ase-ace",
    title=_("Pole balancing"),
    summary=_(
        "An actor pushes a cart, and hears only when the pole has fallen. A critic learns to see "
        "that coming, and tells the actor after every push."
    ),
    experiment="agents.lab.critics.pole:BoxExperiment",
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
        _pole.discount(0.95),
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
        _pole.FRICTION,
        _pole.GOAL,
        _pole.trials(200, most=2000),
    ),
    length="trials",
    short_length=100,
    task=_pole.TASK,
    goal=_pole.BALANCED,
    presets=(
        Preset(_("Actor and critic"), _("Most seeds learn to balance within a hundred trials.")),
        Preset(_("Actor alone"), _("It learns only when the pole falls."), {"method": "alone"}),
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
    curves=_pole.CURVES,
    unit=_pole.TRIALS,
    replays=True,
    pace=0.25,
)

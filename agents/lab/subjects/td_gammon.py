"""TD-Gammon in the lab."""

from agents.lab.parameters import Number, Switch
from agents.lab.subject import Curve, Preset, Subject
from agents.lab.subject import gettext_noop as _

SUBJECT = Subject(
    name="td-gammon",
    title=_("TD-Gammon"),
    summary=_(
        "A small neural network plays backgammon against itself, and after every move corrects "
        "its previous guess at who will win."
    ),
    experiment="agents.lab.experiments.td_gammon:TdGammonExperiment",
    parameters=(
        Number(
            "hidden_units",
            _("Hidden units"),
            _("More units can know more about a position, but every game takes longer."),
            default=40,
            least=1,
            most=160,
        ),
        Number(
            "learning_rate",
            _("Learning rate α"),
            _("How far each error moves the weights. It falls as the run goes on."),
            default=0.1,
            least=0.0001,
            most=10,
        ),
        Number(
            "trace_decay",
            _("Trace decay λ"),
            _("How far back an error reaches: at 0 one move, at 1 the whole game."),
            default=0.7,
            least=0,
            most=1,
        ),
        Switch(
            "features",
            _("Hand-made features"),
            _("Besides the checkers, the network is told about shots, blockades and contact."),
            default=True,
        ),
        Number(
            "games",
            _("Games"),
            _("How many games the network plays against itself."),
            default=200_000,
            least=100,
            most=3_000_000,
        ),
    ),
    length="games",
    short_length=15_000,
    picture="lab/pictures/td-gammon.svg",
    question=_("How does it learn from a game?"),
    presets=(
        Preset(
            _("After every move"), _("It checks each guess at who will win against its next one.")
        ),
        Preset(
            _("Only from the result"),
            _("It waits to see who wins, luck and all."),
            {"trace_decay": 1},
        ),
        Preset(
            _("In tiny steps"), _("It hardly dares to change its mind."), {"learning_rate": 0.002}
        ),
    ),
    expert_presets=(
        Preset(
            _("As in 1992"),
            _("Tesauro’s first network: it sees nothing but the checkers."),
            {"features": False, "hidden_units": 40, "trace_decay": 0.7, "games": 300_000},
        ),
    ),
    suggestions=(
        Preset(
            _("Wait for the result"),
            _(
                "With λ = 1 every position learns from the end of its game, luck and all. "
                "Does it learn faster or slower than from the next guess?"
            ),
            {"trace_decay": 1},
        ),
        Preset(
            _("Two hidden units"),
            _("How good can so small a network get, and which openings does it never find?"),
            {"hidden_units": 2},
        ),
    ),
    curves=(
        Curve(
            "wins",
            _("Games won"),
            _("Of 400 against TD-Gammon 0.0, on the same dice each time."),
            is_share=True,
        ),
        Curve(
            "td_error",
            _("TD error"),
            _(
                "How much the expected result changes from one move to the next. It rises as the "
                "network improves, because only a good player sees how much a roll has changed."
            ),
            is_for_experts=True,
        ),
    ),
    game="backgammon",
    game_settings={"length": 0, "games": 1, "cube": False},
    styles=("play/backgammon/board.css",),
)

"""The n-tuple learner for 2048 in the lab."""

from agents.lab.parameters import Choice, Number
from agents.lab.subject import Curve, Preset, Subject
from agents.lab.subject import gettext_noop as _

_ROWS = ((0, 1, 2, 3), (4, 5, 6, 7))
_SQUARES = ((0, 1, 4, 5), (1, 2, 5, 6), (5, 6, 9, 10))
_FIVES = ((0, 1, 2, 3, 4), (4, 5, 6, 7, 8), (0, 1, 2, 4, 5), (4, 5, 6, 8, 9))
SHAPES = {
    "pairs": ((0, 1), (1, 2), (4, 5), (5, 6)),
    "rows": _ROWS,
    "squares": _SQUARES,
    "rows-and-squares": _ROWS + _SQUARES,
    "fives-and-squares": _FIVES + _SQUARES[:2],
}

SUBJECT = Subject(
    name="2048",
    title=_("2048 n-tuples"),
    summary=_(
        "It plays 2048 by itself, and learns which patterns of tiles promise many more points."
    ),
    experiment="agents.lab.experiments.twenty48:TupleExperiment",
    parameters=(
        Choice(
            "tuples",
            _("Tuple shapes"),
            _("The cells that each table sees. Larger tuples know more, and need more games."),
            default="fives-and-squares",
            options={
                "pairs": _("Pairs"),
                "rows": _("Rows"),
                "squares": _("Squares"),
                "rows-and-squares": _("Rows and squares"),
                "fives-and-squares": _("Five cells, and squares"),
            },
        ),
        Choice(
            "method",
            _("Method"),
            _("TD moves all weights alike. TC slows down each weight whose errors cancel out."),
            default="tc",
            options={"td": _("Temporal difference (TD)"), "tc": _("Temporal coherence (TC)")},
        ),
        Number(
            "learning_rate",
            _("Learning rate α"),
            _(
                "The share of each error that is corrected. TC likes 1, and TD about 0.1. "
                "Over the last quarter of the run it falls to a tenth."
            ),
            default=1.0,
            least=0.0001,
            most=4,
        ),
        Number(
            "trace_decay",
            _("Trace decay λ"),
            _("How far ahead a target looks: at 0 one move, at 1 to the end of the game."),
            default=0.5,
            least=0,
            most=1,
        ),
        Number(
            "optimism",
            _("Optimistic start"),
            _("The points that an unseen board is believed to be worth. High hopes explore."),
            default=0,
            least=0,
            most=500_000,
        ),
        Number(
            "million_moves",
            _("Millions of moves"),
            _("How long it trains. Games grow longer as it gets better."),
            default=70,
            least=1,
            most=5000,
        ),
    ),
    length="million_moves",
    short_length=10,
    picture="lab/pictures/2048.svg",
    question=_("How much of the board does it see at once?"),
    presets=(
        Preset(_("Five tiles"), _("It has a great many patterns to learn.")),
        Preset(
            _("Four tiles"),
            _("It has fewer patterns, and meets each one sooner."),
            {"tuples": "rows-and-squares"},
        ),
        Preset(_("Two tiles"), _("There is little to learn. Is that enough?"), {"tuples": "pairs"}),
    ),
    expert_presets=(
        Preset(
            _("Plain TD"),
            _("One learning rate for all weights, and one move ahead."),
            {"method": "td", "learning_rate": 0.1, "trace_decay": 0},
        ),
    ),
    suggestions=(
        Preset(
            _("TD against TC"),
            _("Overlay plain TD on the usual run. How many more games does it need for 20,000?"),
            {"method": "td", "learning_rate": 0.1},
        ),
        Preset(
            _("Start as an optimist"),
            _(
                "Every unseen board now looks wonderful, so it tries them all. What does that "
                "cost at first, and does it pay in the end?"
            ),
            {"optimism": 40_000},
        ),
    ),
    curves=(
        Curve("mean_score", _("Mean score"), _("Of its last 1,000 games, without search.")),
        Curve(
            "reached_2048",
            _("Games that reach 2048"),
            _("Of the same 1,000 games."),
            is_share=True,
        ),
        Curve(
            "td_error",
            _("TD error"),
            _("How much the predicted points change from move to move, as a share of them."),
            is_for_experts=True,
            is_share=True,
        ),
    ),
    game="2048",
    styles=("play/twenty48/board.css",),
)

"""Samuel's checkers player in the lab."""

from agents.lab.parameters import Choice, Number, Switch
from agents.lab.subject import Curve, Preset, Subject
from agents.lab.subject import gettext_noop as _

SUBJECT = Subject(
    name="samuel",
    title=_("Samuel’s checkers"),
    summary=_(
        "It starts by counting pieces. Playing a copy of itself, it teaches its quick judgement "
        "to agree with what its search finds a move later."
    ),
    experiment="agents.lab.experiments.checkers:SamuelExperiment",
    parameters=(
        Choice(
            "rule",
            _("Learning rule"),
            _("Samuel ranked the terms by how often their sign agreed with the error’s."),
            default="gradient",
            options={"gradient": _("Gradient steps"), "correlation": _("Correlations, as in 1959")},
        ),
        Number(
            "rate",
            _("Learning rate α"),
            _("How far each error moves the coefficients, under gradient steps."),
            default=0.001,
            least=0,
            most=1,
        ),
        Number(
            "depth",
            _("Search depth"),
            _("In plies, for both players. A pending capture is always played out."),
            default=3,
            least=1,
            most=4,
        ),
        Switch(
            "leaves",
            _("Learn at the end of the line"),
            _("Correct the quiet position that the search expects, not the one on the board."),
            default=True,
        ),
        Switch(
            "setbacks",
            _("Setbacks"),
            _("After three losses, Alpha’s largest coefficient is set to zero."),
            default=False,
        ),
        Number("games", _("Games"), _("Of Alpha against Beta."), default=500, least=10, most=5000),
    ),
    length="games",
    short_length=100,
    picture="lab/pictures/samuel.svg",
    question=_("How much does one surprise change its mind?"),
    presets=(
        Preset(_("A little"), _("Many small corrections add up.")),
        Preset(_("A lot"), _("The latest surprise outweighs all before it."), {"rate": 0.5}),
        Preset(_("Not at all"), _("It goes on counting pieces, and nothing else."), {"rate": 0}),
    ),
    expert_presets=(
        Preset(
            _("As in 1959"),
            _("Coefficients are powers of two, and only 16 terms count at a time."),
            {"rule": "correlation", "leaves": False, "setbacks": True},
        ),
    ),
    suggestions=(
        Preset(
            _("Learn in the middle of an exchange"),
            _(
                "The position on the board may have a capture pending, so the count of pieces "
                "misleads. Which terms take the blame?"
            ),
            {"leaves": False},
        ),
        Preset(
            _("A hasty learner"),
            _("At a hundred times the rate, do the coefficients ever settle?"),
            {"rate": 0.1},
        ),
    ),
    curves=(
        Curve(
            "against_material",
            _("Points against counting pieces"),
            _("At equal depth, over 30 openings with both colours. A draw is half a point."),
            is_share=True,
        ),
        Curve(
            "td_error",
            _("TD error"),
            _("How much Alpha’s value of the game changes from one turn to the next."),
            is_for_experts=True,
        ),
    ),
    pace=1.0,
    game="checkers",
    styles=("play/boards/checkers/board.css",),
)

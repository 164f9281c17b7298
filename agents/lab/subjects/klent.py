"""KLENT in the lab, with Gumbel AlphaZero as its baseline."""

from agents.klent.recipe import GRID_GAMES, LAB_BOARDS, LAB_DEFAULTS, lab_recipe, missing_extra
from agents.lab.experiment import Board
from agents.lab.parameters import Choice, Number
from agents.lab.subject import Curve, Preset, Subject
from agents.lab.subject import gettext_noop as _
from games.core import Json
from games.core.phrases import Phrase
from games.core.registry import GAMES


def _board_title(game: str, settings: Json) -> str:
    title, size = GAMES[game].title, settings.get("size")
    return Phrase("%(game)s %(size)s×%(size)s", game=title, size=size) if size else title


def is_on_a_grid(values: Json) -> bool:
    """Only these games can be searched, and have shipped weights."""
    return LAB_BOARDS[values["board"]][0] in GRID_GAMES


_NO_ENTROPY = Preset(
    _("α = 0"),
    _("Nothing keeps it trying other moves. What becomes of the entropy?"),
    {"method": "klent", "alpha": 0},
)
_SEARCH = Preset(
    _("Gumbel AlphaZero"),
    _("The same network searches before each move. Is that worth its calls?"),
    {"method": "gumbel-az"},
)

SUBJECT = Subject(
    name="klent",
    title=_("KLENT"),
    summary=_(
        "One network learns Hex, Go, Othello and more by playing itself, and never looks ahead: "
        "it comes to prefer the moves that have turned out well."
    ),
    experiment="agents.lab.experiments.klent:KlentExperiment",
    parameters=(
        Choice(
            "board",
            _("Game"),
            _("A larger board needs a longer run."),
            default=LAB_DEFAULTS["board"],
            options={name: _board_title(*board) for name, board in LAB_BOARDS.items()},
        ),
        Choice(
            "method",
            _("Method"),
            _("Gumbel AlphaZero improves its policy by search, and ignores α, β and λ."),
            default=LAB_DEFAULTS["method"],
            options={"klent": _("KLENT"), "gumbel-az": _("Gumbel AlphaZero")},
        ),
        Number(
            "alpha",
            _("Entropy weight α"),
            _("How hard the policy is pulled towards trying every move."),
            default=float(LAB_DEFAULTS["alpha"]),
            least=0,
            most=10,
        ),
        Number(
            "beta",
            _("KL weight β"),
            _("How hard the new policy is held to the old one."),
            default=float(LAB_DEFAULTS["beta"]),
            least=0,
            most=10,
        ),
        Number(
            "trace_decay",
            _("Trace decay λ"),
            _("What a move’s value learns from: at 0 the next guess, at 1 the game’s result."),
            default=float(LAB_DEFAULTS["trace_decay"]),
            least=0,
            most=1,
        ),
        Choice(
            "network",
            _("Network"),
            _("Convolutions learn more from each game, but take far longer over it."),
            default=LAB_DEFAULTS["network"],
            options={
                "dense": _("Dense layers"),
                "small": _("Small convolutional"),
                "medium": _("Medium convolutional"),
                "paper": _("The paper’s, for a GPU"),
            },
        ),
        Number(
            "rate",
            _("Learning rate"),
            _("How far each batch moves the weights."),
            default=float(LAB_DEFAULTS["rate"]),
            least=0.0001,
            most=1,
        ),
        Number(
            "simulations",
            _("Simulations per move"),
            _("Only for Gumbel AlphaZero. Each costs a simulator call."),
            default=LAB_DEFAULTS["simulations"],
            least=2,
            most=64,
        ),
        Number(
            "calls",
            _("Simulator calls"),
            _("How long it trains. A call makes one move, in a game or in a search."),
            default=LAB_DEFAULTS["calls"],
            least=1000,
            most=20_000_000,
        ),
    ),
    length="calls",
    short_length=LAB_DEFAULTS["calls"] // 15,
    task=("board", "network"),
    picture="lab/pictures/klent.svg",
    question=_("How does it choose its moves while it practises?"),
    presets=(
        Preset(
            _("Mostly its favourites"),
            _("It prefers what has worked, and still tries other moves."),
        ),
        Preset(
            _("Almost at random"),
            _("It tries everything, and hardly prefers anything."),
            {"alpha": 3},
        ),
        Preset(
            _("By looking ahead"),
            _("It tries moves out first, which leaves it fewer games."),
            {"method": "gumbel-az"},
        ),
    ),
    expert_presets=(
        Preset(
            _("Pieces that move"),
            _("The same learner meets a game with captures and drops."),
            {"board": "animal-shogi", "network": "dense", "alpha": 0.1, "calls": 1_500_000},
        ),
    ),
    suggestions=(_NO_ENTROPY, _SEARCH),
    variants=(
        _NO_ENTROPY,
        Preset(
            _("β = 0"),
            _("Nothing holds the new policy to the old one."),
            {"method": "klent", "beta": 0},
        ),
        Preset(
            _("λ = 0"),
            _("A move’s value learns from the next guess alone."),
            {"method": "klent", "trace_decay": 0},
        ),
        Preset(
            _("λ = 1"),
            _("A move’s value learns from the game’s result alone."),
            {"method": "klent", "trace_decay": 1},
        ),
        _SEARCH,
    ),
    curves=(
        Curve(
            "against_shipped",
            _("Against the site’s agent"),
            _("A larger network, some of whose moves are random."),
            is_share=True,
            is_sparse=True,
            applies=is_on_a_grid,
        ),
        Curve(
            "against_random",
            _("Score against random play"),
            _("It plays its favourite move, without search. A draw is half a point."),
            is_share=True,
            is_sparse=True,
        ),
        Curve(
            "entropy",
            _("Policy entropy"),
            _("How widely it spreads its tries, in nats. At 0 it only ever tries one move."),
            is_for_experts=True,
        ),
    ),
    unit=_("simulator calls"),
    boards={name: Board(*board) for name, board in LAB_BOARDS.items()},
    check=lab_recipe,
    missing_extra=missing_extra,
    has_threads=True,
)
